// Arithmetic on plain triples, for what is worked out before three.js has loaded.

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const plus = (a, b, times = 1) => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];

/** @type {(a: Vector, b: Vector) => Vector} */
export const minus = (a, b) => plus(a, b, -1);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vector) => number} */
export const norm = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => norm(minus(a, b));

/** The 26 steps to the cubes round a cube. Those of the second half undo those of the first. */
export const DIRECTIONS = [-1, 0, 1]
  .flatMap((z) =>
    [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => /** @type {Vector} */ ([x, y, z]))),
  )
  .filter(norm);

/** @type {<T extends Point | Vector>(points: T[]) => T} */
export function middleOf(points) {
  const mean = (/** @type {number} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return /** @type {(typeof points)[0]} */ (points[0].map((_, axis) => mean(axis)));
}

/**
 * One unit long, on the side from which the corners run anticlockwise.
 * @param {Vector[]} face
 */
export function normalOf([a, b, c]) {
  const normal = cross(minus(b, a), minus(c, a));
  return plus([0, 0, 0], normal, 1 / norm(normal));
}

/**
 * A key for a point, which forgives rounding. Numbers make far quicker keys than strings.
 * @param {Vector} point
 */
export function hashOf(point) {
  // The odd shift keeps the grids' round coordinates away from where rounding tips over.
  return point.reduce((hash, n) => hash * 2 ** 17 + (Math.floor(n * 64 + 0.4137) & 0x1ffff), 0);
}
