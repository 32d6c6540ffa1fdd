// Saving documents, so that no tab writes over the work of another.
import { newId } from "../ids.js";
import { otherTabs } from "../tabs.js";
import { keep, revisionOf } from "./storage.js";

/** @type {(document: PuzzleDocument, time: number) => Promise<void>} */
export async function write(document, time) {
  const { id, inTab } = document;
  const summary = await keep(id, time, (storedRevision) => toStore(document, storedRevision));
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
  if (summary.id !== id || summary.revision !== inTab.revision) otherTabs.postMessage(summary.id);
  inTab.hasOwnWork = holdsOwnWork(inTab, summary.revision);
  inTab.revision = summary.revision;
}

/**
 * If another tab has changed what is stored, this tab's work goes beside it, as a copy.
 * @param {PuzzleDocument} document
 * @param {string | undefined} storedRevision
 */
function toStore({ inTab, ...stored }, storedRevision) {
  const revision = revisionOf(stored);
  if (storedRevision === inTab.revision || storedRevision === revision) return stored;
  if (!holdsOwnWork(inTab, revision)) return undefined;
  return { ...stored, id: newId(), isCopy: true };
}

/**
 * The first save of a document is only its opening, which is no work.
 * @param {InTab} inTab
 * @param {string | undefined} revision The document's, now.
 */
function holdsOwnWork(inTab, revision) {
  return inTab.hasOwnWork || (inTab.revision !== undefined && revision !== inTab.revision);
}
