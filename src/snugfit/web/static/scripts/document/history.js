// Changing the open problem, and taking changes back.
import { changed, current, problem, problemOf, version, versionsIn } from "./documents.js";
import { newStamp } from "./stamps.js";

/** @typedef {import("./documents.js").Version} Version */

// Every version is saved again with each change, so a large puzzle keeps fewer.
const [FEWEST_KEPT, MOST_KEPT, CHARACTERS_KEPT] = [12, 300, 1_500_000];

/**
 * Change the puzzle. Its old title, grade or date would no longer be true, nor its marks.
 * @param {(sketch: any) => any} change
 * @param {string} [stroke] A drag is one change: each call starts again from before it.
 * @param {(sketch: any) => string} [titleOf]
 */
export function edit(change, stroke, titleOf = () => "") {
  commit(stroke, (before) => {
    const sketch = change(before.sketch);
    if (JSON.stringify(sketch) === JSON.stringify(before.sketch)) return before;
    const title = before.isNamed ? before.title : titleOf(sketch);
    const toy = before.toy && { ...before.toy, date: undefined };
    const unsourced = { source: null, link: undefined, stamp: newStamp() };
    return { ...before, ...unsourced, sketch, title, toy, work: {} };
  });
}

/**
 * Change the player's work.
 * @param {(work: any) => any} change
 * @param {string} [stroke]
 */
export function play(change, stroke) {
  commit(stroke, (before) => ({ ...before, work: change(before.work) }));
}

/** @param {string} title */
export function rename(title) {
  commit(undefined, (before) => ({ ...before, title, isNamed: Boolean(title), link: undefined }));
}

/**
 * Put other text in the place of the open problem. It throws if that is no puzzle.
 * @param {string} text
 */
export async function rewrite(text) {
  const [document, rewritten] = [current(), problem()];
  const { versions, warnings } = await versionsIn(text);
  if (!document || document !== current() || rewritten !== problem()) return;
  const isSameFile = versions.length === document.problems.length;
  const own = versions[isSameFile ? document.chosen : 0];
  if (!isSameFile) document.problems.push(...versions.slice(1).map(problemOf));
  document.warnings = warnings;
  commit(undefined, () => own);
}

/** @param {-1 | 1} direction Back to undo, and forward to redo. */
export function canTravel(direction) {
  return Boolean(problem().history[problem().at + direction]);
}

/** @param {-1 | 1} direction */
export function travel(direction) {
  if (!canTravel(direction)) return;
  problem().at += direction;
  changed();
}

/**
 * @param {string | undefined} stroke
 * @param {(before: Version) => Version} next
 */
function commit(stroke, next) {
  const open = problem();
  const start = stroke && version().stroke === stroke ? open.at - 1 : open.at;
  const before = open.history[start];
  const after = next(before);
  if (after === before && start === open.at) return;
  const size = JSON.stringify([after.sketch, after.work]).length;
  const room = Math.min(MOST_KEPT, Math.max(FEWEST_KEPT, Math.floor(CHARACTERS_KEPT / size)));
  const added = after === before ? [] : [{ ...after, stroke }];
  open.history = [...open.history.slice(0, start + 1), ...added].slice(-room);
  open.at = open.history.length - 1;
  open.lastChange = newStamp();
  changed();
}
