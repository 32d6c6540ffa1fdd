// LITS on the page.
import { board, drawingNotes } from "../../board/board.js";
import { keyOf, placeOf, spotOf } from "../../board/grid.js";
import { square } from "../../board/shapes.js";
import { choices, el, note, plural, row, section, stepper } from "../../dom.js";
import { kit } from "../../server.js";
import { markCells, pencilEditor } from "../pencil.js";
import { labelAt, painted, resized, unusedLabel, withLineToggled } from "./regions.js";

const LONGEST_SIDE = 300;
const RULES =
  "Shade one L, I, T or S of four cells in each region. All the shading must be joined, with no " +
  "2×2 block, and two of the same shape must not touch.";
/** @type {Record<string, string>} */
const TOOLS = {
  "New region": "Drag across cells to make a region of them.",
  Grow: "Drag out of a region to grow it, or tap cells to add them to the last one.",
  Line: "Tap the side of a cell, or drag across it, to draw a line there or rub it out.",
  Hole: "Cells that belong to no region.",
};
const CHOSEN = { tool: "New region", mark: "shaded", lastCell: "" };
const MARKS = { shaded: "■ Shade", unshaded: "• Keep white" };

/** @type {Editor<LitsSketch, Shown & { grid: string[] }>} */
export const lits = {
  ...pencilEditor(drawMarks),

  thumbnail: (sketch) => litsBoard(sketch, washed(sketch), { numbered: undefined }),

  build(puzzle, ringed) {
    const [sketch, chosen] = [puzzle.sketch, puzzle.state(CHOSEN)];
    const [width, height] = sizeOf(sketch);
    const resize = (/** @type {number} */ w, /** @type {number} */ h) =>
      puzzle.edit((old) => resized(old, w, h));
    const onStroke = (/** @type {Stroke} */ stroke) => draw(puzzle, stroke);
    return {
      stage: litsBoard(sketch, washed(sketch), { ringed, onStroke }),
      panel: [
        section(
          "Regions",
          choices("Tool", Object.keys(TOOLS), chosen.tool, (to) => (chosen.tool = to)),
          note(TOOLS[chosen.tool]),
          drawingNotes(),
        ),
        section(
          "Size",
          row(
            stepper("Width", width, [1, LONGEST_SIDE], (n) => resize(n, height)),
            stepper("Height", height, [1, LONGEST_SIDE], (n) => resize(width, n)),
          ),
          note(plural(labelsOf(sketch).length, "region")),
        ),
      ],
    };
  },

  play(puzzle, { ringed, tinted }) {
    const chosen = puzzle.state(CHOSEN);
    const { sketch, work } = puzzle.version;
    const onStroke = (/** @type {Stroke} */ { id, keys, isSecondary }) => {
      const mark = isSecondary === (chosen.mark === "shaded") ? "unshaded" : "shaded";
      markCells(puzzle, { id, keys: keys.filter((key) => labelAt(sketch, key)) }, mark);
    };
    return {
      stage: drawMarks(puzzle, work.marks ?? {}, { ringed, tinted, onStroke }),
      panel: section(
        "Shade the cells",
        choices("Mark", Object.entries(MARKS), chosen.mark, (to) => (chosen.mark = to)),
        el("p.note.for-keys", "The right button, or Shift with Space, makes the other mark."),
        el("p.note.for-touch", "To drag, rest your finger for a moment first."),
        note(RULES),
      ),
    };
  },

  show({ sketch }, shown, ringed) {
    const lettered = (/** @type {string} */ key) => {
      const [x, y] = spotOf(key);
      const letter = shown?.grid[y][x] ?? ".";
      return letter === "." ? {} : { text: letter, fill: kit.colours["LITS".indexOf(letter)] };
    };
    return litsBoard(sketch, lettered, { ringed });
  },
};

/** @type {(puzzle: Puzzle<LitsSketch>, stroke: Stroke) => void} */
function draw(puzzle, { id, keys, start, isDone }) {
  const chosen = puzzle.state(CHOSEN);
  puzzle.edit((sketch) => {
    if (chosen.tool === "Hole") return painted(sketch, keys, null);
    if (chosen.tool === "Line") {
      const crossed =
        keys.length === 1 && start && isDone ? [keys[0], across(keys[0], start)] : keys;
      return crossed
        .slice(1)
        .reduce((drawn, key, at) => withLineToggled(drawn, crossed[at], key), sketch);
    }
    const from = keys.length > 1 ? keys[0] : chosen.lastCell;
    const grown = chosen.tool === "Grow" && from && labelAt(sketch, from);
    const isTapToAdd = keys.length === 1 && chosen.tool === "Grow";
    return isTapToAdd && !(grown && isDone)
      ? sketch
      : painted(sketch, keys, grown || unusedLabel(sketch));
  }, id);
  if (isDone) chosen.lastCell = keys[0];
}

/**
 * The cell beyond the side that is nearest to a point.
 * @param {string} key
 * @param {number[]} point
 */
function across(key, point) {
  const [x, y] = spotOf(key);
  const [right, down] = [point[0] - x - 0.5, point[1] - y - 0.5];
  return keyOf(
    Math.abs(right) > Math.abs(down) ? [x + Math.sign(right), y, 0] : [x, y + Math.sign(down), 0],
  );
}

/** @param {LitsSketch} sketch */
function labelsOf(sketch) {
  return [...new Set(sketch.rows.flat())].filter(Boolean);
}

/**
 * A region keeps its colour while others come and go.
 * @param {LitsSketch} sketch
 */
function washed(sketch) {
  const numbers = new Map(labelsOf(sketch).map((label, index) => [label, Number(label) || index]));
  return (/** @type {string} */ key) => ({
    look: "washed",
    fill: kit.colours[(numbers.get(labelAt(sketch, key) ?? null) ?? 0) % 16],
  });
}

/** @type {(puzzle: Puzzle<LitsSketch>, marks: Marks, props: Partial<BoardProps>) => Child} */
function drawMarks({ sketch }, marks, props) {
  /** @type {Record<string, Partial<Cell>>} */
  const looks = {
    shaded: { look: "shaded", name: "shaded" },
    unshaded: { text: "•", name: "white" },
  };
  return litsBoard(sketch, (key) => looks[marks[key]] ?? {}, props);
}

/**
 * @param {LitsSketch} sketch
 * @param {Content} content
 * @param {Partial<BoardProps>} props
 */
function litsBoard(sketch, content, props) {
  const cells = sketch.rows.flatMap((row, y) =>
    row.map((label, x) => {
      const key = keyOf([x, y, 0]);
      const own = label ? content(key) : { look: "hole", name: "hole" };
      const name = `${placeOf([x, y])}: ${own.name ?? `region ${label}`}`;
      return { key, outline: square(x, y), group: label ?? 0, ...own, name };
    }),
  );
  const walls = sketch.walls.map((wall) => {
    const [a, b] = wall.map((key) => square(spotOf(key)[0], spotOf(key)[1]));
    return a.filter((corner) => b.some((other) => keyOf(other) === keyOf(corner)));
  });
  return board({ name: "Board", cells, walls, numbered: sizeOf(sketch), ...props });
}

/**
 * @param {LitsSketch} sketch
 * @returns {[number, number]}
 */
function sizeOf({ rows }) {
  return [rows[0].length, rows.length];
}
