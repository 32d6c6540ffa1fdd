// Help for a player: whether it can be finished, a hint, and what is wrong.
import { version } from "../document/documents.js";
import { play } from "../document/history.js";
import { ask, taskFor } from "../document/tasks.js";
import { keyOf } from "../board/grid.js";
import { button, el } from "../dom.js";
import { dock } from "./dock.js";
import { outcome, sentence } from "./progress.js";

/**
 * @typedef {object} Advice
 * @property {Set<string>} ringed
 * @property {Set<string>} tinted
 * @property {import("../server.js").Result} [hint] If one was found.
 */

/** @returns {Advice} */
export function adviceOnBoard() {
  const result = taskFor("advice")?.result;
  const hint = result?.status === "found" ? result : undefined;
  const marked = hint?.marks
    ? hint.marks.map((/** @type {any} */ mark) => mark.cell)
    : result?.marked;
  return { ringed: keysOf(marked), tinted: keysOf(hint?.look), hint };
}

/** @param {number[][]} [cells] Spots, or the cells of a pencil puzzle. */
export function keysOf(cells = []) {
  return new Set(cells.map(([x, y, z = 0]) => keyOf([x, y, z])));
}

/** @param {import("../kinds/benches.js").Bench} bench */
export function advicePanel(bench) {
  const { work } = version();
  const asking = (/** @type {string} */ label, /** @type {string} */ question, attributes = {}) =>
    button(label, () => ask("advice", { question, work, label }), attributes);
  const task = taskFor("advice");
  const { ringed, hint } = adviceOnBoard();
  const worded = task?.result && { ...task, result: inWords(task.result, task.request.label) };
  const take = () => play((before) => bench.withHint?.(before, /** @type {any} */ (hint)));
  const takeBack = () => play((before) => bench.without?.(before, ringed));
  const panel = dock(
    "Stuck?",
    "advice",
    el(
      ".row",
      asking("Hint", "hint", { class: "primary" }),
      asking(FINISHABLE, "check"),
      asking("Show my mistake", "check"),
    ),
    outcome(
      worded ?? task,
      "Thinking",
      hint
        ? button("Take the hint", take)
        : ringed.size > 0 && button("Take back what is ringed", takeBack),
    ),
  );
  const clear = () => play(() => ({}));
  return [
    panel,
    Object.keys(work).length > 0 && button("Start again", clear, { class: "wide", key: "again" }),
  ];
}

export function solvedBanner() {
  const isSolved = taskFor("solved")?.result?.status === "solved";
  return el(".solved", { role: "status" }, isSolved && el("strong", "Solved! Every rule holds."));
}

const FINISHABLE = "Can it still be finished?";

/**
 * @param {import("../server.js").Result} result
 * @param {string} label Of the button that asked.
 */
function inWords(result, label) {
  if (result.status === "completable") {
    const words =
      label === FINISHABLE ? "Yes, it can still be finished." : "There is no mistake so far.";
    return { ...result, lines: [words] };
  }
  if (result.status !== "invalid") return result;
  const faults = result.violations.map((/** @type {any} */ fault) => sentence(fault.message));
  return {
    ...result,
    lines: [
      label === FINISHABLE ? "No, not from here." : "It cannot be finished as it stands.",
      ...faults,
    ],
  };
}
