// A packing's target and pieces, all in view, to choose among and add to.
import { version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, el, group, select } from "../../dom.js";
import { moveFocus } from "../../keyboard.js";
import { Errand } from "../../panels/errand.js";
import { icon } from "./icon.js";
import { anyNumber, gridOf, paintOf, withPiecesAdded } from "./sketch.js";
import { targetIcon } from "./target.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */

export const TARGET = -1; // as a part. The others are the pieces' indices.
const MOST_ICONS = 400;

const fetching = new Errand();

/**
 * @param {Sketch} sketch
 * @param {number} part
 * @param {(part: number) => unknown} choose
 */
export function partsTray(sketch, part, choose) {
  const grid = gridOf(sketch);
  const card = (
    /** @type {number} */ index,
    /** @type {string} */ caption,
    /** @type {import("../../dom.js").Child} */ picture,
    label = caption,
  ) =>
    button([picture, el("span", caption)], () => choose(index), {
      "aria-pressed": index === part,
      "aria-label": label,
      key: index,
    });
  const pieces = sketch.pieces.map(({ name, cells, least, most }, index) => {
    const count = copies(least, most);
    return card(
      index,
      name + count,
      index < MOST_ICONS && icon(grid, cells, paintOf(sketch, index)),
      `Piece ${name}${count}`,
    );
  });
  const add = () => {
    edit((old) =>
      withPiecesAdded(old, [{ name: "", cells: {}, least: 1, most: 1, paint: "", groups: {} }]),
    );
    choose(sketch.pieces.length);
    void moveFocus(".board .live");
  };
  const addSet = async (/** @type {string} */ name) => {
    const result = await fetching.run({
      question: "parts",
      name,
      puzzle: { kind: "packing", sketch: { grid: grid.name } },
    });
    if (result && version().sketch === sketch) edit((old) => withPiecesAdded(old, result.parts));
  };
  return [
    group(".tray", "Parts", [card(TARGET, "Target", targetIcon(sketch)), ...pieces]),
    el(
      ".row.centred",
      button("+ Add a piece", add),
      grid.sets.length > 0 &&
        select("Add a standard set", [["", "+ Add a standard set…"], ...grid.sets], "", addSet),
    ),
    fetching.view("Fetching"),
  ];
}

/**
 * @param {number} least
 * @param {number} most
 */
function copies(least, most) {
  if (most === anyNumber()) return least ? ` ×${least}–any` : " ×any";
  if (least !== most) return ` ×${least}–${most}`;
  return most === 1 ? "" : ` ×${most}`;
}
