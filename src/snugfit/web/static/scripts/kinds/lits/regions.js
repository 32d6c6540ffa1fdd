// Editing a LITS sketch. Whatever is drawn, the regions are those that the lines show.
import { keyOf, spotOf } from "../../board/grid.js";

/**
 * @param {LitsSketch} sketch
 * @param {string} key
 * @returns {string | null | undefined} None for a hole, and undefined off the board.
 */
export function labelAt(sketch, key) {
  const [x, y] = spotOf(key);
  return sketch.rows[y]?.[x];
}

/** @param {LitsSketch} sketch */
export function unusedLabel(sketch) {
  const used = new Set(sketch.rows.flat());
  let number = 1;
  while (used.has(`${number}`)) number++;
  return `${number}`;
}

/**
 * @param {LitsSketch} sketch
 * @param {string[]} keys
 * @param {string | null} label
 */
export function painted(sketch, keys, label) {
  const stroke = new Set(keys);
  const rows = sketch.rows.map((row, y) =>
    row.map((own, x) => (stroke.has(keyOf([x, y, 0])) ? label : own)),
  );
  const walls = sketch.walls.filter((wall) => !wall.some((key) => stroke.has(key)));
  return inPatches({ rows, walls }, [label, ...keys.map((key) => labelAt(sketch, key))]);
}

/**
 * Draw the line between two neighbouring cells, or rub it out.
 * @param {LitsSketch} sketch
 * @param {string} a
 * @param {string} b
 */
export function withLineToggled(sketch, a, b) {
  const [first, second] = [labelAt(sketch, a), labelAt(sketch, b)];
  if (!first || !second || !besides(a).includes(b)) return sketch;
  if (first !== second) {
    const rows = sketch.rows.map((row) => row.map((own) => (own === second ? first : own)));
    return { ...sketch, rows };
  }
  const others = sketch.walls.filter((wall) => !(wall.includes(a) && wall.includes(b)));
  const walls = others.length < sketch.walls.length ? others : [...others, [a, b]];
  return inPatches({ ...sketch, walls }, [first]);
}

/**
 * New cells continue the region beside them.
 * @param {LitsSketch} sketch
 * @param {number} width
 * @param {number} height
 */
export function resized(sketch, width, height) {
  const rows = Array.from({ length: height }, (_, y) => {
    const row = sketch.rows[Math.min(y, sketch.rows.length - 1)];
    return Array.from({ length: width }, (_, x) => row[Math.min(x, row.length - 1)]);
  });
  const lost = sketch.rows.flatMap((row, y) => row.filter((_, x) => x >= width || y >= height));
  return inPatches({ ...sketch, rows }, lost);
}

/**
 * Each separate patch of these regions becomes a region of its own.
 * @param {LitsSketch} sketch
 * @param {(string | null | undefined)[]} labels
 */
function inPatches(sketch, labels) {
  const result = { rows: sketch.rows.map((row) => [...row]), walls: sketch.walls };
  const walls = new Set(sketch.walls.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const [touched, met, seen] = [new Set(labels), new Set(), new Set()];
  sketch.rows.forEach((row, top) => {
    row.forEach((label, left) => {
      const first = keyOf([left, top, 0]);
      if (!label || !touched.has(label) || seen.has(first)) return;
      const own = met.has(label) ? unusedLabel(result) : label;
      met.add(label);
      const patch = new Set([first]);
      for (const key of patch) {
        const [x, y] = spotOf(key);
        result.rows[y][x] = own;
        seen.add(key);
        for (const near of besides(key)) {
          if (labelAt(sketch, near) === label && !walls.has(`${key} ${near}`)) patch.add(near);
        }
      }
    });
  });
  result.walls = sketch.walls.filter(
    ([a, b]) => labelAt(result, a) && labelAt(result, a) === labelAt(result, b),
  );
  return result;
}

/** @param {string} key */
function besides(key) {
  const [x, y] = spotOf(key);
  return [
    [x - 1, y, 0],
    [x + 1, y, 0],
    [x, y - 1, 0],
    [x, y + 1, 0],
  ].map(keyOf);
}
