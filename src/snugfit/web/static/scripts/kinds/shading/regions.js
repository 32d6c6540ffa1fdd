// Editing a board of regions. Whatever is drawn, the regions are those that the lines show.
import { keyOf, spotOf } from "../../board/grid.js";

/**
 * @param {RegionSketch} sketch
 * @param {string} key
 * @returns {string | null | undefined} None for a hole, and undefined off the board.
 */
export function labelAt(sketch, key) {
  const [x, y] = spotOf(key);
  return sketch.rows[y]?.[x];
}

/** @param {RegionSketch} sketch */
export function unusedLabel(sketch) {
  const used = new Set(sketch.rows.flat());
  let number = 1;
  while (used.has(`${number}`)) number++;
  return `${number}`;
}

/**
 * @param {RegionSketch} sketch
 * @param {string[]} keys
 * @param {string | null} label
 */
export function painted(sketch, keys, label) {
  const stroke = new Set(keys);
  const rows = sketch.rows.map((row, y) =>
    row.map((own, x) => (stroke.has(keyOf([x, y, 0])) ? label : own)),
  );
  const walls = sketch.walls.filter((wall) => !wall.some((key) => stroke.has(key)));
  const open = sketch.open?.filter((key) => !stroke.has(key));
  return inPatches({ rows, walls, open }, [label, ...keys.map((key) => labelAt(sketch, key))]);
}

/**
 * Draw the line between two neighbouring cells, or rub it out.
 * @param {RegionSketch} sketch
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
  const split = inPatches({ ...sketch, walls }, [first]);
  if (labelAt(split, a) === labelAt(split, b)) return split;
  // Whoever closes a line has drawn the smaller of the two regions that it makes.
  const [smaller] = [a, b].map((key) => regionOf(split, key)).sort((x, y) => x.length - y.length);
  return { ...split, open: sketch.open?.filter((key) => !smaller.includes(key)) };
}

/**
 * Leave a cell's region to the generator, or keep it again.
 * @param {RegionSketch} sketch
 * @param {string} key
 */
export function withKeepingToggled(sketch, key) {
  const region = labelAt(sketch, key) ? regionOf(sketch, key) : [];
  const others = (sketch.open ?? []).filter((each) => !region.includes(each));
  return { ...sketch, open: keptCells(sketch).has(key) ? [...others, ...region] : others };
}

/**
 * The cells of the regions in which the setter has drawn.
 * @param {RegionSketch} sketch
 */
export function keptCells(sketch) {
  const [open, cells] = [new Set(sketch.open), cellsOf(sketch)];
  const labels = new Set(cells.filter((key) => !open.has(key)).map((key) => labelAt(sketch, key)));
  return new Set(cells.filter((key) => labelAt(sketch, key) && labels.has(labelAt(sketch, key))));
}

/** @param {RegionSketch} sketch */
function cellsOf({ rows }) {
  return rows.flatMap((row, y) => row.map((_, x) => keyOf([x, y, 0])));
}

/**
 * @param {RegionSketch} sketch
 * @param {string} key
 */
function regionOf(sketch, key) {
  return cellsOf(sketch).filter((each) => labelAt(sketch, each) === labelAt(sketch, key));
}

/**
 * New cells continue the region beside them.
 * @param {RegionSketch} sketch
 * @param {number} width
 * @param {number} height
 */
export function resized(sketch, width, height) {
  const rows = Array.from({ length: height }, (_, y) => {
    const row = sketch.rows[Math.min(y, sketch.rows.length - 1)];
    return Array.from({ length: width }, (_, x) => row[Math.min(x, row.length - 1)]);
  });
  const lost = sketch.rows.flatMap((row, y) => row.filter((_, x) => x >= width || y >= height));
  const [before, wasOpen] = [new Set(cellsOf(sketch)), new Set(sketch.open)];
  const open = cellsOf({ ...sketch, rows }).filter((key) => wasOpen.has(key) || !before.has(key));
  return inPatches({ ...sketch, rows, open: sketch.open && open }, lost);
}

/**
 * Each separate patch of these regions becomes a region of its own.
 * @param {RegionSketch} sketch
 * @param {(string | null | undefined)[]} labels
 */
function inPatches(sketch, labels) {
  const result = { ...sketch, rows: sketch.rows.map((row) => [...row]) };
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
