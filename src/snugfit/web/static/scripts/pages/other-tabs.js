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
  markOpenDocument(app);
  moveAddressToCopies(app);
  // A save reads before it writes, so it cannot finish once the page has gone.
  addEventListener("beforeunload", (event) => {
    if (!documents.isAllSaved) event.preventDefault();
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

/** @param {App} app Whose open document no other tab may then delete. */
function markOpenDocument({ documents }) {
  watch(
    () => documents.open?.id,
    (id, _, onLeaving) => {
      const left = new Promise((resolve) => onLeaving(() => resolve(null)));
      if (id) void whileUsing(id, () => left);
    },
    { immediate: true },
  );
}

/** @param {App} app Whose address then leads to the copy after a reload. */
function moveAddressToCopies({ documents }) {
  watch(
    () => ({ key: documents.open?.inTab.key, id: documents.open?.id }),
    (now, before) => {
      const isCopied = now.key === before.key && now.id !== before.id;
      if (now.id && isCopied && addressedId() === before.id) {
        history.replaceState(null, "", addressOf(now.id));
      }
    },
  );
}
