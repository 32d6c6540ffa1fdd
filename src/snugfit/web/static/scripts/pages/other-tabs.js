// How the page behaves when the same puzzles are open in other tabs.
import { watch } from "vue";
import { addressedId, addressOf } from "../app.js";
import { button, el } from "../dom.js";
import { otherTabs, whileUsing } from "../tabs.js";

const NEWS = {
  behind:
    "This puzzle was changed in another tab. Reload to see that, or go on here to make a copy.",
  copied: "This puzzle was changed in another tab, so your work here is saved as a copy.",
};

/** @param {App} app */
export function keepUpWithOtherTabs(app) {
  const { documents } = app;
  otherTabs.addEventListener("message", (event) => {
    if (!documents.open) void app.refreshSaved();
    // Saving finds out how the two now differ.
    else if (documents.open.id === event.data) documents.changed(documents.open);
  });
  watch(
    () => documents.open?.id,
    (id, before, onLeaving) => {
      if (!id) return;
      // No other tab deletes a document while it is in use here.
      const left = new Promise((resolve) => onLeaving(() => resolve(null)));
      void whileUsing(id, () => left);
      // The address follows a document that has become a copy, so that a reload opens the copy.
      const isCopied = documents.open?.inTab.news === "copied" && addressedId() === before;
      if (isCopied) history.replaceState(null, "", addressOf(id));
    },
    { immediate: true },
  );
  // A save reads before it writes, so it cannot finish once the page has gone.
  addEventListener("beforeunload", (event) => {
    if (!documents.isAllSaved || document.querySelector(".unsaved")) event.preventDefault();
  });
}

/** @param {Puzzle} puzzle */
export function newsOfOtherTabs(puzzle) {
  const { inTab } = puzzle.document;
  if (!inTab.news) return null;
  const dismiss = () => {
    inTab.news = undefined;
    puzzle.changed();
  };
  const close = button("✕", dismiss, { "aria-label": "Dismiss the news" });
  return el("p.news", NEWS[inTab.news], inTab.news === "copied" && close);
}
