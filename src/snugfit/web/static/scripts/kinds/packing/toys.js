// Toys whose puzzle changes from day to day, or from throw to throw.
import { version } from "../../document/documents.js";
import { edit, rewrite } from "../../document/history.js";
import { button, el, field, labelled, plural } from "../../dom.js";
import { totals, withCells, withTarget } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */

export function datePicker() {
  const { toy } = version();
  if (toy?.asks !== "date") return null;
  // A year that is still being typed is no date.
  const choose = (/** @type {string} */ date) =>
    /^[1-9]\d{3}-/.test(date) && rewrite(`${toy.name}:${date}`);
  return labelled("Date", field("Date", toy.date ?? "", choose, { type: "date" }));
}

/**
 * Put blockers on labelled cells, or take them off.
 * @param {{ id?: string, keys: string[] }} stroke
 */
export function block({ id, keys }) {
  const { toy } = version();
  edit(
    (/** @type {Sketch} */ sketch) => {
      const labelledKeys = keys.filter((key) => sketch.labels[key]);
      return withTarget(
        sketch,
        withCells(sketch.cells, labelledKeys, sketch.cells[keys[0]] ? null : "#"),
      );
    },
    id,
    (sketch) => (toy ? `${toy.title}: ${blockedLabels(sketch).join(" ")}` : ""),
  );
}

/** @param {Sketch} sketch */
export function blockersNote(sketch) {
  const { pieces, target } = totals(sketch);
  const spare = target[0] - pieces[1];
  const advice =
    spare > 0
      ? `Add ${plural(spare, "more blocker")}.`
      : spare < 0
        ? `Take ${-spare} off.`
        : "That is all of them.";
  const words = `Tap a cell to put a blocker on it, or take it off. ${advice}`;
  const keys = blockedKeys(sketch);
  return [
    el("p.note", { role: "status" }, words),
    button("Take them all off", () => block({ keys }), { disabled: !keys.length }),
  ];
}

/** @param {Sketch} sketch */
function blockedKeys({ labels, cells }) {
  return Object.keys(labels).filter((key) => !cells[key]);
}

/** @param {Sketch} sketch */
function blockedLabels(sketch) {
  return blockedKeys(sketch)
    .map((key) => sketch.labels[key])
    .sort();
}
