// Boards of regions on the page.
import { board, drawingNotes } from "../../board/board.js";
import { keyOf, placeOf, spotOf } from "../../board/grid.js";
import { square } from "../../board/shapes.js";
import { choices, note, plural, section } from "../../dom.js";
import { kit } from "../../server.js";
import { completion, shadingEditor, sizeSteppers } from "./editor.js";
import {
  keptCells,
  labelAt,
  painted,
  resized,
  unusedLabel,
  withKeepingToggled,
  withLineToggled,
} from "./regions.js";

/** @type {Record<string, string>} */
const TOOLS = {
  "New region": "Drag across cells to make a region of them.",
  Grow: "Drag out of a region to grow it, or tap cells to add them to the last one.",
  Line: "Tap the side of a cell, or drag across it, to draw a line there or rub it out.",
  Hole: "Cells that belong to no region.",
  Keep: "Tap a region to keep it when the board is completed, or to let it go.",
};
const CHOSEN = { tool: "New region", lastCell: "" };

/** @type {Editor<RegionSketch, Shown & { grid: string[] }>} */
export const regionEditor = {
  ...shadingEditor(({ sketch }, content, props) => regionBoard(sketch, content, props), labelAt),

  thumbnail: (sketch) => regionBoard(sketch, washed(sketch), { numbered: undefined }),

  build(puzzle, ringed) {
    const [sketch, chosen] = [puzzle.sketch, puzzle.state(CHOSEN)];
    const onStroke = (/** @type {Stroke} */ stroke) => draw(puzzle, stroke);
    const [kept, wash] = [keptCells(sketch), washed(sketch)];
    const content = (/** @type {string} */ key) => (kept.has(key) ? wash(key) : {});
    return {
      stage: regionBoard(sketch, content, { ringed, onStroke }),
      panel: [
        section(
          "Regions",
          choices("Tool", Object.keys(TOOLS), chosen.tool, (to) => (chosen.tool = to)),
          note(TOOLS[chosen.tool]),
          drawingNotes(),
        ),
        section(
          "Size",
          sizeSteppers(puzzle, sizeOf(sketch), resized),
          note(plural(labelsOf(sketch).length, "region")),
        ),
        completion(puzzle, "The coloured regions stay."),
      ],
    };
  },
};

/** @type {(puzzle: Puzzle<RegionSketch>, stroke: Stroke) => void} */
function draw(puzzle, { id, keys, start, isDone }) {
  const chosen = puzzle.state(CHOSEN);
  puzzle.edit((sketch) => {
    if (chosen.tool === "Hole") return painted(sketch, keys, null);
    if (chosen.tool === "Keep") return withKeepingToggled(sketch, keys[0]);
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

/** @param {RegionSketch} sketch */
function labelsOf(sketch) {
  return [...new Set(sketch.rows.flat())].filter(Boolean);
}

/**
 * A region keeps its colour while others come and go.
 * @param {RegionSketch} sketch
 */
function washed(sketch) {
  const numbers = new Map(labelsOf(sketch).map((label, index) => [label, Number(label) || index]));
  return (/** @type {string} */ key) => ({
    look: "washed",
    fill: kit.colours[(numbers.get(labelAt(sketch, key) ?? null) ?? 0) % 16],
  });
}

/**
 * @param {RegionSketch} sketch
 * @param {Content} content
 * @param {Partial<BoardProps>} props
 */
function regionBoard(sketch, content, props) {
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
 * @param {RegionSketch} sketch
 * @returns {[number, number]}
 */
function sizeOf({ rows }) {
  return [rows[0].length, rows.length];
}
