// What each kind of puzzle does on the page.
import { el } from "../dom.js";
import { version } from "../document/documents.js";
import { hooks } from "./hooks/bench.js";
import { icosoku } from "./icosoku.js";
import { lits } from "./lits/bench.js";
import { packing } from "./packing/bench.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{ stage: Child, panel: Child }} View */

/**
 * @typedef {object} Bench
 * @property {(ringed: Set<string>) => View} [build] Without it, the puzzle is edited as text.
 * @property {(advice: import("../panels/advice.js").Advice) => View} [play]
 * @property {() => string | undefined} [whyUnplayable]
 * @property {boolean} [proves] Whether its setter wants to know, while drawing, if it is unique.
 * @property {boolean} [surveys] Whether it has random and symmetric solutions, counts by pieces and optima.
 * @property {(work: any, hint: import("../server.js").Result) => any} [withHint]
 * @property {(work: any, keys: Set<string>) => any} [without] The work, less what is on these cells.
 * @property {(shown: any, ringed: Set<string>, isAlone?: boolean) => Child} show A solution, or the puzzle.
 * @property {(sketch: any) => Child} [thumbnail] For the gallery.
 * @property {(steps: any[]) => Child} [showStep] The last of these.
 * @property {string} [challenge] What one is, if it can be made from the puzzle.
 */

/** @type {Bench} */
const plainText = {
  show: (shown) => el("pre", shown?.text ?? version().source?.file.text.slice(0, 3000)),
};

/** @type {Record<string, Bench>} */
const BENCHES = { packing, lits, hooks, icosoku };

/** @param {string | null} kind */
export const benchOf = (kind) => BENCHES[kind ?? ""] ?? plainText;
