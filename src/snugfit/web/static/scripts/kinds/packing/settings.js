// What there is to say of a target or a piece, beyond its cells.
import {
  button,
  carefulButton,
  checkbox,
  el,
  field,
  labelled,
  row,
  section,
  select,
  stepper,
} from "../../dom.js";
import {
  anyNumber,
  blankOn,
  gridOf,
  hasBox,
  movesOf,
  paintOf,
  possibleMoves,
  resized,
  usualMoves,
  withPiece,
  withPiecesAdded,
} from "./sketch.js";

const MOST_SPOTS = 250_000; // in a target's frame
const SIDES = ["top", "bottom", "left", "right", "front", "back"];
const GRIDS = {
  square: "Squares and cubes",
  hex: "Hexagons",
  triangle: "Triangles",
  sphere: "Balls",
  rhombic: "Rhombic tetrahedra",
  "tetra-octa": "Tetrahedra and octahedra",
};
const WRAPS = { "": "Not joined", x: "Joined as a cylinder", xy: "Joined as a torus" };
const MOVES = { none: "In any way", slides: "By sliding", turns: "By sliding and turning" };
const NAMING = { taken: /** @type {string | undefined} */ (undefined) };

/** @param {Packing} puzzle */
export function targetSettings(puzzle) {
  const { sketch } = puzzle;
  const { size, opening, flip, holes, cells, placed } = sketch;
  const { unit } = gridOf(sketch);
  const steppers = ["Width", "Height", "Layers"].map((name, axis) => {
    const most = Math.floor((MOST_SPOTS * size[axis]) / (size[0] * size[1] * size[2]) / unit[axis]);
    const resize = (/** @type {number} */ n) =>
      puzzle.edit((old) => resized(old, /** @type {Spot} */ (size.with(axis, n * unit[axis]))));
    return stepper(name, Math.ceil(size[axis] / unit[axis]), [1, Math.min(most, 500)], resize);
  });
  const open = (/** @type {string} */ side, /** @type {boolean} */ on) => {
    const others = Object.entries(opening).filter(([each]) => each !== side);
    puzzle.set({ opening: Object.fromEntries(on ? [...others, [side, null]] : others) });
  };
  const optional = Object.values(cells).filter((mark) => mark === "+").length;
  const isBoxed = hasBox(sketch);
  return section(
    "Target",
    row(steppers),
    labelled(
      select("Grid", Object.entries(GRIDS), sketch.grid, (name) =>
        puzzle.edit(() => blankOn(name)),
      ),
    ),
    !isBoxed &&
      labelled(
        select("Edges", Object.entries(WRAPS), sketch.wrap ?? "", (wrap) =>
          puzzle.set({ wrap, moves: null }),
        ),
      ),
    size[2] === 1 &&
      sketch.grid !== "sphere" &&
      checkbox("Pieces may be flipped over", flip, (on) => puzzle.set({ flip: on })),
    optional > 0 &&
      stepper("Empty cells, at most", holes ?? optional, [0, optional], (n) =>
        puzzle.set({ holes: n < optional ? n : null }),
      ),
    sketch.grid === "square" &&
      !sketch.wrap &&
      checkbox("It is the inside of a box", isBoxed, (on) =>
        puzzle.set({ opening: on ? { top: null } : {} }),
      ),
    isBoxed &&
      row(
        el("span.note", "Open at the"),
        SIDES.map((side) => checkbox(side, side in opening, (on) => open(side, on))),
      ),
    movesSetting(puzzle),
    placed.length > 0 &&
      button("Take out the pieces that are given", () => puzzle.set({ placed: [] })),
  );
}

/** @param {Packing} puzzle */
function movesSetting(puzzle) {
  /** @type {[Moves, string][]} */
  const rules = possibleMoves(puzzle.sketch).map((moves) => [moves, MOVES[moves]]);
  const choose = (/** @type {Moves} */ moves) => {
    delete puzzle.problem.options.assemble; // so that the ticks under Answers show the new rule
    puzzle.set({ moves: moves === usualMoves(puzzle.sketch) ? null : moves });
  };
  const list = select("Pieces get in", rules, movesOf(puzzle.sketch), choose);
  return rules.length > 1 && labelled(list);
}

