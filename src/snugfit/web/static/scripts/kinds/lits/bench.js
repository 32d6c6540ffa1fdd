// LITS on the page.
import { board } from "../../board/board.js";
import { keyOf, spotOf } from "../../board/grid.js";
import { square } from "../../board/shapes.js";
import { transient, version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { choices, el, plural, section, stepper } from "../../dom.js";
import { kit } from "../../server.js";
import { lastOf, markCells, placeOf, withHint, without } from "../pencil.js";
import { labelAt, painted, resized, unusedLabel, withLineToggled } from "./regions.js";

/** @typedef {import("./regions.js").Sketch} Sketch */
/** @typedef {import("../../board/shapes.js").Cell} Cell */
/** @typedef {import("../../board/gestures.js").Stroke} Stroke */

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

const hand = transient({ tool: "New region", mark: "shaded", last: "" });

/** @type {import("../benches.js").Bench} */
export const lits = {
  withHint,
  without,
  proves: true,

  thumbnail: (sketch) => litsBoard(washed(sketch), { numbered: undefined }, sketch),

  build(ringed) {
    /** @type {Sketch} */
    const sketch = version().sketch;
    const [width, height] = sizeOf(sketch);
    const resize = (/** @type {number} */ w, /** @type {number} */ h) =>
      edit((old) => resized(old, w, h));
    return {
      stage: litsBoard(washed(sketch), { ringed, onStroke: draw }),
      panel: [
        section(
          "Regions",
          choices("Tool", Object.keys(TOOLS), hand.tool, (tool) => (hand.tool = tool)),
          el("p.note", TOOLS[hand.tool]),
          el("p.note.for-touch", "To drag, rest your finger for a moment first."),
          el("p.note.for-keys", "Keys: arrows move, Space taps, and Shift with arrows drags."),
        ),
        section(
          "Size",
          el(
            ".row",
            stepper("Width", width, [1, LONGEST_SIDE], (n) => resize(n, height)),
            stepper("Height", height, [1, LONGEST_SIDE], (n) => resize(width, n)),
          ),
          el("p.note", plural(labelsOf(sketch).length, "region")),
        ),
      ],
    };
  },

  play({ ringed, tinted }) {
    const { sketch, work } = version();
    const onStroke = (/** @type {Stroke} */ { id, keys, isSecondary }) => {
      const mark = isSecondary === (hand.mark === "shaded") ? "unshaded" : "shaded";
      markCells({ id, keys: keys.filter((key) => labelAt(sketch, key)) }, mark);
    };
    return {
      stage: litsBoard(marked(work.marks ?? {}), { ringed, tinted, onStroke }),
      panel: section(
        "Shade the cells",
        choices(
          "Mark",
          [
            ["shaded", "■ Shade"],
            ["unshaded", "• Keep white"],
          ],
          hand.mark,
          (mark) => (hand.mark = mark),
        ),
        el("p.note.for-keys", "The right button, or Shift with Space, makes the other mark."),
        el("p.note.for-touch", "To drag, rest your finger for a moment first."),
        el("p.note", RULES),
      ),
    };
  },

  show(shown, ringed) {
    const lettered = (/** @type {string} */ key) => {
      const [x, y] = spotOf(key);
      const letter = shown?.grid[y][x] ?? ".";
      return letter === "." ? {} : { text: letter, fill: kit.colours["LITS".indexOf(letter)] };
    };
    return litsBoard(lettered, { ringed });
  },

  showStep(steps) {
    const { marks, ...rest } = lastOf(steps);
    return litsBoard(marked({ ...marks }), rest);
  },
};

/** @param {Stroke} stroke */
function draw({ id, keys, start, isDone }) {
  edit((/** @type {Sketch} */ sketch) => {
    if (hand.tool === "Hole") return painted(sketch, keys, null);
    if (hand.tool === "Line") {
      const crossed =
        keys.length === 1 && start && isDone ? [keys[0], across(keys[0], start)] : keys;
      return crossed
        .slice(1)
        .reduce((drawn, key, at) => withLineToggled(drawn, crossed[at], key), sketch);
    }
    const from = keys.length > 1 ? keys[0] : hand.last;
    const grown = hand.tool === "Grow" && from && labelAt(sketch, from);
    const isTapToAdd = keys.length === 1 && hand.tool === "Grow";
    return isTapToAdd && !(grown && isDone)
      ? sketch
      : painted(sketch, keys, grown || unusedLabel(sketch));
  }, id);
  if (isDone) hand.last = keys[0];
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

/** @param {Sketch} sketch */
function labelsOf(sketch) {
  return [...new Set(sketch.rows.flat())].filter(Boolean);
}

/**
 * A region keeps its colour while others come and go.
 * @param {Sketch} sketch
 */
function washed(sketch) {
  const numbers = new Map(labelsOf(sketch).map((label, index) => [label, Number(label) || index]));
  return (/** @type {string} */ key) => ({
    look: "washed",
    fill: kit.colours[(numbers.get(labelAt(sketch, key) ?? null) ?? 0) % 16],
  });
}

/** @param {import("../pencil.js").Marks} marks */
function marked(marks) {
  return (/** @type {string} */ key) => {
    if (!marks[key]) return {};
    return marks[key] === "shaded"
      ? { look: "shaded", name: "shaded" }
      : { text: "•", name: "white" };
  };
}

/**
 * @param {(key: string) => Partial<Cell>} content
 * @param {Partial<import("../../board/board.js").Props>} props
 * @param {Sketch} sketch
 */
function litsBoard(content, props, sketch = version().sketch) {
  const cells = sketch.rows.flatMap((row, y) =>
    row.map((label, x) => {
      const key = keyOf([x, y, 0]);
      const own = label ? content(key) : { look: "hole", name: "hole" };
      const name = `${placeOf(key)}: ${own.name ?? `region ${label}`}`;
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
 * @param {Sketch} sketch
 * @returns {[number, number]}
 */
function sizeOf({ rows }) {
  return [rows[0].length, rows.length];
}
