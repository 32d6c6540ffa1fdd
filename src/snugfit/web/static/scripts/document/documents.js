// A document is one file or drawing, with all that its owner has done with it.
// Documents are plain objects. Whoever changes one calls `changed`, which saves it and redraws.
import { reactive, ref } from "vue";
import { Refusal } from "../errors.js";
import { kit, read } from "../server.js";
import { hasUnsavedWork, revisionOf } from "./revisions.js";
import { save } from "./saving.js";
import { newStamp } from "./stamps.js";
import { kept, summaries } from "./storage.js";

/**
 * One moment of a problem, to undo to. It is never changed.
 * @typedef {object} Version
 * @property {string | null} kind None if the text could not be read.
 * @property {string} [error]
 * @property {string} title
 * @property {boolean} isNamed Whether the user gave the title, which then outlasts edits.
 * @property {any} sketch
 * @property {any} work The player's.
 * @property {{ file: { text: string }, problem: number } | null} source Until the sketch is edited.
 * @property {string} [link] Until then too: a name or phrase that opens it.
 * @property {Toy} [toy]
 * @property {string} stamp The same for as long as the puzzle is.
 * @property {string} [stroke] The drag that made it.
 */

/** @typedef {{ name: string, title: string, asks: "date" | "blockers", date?: string }} Toy */

/**
 * @typedef {object} Problem
 * @property {Version[]} history
 * @property {number} at
 * @property {string} [lastChange] A stamp that is new whenever the history is.
 * @property {Record<string, import("./tasks.js").Task>} tasks By what each is for.
 * @property {{ assemble?: boolean, turns?: boolean, hardest?: boolean, symmetric?: boolean,
 *   keep?: boolean }} options
 * @property {object} [brief] What has been chosen for a design.
 * @property {{ what: string, number: number } | null} shown The answer that is on the board.
 */

/**
 * @typedef {object} Document
 * @property {string} id It changes if the document is saved as a copy.
 * @property {Problem[]} problems
 * @property {number} chosen
 * @property {"play" | "build" | "answers"} mode
 * @property {string[]} warnings
 * @property {boolean} [isCopy] Whether it was parted from a document that another tab changed.
 * @property {InTab} inTab
 */

/**
 * What only this tab knows of a document. It is not stored.
 * @typedef {object} InTab
 * @property {string} key For drawing. Unlike the id, it never changes.
 * @property {string} [revision] As this tab last read or saved it.
 * @property {boolean} [hasOwnWork] Whether this tab has saved any work in it.
 * @property {"behind" | "copied"} [news] What came of another tab's changing it.
 */

const redraws = ref(0);

/** @type {Set<Document>} So that a job still finds its document after another is opened. */
const loaded = new Set();

/** @type {Document | null} */
let open = null;

/** @type {(() => unknown)[]} */
const resets = [];

/**
 * State such as the chosen tool, which is not kept, and starts afresh with each document.
 * @template {object} T
 * @param {T} initial
 */
export function transient(initial) {
  const state = reactive({ ...initial });
  resets.push(() => Object.assign(state, initial));
  return state;
}

export function current() {
  void redraws.value; // Whatever draws a document is drawn again when one changes.
  return open;
}

export function problem() {
  const document = /** @type {Document} */ (current());
  return document.problems[document.chosen];
}

export function version() {
  return problem().history[problem().at];
}

/**
 * Put an answer on the board.
 * @param {string} what
 * @param {number} number
 */
export function showAnswer(what, number) {
  problem().shown = { what, number };
  changed();
}

export function redraw() {
  redraws.value++;
}

/** @param {Document | null} [document] */
export function changed(document = open) {
  if (!document || !loaded.has(document)) return;
  void save(document, redraw);
  redraw();
}

export function isAllSaved() {
  return ![...loaded].some(hasUnsavedWork);
}

/**
 * A document with the latest work in it, which may be another tab's.
 * @param {string} id
 */
