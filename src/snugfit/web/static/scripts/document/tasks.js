// Questions about the open problem. They are part of its document, so they outlast a reload.
import { follow } from "../server.js";
import { changed, current, problem, redraw, version } from "./documents.js";
import { newStamp } from "./stamps.js";

/** @typedef {import("./documents.js").Version} Version */
/** @typedef {import("./documents.js").Document} Document */

/**
 * @typedef {import("../server.js").Job & { about: Version, request: Record<string, any>,
 *   stamp?: string }} Task
 */

/** @type {WeakSet<Task>} */
const followed = new WeakSet();

/**
 * @param {string} purpose Another task for the same purpose is cancelled.
 * @param {Record<string, any>} request All but the puzzle.
 */
export function ask(purpose, request) {
  drop(purpose);
  const task = { about: version(), request, stamp: newStamp() };
  problem().tasks[purpose] = task;
  changed();
  return see(task, /** @type {Document} */ (current()));
}

/** @param {string} purpose */
export function drop(purpose) {
  const { tasks } = problem();
  if (tasks[purpose]) tasks[purpose].isCancelled = true;
  delete tasks[purpose];
}

/** @param {import("../server.js").Job} job */
export function cancel(job) {
  job.isCancelled = true;
  changed();
  redraw();
}

/**
 * The task for a purpose, unless the puzzle has changed since, or any work that it was about.
 * @param {string} purpose
 * @returns {Task | undefined}
 */
export function taskFor(purpose) {
  const task = problem().tasks[purpose];
  const isFresh = task?.about.stamp === version().stamp;
  return isFresh && (!task.request.work || task.request.work === version().work) ? task : undefined;
}

/** Searches that still run for an earlier version of the puzzle, which undoing would bring back. */
export function staleSearches() {
  return Object.values(problem().tasks).filter(
    (task) => task.progress && !task.result && task.about.stamp !== version().stamp,
  );
}

/** Go on with the open document's tasks. */
export function resume() {
  const document = current();
  for (const each of document?.problems ?? []) {
    for (const task of Object.values(each.tasks)) {
      if (!task.result && !followed.has(task)) void see(task, /** @type {Document} */ (document));
    }
  }
}

/**
 * A file's own text holds more than a sketch does, so it is used for as long as it is true.
 * @param {Version} about
 */
export function puzzleOf({ source, kind, sketch, title, isNamed }) {
  if (!source) return { kind, sketch, title };
  return { text: source.file.text, problem: source.problem, ...(isNamed && { title }) };
}

/**
 * @param {Task} task
 * @param {Document} document
 */
function see(task, document) {
  followed.add(task);
  return follow(
    task,
    () => ({ ...task.request, puzzle: puzzleOf(task.about), start: task.best?.puzzle }),
    (isWorthKeeping) => (isWorthKeeping ? changed(document) : redraw()),
  );
}