/**
 * @param {Packing} puzzle
 * @param {number} index
 * @param {(index: number) => unknown} choose
 */
export function pieceSettings(puzzle, index, choose) {
  const { sketch } = puzzle;
  const piece = sketch.pieces[index];
  const { name, least, most } = piece;
  const set = (/** @type {Partial<Piece> | null} */ changes) =>
    puzzle.edit((old) => withPiece(old, index, changes));
  const restyle = (/** @type {Partial<Piece>} */ changes) => {
    const pieces = puzzle.version.work.pieces?.map((each) =>
      each.name === name ? { ...each, name: changes.name ?? name } : each,
    );
    puzzle.amend(withPiece(sketch, index, changes), pieces && { pieces });
  };
  // Pieces that are down go by their names, so two with one name could never be parted again.
  const naming = puzzle.state(NAMING, `${index} ${puzzle.version.puzzleId}`);
  const rename = (/** @type {string} */ to) => {
    const isTaken = sketch.pieces.some((each) => each !== piece && each.name === to);
    naming.taken = isTaken ? to : undefined;
    if (!isTaken) restyle({ name: to });
  };
  const refusal = `Another piece is named “${naming.taken}”, so this one is still “${name}”.`;
  const remove = () => {
    set(null);
    choose(Math.min(index, sketch.pieces.length - 2));
  };
  const copy = () => {
    puzzle.edit((old) => withPiecesAdded(old, [{ ...piece, paint: "" }]));
    choose(sketch.pieces.length);
  };
  const [isRange, isAny] = [least !== most, most === anyNumber()];
  return section(
    "Piece",
    row(
      labelled(
        field("Name", naming.taken ?? name, (to) => rename(to.trim()), { size: 10, key: index }),
      ),
      labelled(
        field("Paint", paintOf(sketch, index), (paint) => restyle({ paint }), { type: "color" }),
      ),
    ),
    el("p.error", { role: "alert" }, naming.taken !== undefined && refusal),
    row(
      isRange && stepper("At least", least, [0, most], (n) => set({ least: n })),
      !isAny &&
        stepper(isRange ? "At most" : "Copies", most, [isRange ? least : 0, anyNumber()], (n) =>
          set(isRange ? { most: n } : { least: n, most: n }),
        ),
    ),
    checkbox("Any number of copies", isAny, (on) =>
      set(on ? { least: 0, most: anyNumber() } : { least: least || 1, most: least || 1 }),
    ),
    !isAny && checkbox("Not all need be used", isRange, (on) => set({ least: on ? 0 : most })),
    checkbox("It may not be turned or flipped", piece.rotate === false, (on) =>
      set({ rotate: !on }),
    ),
    piece.rotate !== false &&
      checkbox("It may only be given half turns", piece.rotate === "half", (on) =>
        set({ rotate: on ? "half" : true }),
      ),
    shapeButtons(piece, set),
    row(button("Copy", copy), carefulButton("Delete", remove, { class: "danger" })),
  );
}

/**
 * A piece may lie as any one of several shapes. The one in its `cells` is the one being drawn.
 * @param {Piece} piece
 * @param {(changes: Partial<Piece>) => unknown} set
 */
function shapeButtons({ cells, otherShapes = [] }, set) {
  const [next, ...rest] = otherShapes;
  return row(
    button("Add another shape", () => set({ cells: {}, otherShapes: [...otherShapes, cells] })),
    next &&
      button(`Next of its ${otherShapes.length + 1} shapes`, () =>
        set({ cells: next, otherShapes: [...rest, cells] }),
      ),
    next && carefulButton("Remove this shape", () => set({ cells: next, otherShapes: rest })),
  );
}
