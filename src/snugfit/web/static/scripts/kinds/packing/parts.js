// A packing's target and pieces, all in view, to choose among and add to.
import { button, el, group, select } from "../../dom.js";
import { moveFocus } from "../../keyboard.js";
import { icon } from "./icon.js";
import { anyNumber, gridOf, paintOf, withPiecesAdded } from "./sketch.js";
import { targetIcon } from "./target.js";

export const TARGET = -1; // as a part. The others are the pieces' indices.
const MOST_ICONS = 400;

/**
 * @param {Packing} puzzle
 * @param {number} part
 * @param {(part: number) => unknown} choose
 */
export function partsTray(puzzle, part, choose) {
  const { sketch, fetchingParts: fetching } = puzzle;
  const grid = gridOf(sketch);
  /** @type {(index: number, caption: string, picture: Child, label?: string) => Child} */
  const card = (index, caption, picture, label = caption) =>
    button([picture, el("span", caption)], () => choose(index), {
      "aria-pressed": index === part,
      "aria-label": label,
      key: index,
    });
  const pieces = sketch.pieces.map(({ name, cells, least, most }, index) => {
    const caption = name + copies(least, most);
    const picture = index < MOST_ICONS && icon(grid, cells, paintOf(sketch, index));
    return card(index, caption, picture, `Piece ${caption}`);
  });
  const add = () => {
    const blank = { name: "", cells: {}, least: 1, most: 1, paint: "", groups: {} };
    puzzle.edit((old) => withPiecesAdded(old, [blank]));
    choose(sketch.pieces.length);
    void moveFocus(".board .live");
  };
  const addSet = async (/** @type {string} */ name) => {
    const drawn = { kind: "packing", sketch: { grid: grid.name } };
    const parts = (await fetching.run({ question: "parts", name, puzzle: drawn }))?.parts;
    if (parts && puzzle.sketch === sketch) puzzle.edit((old) => withPiecesAdded(old, parts));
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
