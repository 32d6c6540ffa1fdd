// Saving documents, so that no tab writes over the work of another.
import { newId } from "../ids.js";
import { tellOtherTabs } from "../tabs.js";
import { keep, revisionOf } from "./storage.js";

/** @param {PuzzleDocument} document */
export async function write(document) {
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
 * @param {PuzzleDocument} document
 * @param {string | undefined} storedRevision
 */
function recordsFor({ inTab, ...stored }, storedRevision) {
  const revision = revisionOf(stored);
  if (storedRevision === inTab.revision || storedRevision === revision) return recordsOf(stored);
  if (!holdsOwnWork(inTab, revision)) return undefined;
  return recordsOf({ ...stored, id: newId(), isCopy: true });
}

/**
 * The first save of a document is only its opening, which is no work.
 * @param {InTab} inTab
 * @param {string | undefined} revision The document's, now.
 */
function holdsOwnWork(inTab, revision) {
  return inTab.hasOwnWork || (inTab.revision !== undefined && revision !== inTab.revision);
}

/** @param {Stored} document */
function recordsOf(document) {
  const { id, isCopy, problems, chosen } = document;
  const { history, at } = problems[chosen];
  const { title, kind, link } = history[at];
  const fresh = history.length === 1 && !isCopy ? (link ?? "") : "";
  const revision = revisionOf(document);
  return { document, summary: { id, title, kind, updated: Date.now(), fresh, isCopy, revision } };
}
