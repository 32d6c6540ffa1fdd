// Toys whose puzzle changes from day to day, or from throw to throw.
import { button, el, field, labelled, plural } from "../../dom.js";
import { totals, withCells, withTarget } from "./sketch.js";

/** @param {Packing} puzzle */
export function datePicker(puzzle) {
  const { toy } = puzzle.version;
  if (toy?.asks !== "date") return null;
  // A year that is still being typed is no date.
  const choose = (/** @type {string} */ date) =>
    /^[1-9]\d{3}-/.test(date) && puzzle.rewrite(`${toy.name}:${date}`);
  return labelled(field("Date", toy.date ?? "", choose, { type: "date" }));
}

/**
 * Put blockers on labelled cells, or take them off.
 * @param {Packing} puzzle
 * @param {{ id?: string, keys: string[] }} stroke
 */
export function block(puzzle, { id, keys }) {
  const { toy } = puzzle.version;
  const change = (/** @type {PackingSketch} */ sketch) => {
    const own = keys.filter((key) => sketch.labels[key]);
    return withTarget(sketch, withCells(sketch.cells, own, sketch.cells[keys[0]] ? null : "#"));
  };
  puzzle.edit(change, id, (sketch) => {
    const labels = blockedKeys(sketch).map((key) => sketch.labels[key]);
    return toy ? `${toy.title}: ${labels.sort().join(" ")}` : "";
  });
}

/** @param {Packing} puzzle */
export function blockersNote(puzzle) {
  const { sketch } = puzzle;
  const { pieces, target } = totals(sketch);
  const spare = target[0] - pieces[1];
  let advice = "That is all of them.";
  if (spare) advice = spare > 0 ? `Add ${plural(spare, "more blocker")}.` : `Take ${-spare} off.`;
  const words = `Tap a cell to put a blocker on it, or take it off. ${advice}`;
  const keys = blockedKeys(sketch);
  return [
    el("p.note", { role: "status" }, words),
    button("Take them all off", () => block(puzzle, { keys }), { disabled: !keys.length }),
  ];
}

/** @param {PackingSketch} sketch */
function blockedKeys({ labels, cells }) {
  return Object.keys(labels).filter((key) => !cells[key]);
}
