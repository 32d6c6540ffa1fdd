// The geometry of a board, from nothing but its cells' outlines.
import { middleOf } from "../solid/vectors.js";
import { bounds } from "./grid.js";

const MOST_CORNERS = 6; // An outline with more is a ball's.

/**
 * @param {number} x
 * @param {number} y
 * @returns {Point[]}
 */
export const square = (x, y) => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
];

/** @param {Point[]} points */
export const pathOf = (points) =>
  `M${points.map(([x, y]) => `${+x.toFixed(3)} ${+y.toFixed(3)}`).join("L")}`;

/**
 * How wide a circle fits in a cell.
 * @param {Point[]} outline
 */
export function roomIn(outline) {
  const [[a, b], [x, y]] = [middleOf(outline), middleOf(outline.slice(0, 2))];
  return 2 * Math.hypot(x - a, y - b);
}

/** @param {Cell} cell */
export const isBall = (cell) => cell.outline.length > MOST_CORNERS;

/**
 * The sides between cells that differ in a property, and those with no cell beyond.
 * Balls have no sides, so those that are alike and touch are linked instead.
 * @param {Cell[]} cells
 * @param {"group" | "zone"} property
 * @returns {Point[][]}
 */
export function bordersOf(cells, property) {
  const owned = cells.filter((cell) => cell[property] !== undefined);
  if (owned.length && isBall(owned[0])) return linksOf(owned, property);
  /** @type {Map<number, { side: Point[], owner: unknown }>} */
  const sides = new Map();
  for (const { outline, [property]: owner } of owned) {
    outline.forEach((end, index) => {
      const side = [/** @type {Point} */ (outline.at(index - 1)), end];
      const [x, y] = middleOf(side).map((n) => Math.round(n * 60));
      const place = x * 1e6 + y;
      if (sides.get(place)?.owner === owner) sides.delete(place);
      else sides.set(place, { side, owner });
    });
  }
  return [...sides.values()].map(({ side }) => side);
}

/**
 * @param {Cell[]} cells
 * @returns {(point: Point) => Cell | undefined} Which finds the cell under a point.
 */
export function finderOf(cells) {
  /** @type {Map<string, Cell[]>} */
  const buckets = new Map();
  for (const cell of cells) {
    const [low, high] = bounds(cell.outline);
    for (let x = Math.floor(low[0]); x < high[0]; x++) {
      for (let y = Math.floor(low[1]); y < high[1]; y++) {
        buckets.set(`${x},${y}`, [...(buckets.get(`${x},${y}`) ?? []), cell]);
      }
    }
  }
  return (point) => buckets.get(point.map(Math.floor).join())?.find((cell) => holds(cell, point));
}

/**
 * The cell that an arrow key leads to.
 * @param {Cell[]} cells
 * @param {Cell} from
 * @param {Point} direction
 */
export function nextCell(cells, from, [dx, dy]) {
  const centreOf = (/** @type {Cell} */ cell) => middleOf(bounds(cell.outline));
  const [a, b] = centreOf(from);
  let [best, least] = [from, Infinity];
  for (const cell of cells) {
    const [x, y] = centreOf(cell);
    const [along, across] = [(x - a) * dx + (y - b) * dy, Math.abs((x - a) * dy - (y - b) * dx)];
    if (along > 0.1 && along + 3 * across < least) [best, least] = [cell, along + 3 * across];
  }
  return best;
}

/**
 * @param {Cell} cell Which is convex.
 * @param {Point} point
 */
function holds({ outline }, [x, y]) {
  const sides = outline.map(([a, b], index) => {
    const [c, d] = /** @type {Point} */ (outline.at(index - 1));
    return (a - c) * (y - d) - (b - d) * (x - c);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/**
 * @param {Cell[]} cells
 * @param {"group" | "zone"} property
 */
function linksOf(cells, property) {
  const balls = cells.filter((cell) => cell.fill);
  const find = finderOf(balls);
  return balls.flatMap((ball) => {
    const [x, y] = middleOf(ball.outline);
    return [
      [1, 0],
      [0, 1],
    ]
      .filter(([dx, dy]) => find([x + dx, y + dy])?.[property] === ball[property])
      .map(([dx, dy]) => [0.38, 0.62].map((k) => /** @type {Point} */ ([x + k * dx, y + k * dy])));
  });
}