export async function load(id) {
  const before = loadedAs(id);
  if (before && hasUnsavedWork(before)) return before;
  const stored = await kept(id);
  const revision = stored && revisionOf(stored);
  const own = loadedAs(id); // A job may have changed it meanwhile.
  if (own && (hasUnsavedWork(own) || own.inTab.revision === revision)) return own;
  forget(id);
  if (!stored) return null;
  const document = { ...stored, inTab: { key: newStamp(), revision } };
  loaded.add(document);
  return document;
}

/** @param {Document | null} document */
export function show(document) {
  if (document !== open) resets.forEach((reset) => reset());
  open = document;
  redraw();
}

/** @param {string} id */
export function forget(id) {
  const document = loadedAs(id);
  if (!document) return;
  for (const each of document.problems) {
    for (const task of Object.values(each.tasks)) task.isCancelled = true;
  }
  loaded.delete(document);
}

/** @param {string} id */
function loadedAs(id) {
  return [...loaded].find((each) => each.id === id);
}

/**
 * The versions of a file's problems, with its warnings. It throws if there are none.
 * @param {Blob | string} content
 * @param {string} [name]
 * @returns {Promise<{ versions: Version[], warnings: string[] }>}
 */
export async function versionsIn(content, name) {
  const { status, message, text, problems, warnings } = await read(content, name);
  if (status === "error") throw new Refusal(message);
  const words = typeof content === "string" ? content.trim() : "";
  const link = words && !words.includes("\n") && words.length < 2000 ? words : undefined;
  const file = { text };
  const versions = problems.map((/** @type {any} */ each, /** @type {number} */ problem) => ({
    ...blank(null),
    ...each,
    source: { file, problem },
    link,
    toy: toyNamed(words.toLowerCase()),
  }));
  return { versions, warnings };
}

/**
 * @param {Blob | string} content
 * @param {string} [name]
 * @returns {Promise<string>} The id of its document.
 */
export async function fromContent(content, name) {
  const { versions, warnings } = await versionsIn(content, name);
  const { link, title } = versions[0];
  const untouched = (await summaries()).find((each) => each.fresh === link && each.title === title);
  if (untouched) return untouched.id;
  versions.forEach((each, index) => {
    if (name) each.title ||= versions.length > 1 ? `${name}, problem ${index + 1}` : name;
  });
  return create(versions, "play", warnings);
}

/**
 * @param {string} kind
 * @param {any} [sketch]
 */
export function fromBlank(kind, sketch = kit.kinds[kind].blank) {
  return create([{ ...blank(kind), sketch }], "build", []);
}

/**
 * Text that is no puzzle yet is still someone's work.
 * @param {string} text
 * @param {string} error
 */
export function fromUnreadable(text, error) {
  return create([{ ...blank(null), error, source: { file: { text }, problem: 0 } }], "build", []);
}

/**
 * @param {Version} first
 * @returns {Problem}
 */
export function problemOf(first) {
  return { history: [first], at: 0, tasks: {}, options: {}, shown: null };
}

/**
 * @param {Version[]} versions
 * @param {Document["mode"]} mode
 * @param {string[]} warnings
 */
function create(versions, mode, warnings) {
  const chosen = Math.max(
    0,
    versions.findIndex((each) => each.kind),
  );
  const problems = versions.map(problemOf);
  const document = { id: newStamp(), problems, chosen, mode, warnings, inTab: { key: newStamp() } };
  loaded.add(document);
  changed(document);
  return document.id;
}

/**
 * @param {string | null} kind
 * @returns {Version}
 */
function blank(kind) {
  return {
    kind,
    title: "",
    isNamed: false,
    sketch: null,
    work: {},
    source: null,
    stamp: newStamp(),
  };
}

/**
 * @param {string} words Such as "calendar:2026-05-01".
 * @returns {Toy | undefined}
 */
function toyNamed(words) {
  const [name, date] = words.split(":");
  const exhibit = kit.gallery.find((/** @type {Toy} */ each) => each.name === name && each.asks);
  if (!exhibit) return undefined;
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are written as ISO's are.
  const full = /^\d\d-\d\d$/.test(date) ? today.slice(0, 5) + date : (date ?? today);
  return { name, title: exhibit.title, asks: exhibit.asks, date: full };
}
