// Saving documents, so that no tab writes over the work of another.
import { ref } from "vue";
import { tellOtherTabs } from "../tabs.js";
import { revisionOf } from "./revisions.js";
import { newStamp } from "./stamps.js";
import { keep, remove } from "./storage.js";

/** @typedef {import("./documents.js").Document} Document */
/** @typedef {import("./storage.js").Stored} Stored */

/** Why the last write failed, if it did. */
export const trouble = ref("");

/** @type {Set<Document>} */
const waiting = new Set();
let isWriting = false;

/**
 * Writes start at once, and those that pile up meanwhile are made as one.
 * @param {Document} document
 * @param {() => void} onNews Called when a document has fallen behind, or become a copy.
 */
export async function save(document, onNews) {
  waiting.add(document);
  if (isWriting) return;
  isWriting = true;
  for (const next of waiting) {
    waiting.delete(next);
    const [id, news] = [next.id, next.inTab.news];
    try {
      await write(next);
      trouble.value = "";
    } catch (error) {
      trouble.value = `This browser is not keeping your work (${error}). Download it to be safe.`;
    }
    if (next.id !== id || next.inTab.news !== news) onNews();
  }
  isWriting = false;
}

/** @param {string} id */
export async function discard(id) {
  for (const document of waiting) if (document.id === id) waiting.delete(document);
  await remove(id);
  tellOtherTabs(id);
}

/** @param {Document} document */
async function write(document) {
  const { id, inTab } = document;
  const summary = await keep(id, (storedRevision) => recordsFor(document, storedRevision));
  if (!summary) {
    inTab.news = "behind";
    return;
  }
  if (summary.id !== id) {
    Object.assign(document, { id: summary.id, isCopy: true });
    inTab.news = "copied";
  } else if (inTab.news === "behind") {
    inTab.news = undefined;
  }
  if (summary.id !== id || summary.revision !== inTab.revision) tellOtherTabs(summary.id);
  inTab.hasOwnWork = holdsOwnWork(inTab, summary.revision);
  inTab.revision = summary.revision;
}

/**
 * If another tab has changed what is stored, this tab's work goes beside it, as a copy.
 * @param {Document} document
 * @param {string | undefined} storedRevision
 */
function recordsFor({ inTab, ...stored }, storedRevision) {
  const revision = revisionOf(stored);
  if (storedRevision === inTab.revision || storedRevision === revision) return recordsOf(stored);
  if (!holdsOwnWork(inTab, revision)) return undefined;
  return recordsOf({ ...stored, id: newStamp(), isCopy: true });
}

/**
 * The first save of a document is only its opening, which is no work.
 * @param {Document["inTab"]} inTab
 * @param {string | undefined} revision The document's, now.
 */
function holdsOwnWork(inTab, revision) {
  return inTab.hasOwnWork || (inTab.revision !== undefined && revision !== inTab.revision);
}

/**
 * @param {Stored} document
 * @returns {import("./storage.js").Records}
 */
function recordsOf(document) {
  const { id, isCopy, problems, chosen } = document;
  const { history, at } = problems[chosen];
  const { title, kind, link } = history[at];
  const fresh = history.length === 1 && !isCopy ? (link ?? "") : "";
  const revision = revisionOf(document);
  return { document, summary: { id, title, kind, updated: Date.now(), fresh, isCopy, revision } };
}
