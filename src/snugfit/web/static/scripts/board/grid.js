// Where a grid's cells lie. The server gives one repeat of the pattern, and this continues it.
// The page knows a cell only by its spot: its column, row and layer.
import { plus } from "../solid/vectors.js";

/** @param {readonly number[]} spot */
export const keyOf = (spot) => spot.join(",");

/** @param {string} key */
export const spotOf = (key) => /** @type {Spot} */ (key.split(",").map(Number));

/** @param {number[]} spot */
export const placeOf = ([x, y]) => `row ${y + 1}, column ${x + 1}`;

/** @param {number[][]} [cells] Spots, or the cells of a pencil puzzle. */
export const keysOf = (cells = []) => new Set(cells.map(([x, y, z = 0]) => keyOf([x, y, z])));

/**
 * The tile of the first period that a spot repeats, if the spot is a cell.
 * @param {Grid} grid
 * @param {Spot} spot
 * @returns {Tile | undefined}
 */
export function tileAt(grid, spot) {
  const periods = periodsTo(grid, spot);
  return grid.tiles[keyOf(spot.map((n, axis) => n - periods[axis] * grid.period[axis]))];
}

/**
 * @param {Grid} grid
 * @param {Spot} spot
 */
export function outlineAt(grid, spot) {
  const [x, y] = offset(periodsTo(grid, spot), grid.planShifts);
  const outline = tileAt(grid, spot)?.outline ?? [];
  return outline.map(([a, b]) => /** @type {Point} */ ([a + x, b + y]));
}

/**
 * @param {Grid} grid
 * @param {Spot} spot Which must be a cell.
 */
export function solidAt(grid, spot) {
  const { centre, faces } = /** @type {Tile} */ (tileAt(grid, spot));
  const shift = /** @type {Vector} */ (offset(periodsTo(grid, spot), grid.spaceShifts));
  const place = (/** @type {Vector} */ point) => plus(point, shift);
  return { centre: place(centre), faces: faces.map((face) => face.map(place)) };
}

/**
 * The cells of a box of spots, in reading order.
 * @param {Grid} grid
 * @param {Spot} low
 * @param {Spot} size
 */
export function spotsIn(grid, low, size) {
  /** @type {Spot[]} */
  const spots = [];
  for (let z = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) spots.push(plus(low, [x, y, z]));
    }
  }
  return spots.filter((spot) => tileAt(grid, spot));
}

/**
 * The smallest box round some points, as its low and high corners.
 * @template {number[]} T
 * @param {T[]} points At least one.
 */
export function bounds(points) {
  const [low, high] = [[...points[0]], [...points[0]]];
  for (const point of points) {
    point.forEach((n, axis) => {
      low[axis] = Math.min(low[axis], n);
      high[axis] = Math.max(high[axis], n);
    });
  }
  return /** @type {[T, T]} */ ([low, high]);
}

/**
 * @param {Grid} grid
 * @param {Spot} spot
 */
function periodsTo(grid, spot) {
  return spot.map((n, axis) => Math.floor(n / grid.period[axis]));
}

/**
 * @param {number[]} periods
 * @param {number[][]} shifts
 */
function offset(periods, shifts) {
  return shifts[0].map((_, i) => periods.reduce((sum, n, axis) => sum + n * shifts[axis][i], 0));
}
