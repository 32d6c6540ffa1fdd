// A piece as a small picture: from above if it is flat, and else from a corner.
import { drawCells } from "../../board/drawing.js";
import { bounds, outlineAt, solidAt, spotOf } from "../../board/grid.js";
import { pathOf } from "../../board/shapes.js";
import { el } from "../../dom.js";
import { outerFaces } from "../../solid/surface.js";
import { dot, hashOf, middleOf } from "../../solid/vectors.js";

const CELL_PIXELS = 17;
const MOST_DRAWN = 400;

/**
 * @param {Grid} grid
 * @param {ByCell} cells
 * @param {string} paint
 */
export function icon(grid, cells, paint) {
  const keys = Object.keys(cells);
  if (!keys.length || keys.length > MOST_DRAWN)
    return el("span.icon.note", keys.length ? `${keys.length} cells` : "empty");
  const isFlat = grid.hasPlans && new Set(keys.map((key) => spotOf(key)[2])).size === 1;
  const { points, shapes } = isFlat ? fromAbove(grid, cells, paint) : fromCorner(grid, keys, paint);
  const [low, high] = bounds(points);
  const [width, height] = high.map((n, axis) => n - low[axis] + 0.3);
  const scale = CELL_PIXELS * (grid.name === "triangle" || !grid.hasPlans ? 1.6 : 1);
  const size = { width: width * scale, height: height * scale };
  const viewBox = [low[0] - 0.15, low[1] - 0.15, width, height].join(" ");
  return el("span.icon", el("svg", { viewBox, ...size, "aria-hidden": true }, shapes));
}

/**
 * @param {Grid} grid
 * @param {ByCell} colours
 * @param {string} fill
 */
function fromAbove(grid, colours, fill) {
  const cells = Object.entries(colours).map(([key, text]) => ({
    key,
    text,
    fill,
    name: "",
    group: 0,
    outline: outlineAt(grid, spotOf(key)),
  }));
  return { points: cells.flatMap(({ outline }) => outline), shapes: drawCells(cells) };
}

/**
 * The nearer faces are simply drawn over the further.
 * @param {Grid} grid
 * @param {string[]} keys
 * @param {string} fill
 */
function fromCorner(grid, keys, fill) {
  const seen = (/** @type {Vector} */ [x, y, z]) =>
    /** @type {Point} */ ([0.87 * x - 0.5 * y, 0.27 * x + 0.47 * y + 0.84 * z]);
  const nearness = (/** @type {Vector[]} */ face) => dot(middleOf(face), [0.42, 0.73, -0.54]);
  const solids = keys
    .map((key) => solidAt(grid, spotOf(key)))
    .sort((a, b) => nearness([a.centre]) - nearness([b.centre]));
  const uncovered = new Set(outerFaces(solids).map(({ middle }) => hashOf(middle)));
  /** @type {Point[]} */
  const points = [];
  const shapes = solids.flatMap(({ centre, faces }) => {
    const [cx, cy] = seen(centre);
    points.push([cx - 0.5, cy - 0.5], [cx + 0.5, cy + 0.5], ...faces.flat().map(seen));
    if (!faces.length) return [el("circle.face", { cx, cy, r: 0.5, style: { fill } })];
    return faces
      .filter((face) => uncovered.has(hashOf(middleOf(face))))
      .toSorted((a, b) => nearness(a) - nearness(b))
      .map((face) => {
        const light =
          68 +
          Math.min(32, 90 * Math.max(0, nearness(face) - nearness([centre]) - 0.2)) +
          (face.every((p) => p[2] < centre[2]) ? 32 : 0);
        const style = { fill: `color-mix(in srgb, ${fill} ${Math.min(100, light)}%, black)` };
        return el("path.face", { d: `${pathOf(face.map(seen))}Z`, style });
      });
  });
  return { points, shapes };
}
