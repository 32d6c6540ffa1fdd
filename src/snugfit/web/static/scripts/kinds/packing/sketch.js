// A packing's sketch, and the changes that can be made to it.
import { bounds, keyOf, spotOf, spotsIn } from "../../board/grid.js";
import { kit } from "../../server.js";

/** @param {PackingSketch} sketch */
export const gridOf = (sketch) => kit.kinds.packing.grids[sketch.grid];

/** The `most` of a piece that has no limit. */
export const anyNumber = () => kit.kinds.packing.anyNumber;

/**
 * @param {PackingSketch} sketch
 * @param {number} index
 */
export const paintOf = (sketch, index) =>
  sketch.pieces[index]?.paint || kit.colours[index % kit.colours.length];

/** @param {PackingSketch} sketch */
export const hasBox = (sketch) => Object.keys(sketch.opening).length > 0;

/** @param {PackingSketch} sketch */
export const usualMoves = (sketch) => (hasBox(sketch) ? "slides" : "none");

/** @param {PackingSketch} sketch */
export const movesOf = (sketch) => sketch.moves ?? usualMoves(sketch);

/** @type {(sketch: PackingSketch) => Moves[]} */
export function possibleMoves({ grid, wrap }) {
  if (wrap || !kit.kinds.packing.slidingGrids.includes(grid)) return ["none"];
  return grid === "square" ? ["none", "slides", "turns"] : ["none", "slides"];
}

/**
 * @param {ByCell} cells
 * @param {string[]} keys
 * @param {string | null} value None takes them out.
 */
export function withCells(cells, keys, value) {
  const result = { ...cells };
  for (const key of keys) {
    if (value === null) delete result[key];
    else result[key] = value;
  }
  return result;
}

/**
 * With these cells for its target, and nothing left on those that have gone.
 * @param {PackingSketch} sketch
 * @param {ByCell} cells
 */
export function withTarget(sketch, cells) {
  const gone = Object.keys(sketch.colours).filter((key) => !cells[key]);
  const placed = sketch.placed.filter(({ keys }) => keys.every((key) => cells[key]));
  return { ...sketch, cells, placed, colours: withCells(sketch.colours, gone, null) };
}

/**
 * The cells that the frame gains are part of the target.
 * @param {PackingSketch} sketch
 * @param {Spot} size
 */
export function resized(sketch, size) {
  const frame = (/** @type {Spot} */ own) =>
    new Set(spotsIn(gridOf(sketch), sketch.low, own).map(keyOf));
  const [before, after] = [frame(sketch.size), frame(size)];
  const lost = [...before].filter((key) => !after.has(key));
  const gained = [...after].filter((key) => !before.has(key));
  const cells = withCells(withCells(sketch.cells, lost, null), gained, "#");
  const flip = sketch.flip || size[2] > 1;
  return withTarget({ ...sketch, size, flip, labels: withCells(sketch.labels, lost, null) }, cells);
}

/**
 * Shapes do not carry over from one grid to another.
 * @param {string} name
 */
export function blankOn(name) {
  /** @type {PackingSketch} */
  const empty = { ...kit.kinds.packing.blank, grid: name, size: [0, 0, 0], cells: {} };
  const { unit, hasPlans } = gridOf(empty);
  if (!hasPlans) return resized(empty, [2 * unit[0], unit[1], unit[2]]);
  return resized(empty, name === "square" ? [4, 3, 1] : [9, 4, 1]);
}

/**
 * @param {PackingSketch} sketch
 * @param {Piece[]} pieces Each gets another name if its own is taken.
 */
export function withPiecesAdded(sketch, pieces) {
  const names = new Set(sketch.pieces.map(({ name }) => name));
  const added = pieces.map((piece) => {
    const name = piece.name && !names.has(piece.name) ? piece.name : unusedName(names);
    names.add(name);
    return { ...piece, name };
  });
  return { ...sketch, pieces: [...sketch.pieces, ...added] };
}

/**
 * @param {PackingSketch} sketch
 * @param {number} index
 * @param {Partial<Piece> | null} changes None deletes it.
 */
export function withPiece(sketch, index, changes) {
  const old = sketch.pieces[index];
  const pieces = changes
    ? sketch.pieces.with(index, { ...old, ...changes })
    : sketch.pieces.toSpliced(index, 1);
  const placed = sketch.placed.flatMap((each) => {
    if (each.name !== old.name) return [each];
    return !changes || changes.cells ? [] : [{ ...each, name: changes.name ?? old.name }];
  });
  return { ...sketch, pieces, placed };
}

/**
 * A frame with room for a piece to grow on every side, and in depth if the target has any.
 * @param {PackingSketch} sketch
 * @param {Piece} piece
 * @returns {[Spot, Spot]} Its low corner and its size.
 */
export function frameRound(sketch, piece) {
  const { unit, hasPlans } = gridOf(sketch);
  const spots = Object.keys(piece.cells).map(spotOf);
  const [low, high] = bounds(spots.length ? spots : [/** @type {Spot} */ ([0, 0, 0])]);
  const isSolid = sketch.size[2] > 1 || high[2] > low[2];
  const start = low.map((n, axis) => Math.min(0, axis === 2 ? n : n - unit[axis]));
  const depth = spots.length ? 0 : Math.min(sketch.size[2] - 1, 2);
  const least = hasPlans ? [3 * unit[0] + 1, 3 * unit[1] + 1, depth] : [0, 0, 0];
  const end = high.map((n, axis) =>
    Math.max(least[axis], axis === 2 && !isSolid ? n : n + unit[axis]),
  );
  return /** @type {[Spot, Spot]} */ ([start, end.map((n, axis) => n - start[axis] + 1)]);
}

/**
 * How the pieces' cells compare with the target's.
 * @param {PackingSketch} sketch
 */
export function totals({ cells, pieces }) {
  const marks = Object.values(cells);
  const sizes = (/** @type {Piece} */ { cells, otherShapes = [] }) =>
    [cells, ...otherShapes].map((shape) => Object.keys(shape).length);
  const sum = (/** @type {"least" | "most"} */ bound) => {
    const extreme = bound === "least" ? Math.min : Math.max;
    return pieces.reduce((total, piece) => total + piece[bound] * extreme(...sizes(piece)), 0);
  };
  const isEndless = pieces.some(
    (each) => each.most === anyNumber() && Object.keys(each.cells).length,
  );
  return {
    pieces: [sum("least"), isEndless ? Infinity : sum("most")],
    target: [marks.filter((mark) => mark === "#").length, marks.length],
  };
}

/** @param {Set<string>} names */
function unusedName(names) {
  for (let n = 0; ; n++) {
    const name = String.fromCharCode(65 + (n % 26)) + (n < 26 ? "" : Math.floor(n / 26) + 1);
    if (!names.has(name)) return name;
  }
}
