// A Hooks grid with its clues, as a board.
import { board } from "../../board/board.js";
import { keyOf, placeOf } from "../../board/grid.js";
import { square } from "../../board/shapes.js";
import { el } from "../../dom.js";

/** @type {Record<string, string>} */
export const MEANINGS = {
  "FIRST-DIGIT": "the first number seen from there",
  "FIRST-PENTOMINO": "the first pentomino seen from there",
  SUM: "the sum of the line",
  "FIRST-TWO-PRODUCT": "the product of the first two numbers",
  "FIRST-RUN-SUM": "the sum of the first run of numbers",
  "SUM-OF-RUN-PRODUCTS": "the sum of each run's product",
  "CONCAT-PRODUCT": "the product of the runs, each read as one number",
  "CONCAT-GCD": "the greatest common divisor of the runs, each read as one number",
  DIGIT: "the cell's own number",
  "NEIGHBOUR-SUM": "empty, and the sum of the cells beside it",
};
const SIGNS = ["", "†", "‡", "§", "*", "¶", "#", "¤"];

/**
 * @param {number} size
 * @param {number[]} spot
 */
export const isInside = (size, [x, y]) => x >= 0 && y >= 0 && x < size && y < size;

/**
 * @param {number} size
 * @param {number[]} spot
 */
export function nameOf(size, [x, y]) {
  if (isInside(size, [x, y])) return placeOf([x, y]);
  const depth = Math.max(-x, -y, x - size + 1, y - size + 1);
  const line =
    x < 0 || x >= size
      ? `${x < 0 ? "left" : "right"} of row ${y + 1}`
      : `${y < 0 ? "above" : "below"} column ${x + 1}`;
  return depth > 1 ? `${line} (${depth} out)` : line;
}

/**
 * @param {Hooks} puzzle
 * @param {Content} content Of the cells inside the grid.
 * @param {Partial<BoardProps>} props
 * @param {boolean} [hasSlots] Whether to show where outside clues could go.
 */
export function hooksBoard({ sketch, aids }, content, props, hasSlots = false) {
  const { size, clues, regions } = sketch;
  const cells = cellsOf(sketch, content, hasSlots, aids.hooks);
  const { outside, numeric } = outsideClues(sketch);
  const notes = [
    ...numeric.map(
      (measure, at) => `${at ? `Marked ${SIGNS[at]}` : "A number outside"}: ${MEANINGS[measure]}.`,
    ),
    outside.some(({ measure }) => measure === "FIRST-PENTOMINO") &&
      `A letter outside: ${MEANINGS["FIRST-PENTOMINO"]}.`,
    clues.some(({ measure }) => measure === "NEIGHBOUR-SUM") &&
      `In brackets: ${MEANINGS["NEIGHBOUR-SUM"]}.`,
    regions.length > 0 && "The blue regions have equal sums.",
  ];
  return [
    board({
      name: "Grid",
      cells,
      numbered: hasSlots ? undefined : [size, size],
      cellSize: 58,
      ...props,
    }),
    el("p.note.key", notes.filter(Boolean).join(" ")),
  ];
}

/**
 * @param {HooksSketch} sketch
 * @param {Content} content
 * @param {boolean} [hasSlots]
 * @param {number[][]} [fixed] Each cell's hook, if the puzzle says where they bend.
 * @returns {Cell[]}
 */
export function cellsOf(sketch, content, hasSlots = false, fixed) {
  const { size, clues, regions } = sketch;
  const byKey = new Map(clues.map((clue) => [keyOf(clue.spot), clue]));
  const { outside, numeric } = outsideClues(sketch);
  const depth = Math.max(
    Number(hasSlots),
    ...outside.flatMap(({ spot: [x, y] }) => [-x, -y, x - size + 1, y - size + 1]),
  );
  const span = Array.from({ length: size + 2 * depth }, (_, n) => n - depth);
  return span.flatMap((y) =>
    span.flatMap((x) => {
      const key = keyOf([x, y, 0]);
      const clue = byKey.get(key);
      /** @type {Partial<Cell>} */
      let own = {
        look: hasSlots ? "slot" : "bare",
        ink: "given",
        text: clue && `${clue.value}${SIGNS[numeric.indexOf(clue.measure)] ?? ""}`,
      };
      if (isInside(size, [x, y])) {
        own = {
          group: fixed?.[y]?.[x] ?? 0,
          zone: regions[0]?.[y][x],
          ...content(key),
          ...printed(clue),
        };
      } else if (!isInside(size, [x, 0]) && !isInside(size, [0, y])) {
        return [];
      }
      const name = `${nameOf(size, [x, y])}: ${own.text ?? own.name ?? "blank"}`;
      return [{ key, outline: square(x, y), ...own, name }];
    }),
  );
}

/**
 * The clues outside the grid, and the kinds of number among them.
 * @param {HooksSketch} sketch
 */
function outsideClues({ size, clues }) {
  const outside = clues.filter(({ spot }) => !isInside(size, spot));
  const measures = new Set(outside.map(({ measure }) => measure));
  return { outside, numeric: [...measures].filter((each) => each !== "FIRST-PENTOMINO") };
}

/** @param {Clue | undefined} clue */
function printed(clue) {
  if (!clue) return {};
  const text = clue.measure === "DIGIT" ? `${clue.value || "×"}` : `(${clue.value})`;
  return { ink: "given", text };
}
