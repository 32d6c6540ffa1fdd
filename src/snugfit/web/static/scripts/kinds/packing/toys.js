// Toys whose puzzle changes from day to day, or from throw to throw.
import { button, el, field, labelled, plural } from "../../dom.js";
import { totals, withCells, withTarget } from "./sketch.js";

// What is in the box while the board differs from it. A late board must not write over that.
const TYPING = { date: /** @type {string | undefined} */ (undefined) };

/** @param {Packing} puzzle */
export function datePicker(puzzle) {
  const { toy } = puzzle.version;
  if (toy?.asks !== "date") return null;
  const [typing, shown] = [puzzle.state(TYPING), inRealYear(toy.date ?? "")];
  // A year that is still being typed is no date, nor is a day that the month lacks.
  const choose = async (/** @type {string} */ date) => {
    typing.date = date;
    if (!isDate(date)) return;
    await puzzle.rewrite(`${toy.name}:${date}`, true);
    if (typing.date === date) typing.date = undefined;
  };
  const onBlur = (/** @type {Event} */ event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (isDate(box.value)) return;
    box.value = shown;
    typing.date = undefined;
  };
  const words = "That is no date, so the board has not changed. 29 February needs a leap year.";
  return [
    labelled(field("Date", typing.date ?? shown, choose, { type: "date", onBlur })),
    typing.date === "" && el("p.toast", { role: "alert" }, words),
  ];
}

/** @param {string} typed */
const isDate = (typed) => /^[1-9]\d{3}-/.test(typed);

/** @param {string} date If it was given as only 02-29, its year may be a common one. */
function inRealYear(date) {
  if (!date.endsWith("-02-29")) return date;
  let year = parseInt(date);
  while (new Date(year, 1, 29).getMonth() > 1) year++;
  return `${year}-02-29`;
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
