// What there is to say of a target or a piece, beyond its cells.
import { edit } from "../../document/history.js";
import { button, checkbox, el, field, labelled, section, select, stepper } from "../../dom.js";
import { blankOn, gridOf, paintOf, resized, withPiece, withPiecesAdded } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */

const MOST_SPOTS = 250_000; // in a target's frame
const MOST_COPIES = 1_000_000_000;
const SIDES = ["top", "bottom", "left", "right", "front", "back"];
/** @type {[string, string][]} */
const GRIDS = [
  ["square", "Squares and cubes"],
  ["hex", "Hexagons"],
  ["triangle", "Triangles"],
  ["sphere", "Balls"],
  ["rhombic", "Rhombic tetrahedra"],
  ["tetra-octa", "Tetrahedra and octahedra"],
];

/** @param {Sketch} sketch */
export function targetSettings(sketch) {
  const { size, opening, flip, holes, cells, placed } = sketch;
  const { unit } = gridOf(sketch);
  const set = (/** @type {Partial<Sketch>} */ changes) => edit((old) => ({ ...old, ...changes }));
  const steppers = ["Width", "Height", "Layers"].map((name, axis) => {
    const most = Math.floor((MOST_SPOTS * size[axis]) / (size[0] * size[1] * size[2]) / unit[axis]);
    const resize = (/** @type {number} */ n) =>
      edit((old) => resized(old, /** @type {any} */ (size.with(axis, n * unit[axis]))));
    return stepper(name, Math.ceil(size[axis] / unit[axis]), [1, Math.min(most, 500)], resize);
  });
  const open = (/** @type {string} */ side, /** @type {boolean} */ on) => {
    const others = Object.entries(opening).filter(([each]) => each !== side);
    set({ opening: Object.fromEntries(on ? [...others, [side, null]] : others) });
  };
  const optional = Object.values(cells).filter((mark) => mark === "+").length;
  const isBoxed = Object.keys(opening).length > 0;
  return section(
    "Target",
    el(".row", steppers),
    labelled(
      "Grid",
      select("Grid", GRIDS, sketch.grid, (name) => edit(() => blankOn(name))),
    ),
    size[2] === 1 &&
      sketch.grid !== "sphere" &&
      checkbox("Pieces may be flipped over", flip, (on) => set({ flip: on })),
    optional > 0 &&
      stepper("Empty cells, at most", holes ?? optional, [0, optional], (n) =>
        set({ holes: n < optional ? n : null }),
      ),
    sketch.grid === "square" &&
      checkbox("It is the inside of a box", isBoxed, (on) =>
        set({ opening: on ? { top: null } : {} }),
      ),
    isBoxed &&
      el(
        ".row",
        el("span.note", "Open at the"),
        SIDES.map((side) => checkbox(side, side in opening, (on) => open(side, on))),
      ),
    placed.length > 0 && button("Take out the pieces that are given", () => set({ placed: [] })),
  );
}

/**
 * @param {Sketch} sketch
 * @param {number} index
 * @param {(index: number) => unknown} choose
 */
export function pieceSettings(sketch, index, choose) {
  const piece = sketch.pieces[index];
  const { name, least, most } = piece;
  const set = (/** @type {Partial<import("./sketch.js").Piece> | null} */ changes) =>
    edit((old) => withPiece(old, index, changes));
  const copy = () => {
    edit((old) => withPiecesAdded(old, [{ ...piece, paint: "" }]));
    choose(sketch.pieces.length);
  };
  const isRange = least !== most;
  return section(
    "Piece",
    el(
      ".row",
      labelled(
        "Name",
        field("Name", name, (to) => set({ name: to.trim() }), { size: 10, key: index }),
      ),
      labelled(
        "Paint",
        field("Paint", paintOf(sketch, index), (paint) => set({ paint }), { type: "color" }),
      ),
    ),
    el(
      ".row",
      isRange && stepper("At least", least, [0, most], (n) => set({ least: n })),
      stepper(isRange ? "At most" : "Copies", most, [isRange ? least : 0, MOST_COPIES], (n) =>
        set(isRange ? { most: n } : { least: n, most: n }),
      ),
    ),
    checkbox("Not all need be used", isRange, (on) => set({ least: on ? 0 : most })),
    el(
      ".row",
      button("Copy", copy),
      button("Delete", () => set(null), { class: "danger" }),
    ),
  );
}
