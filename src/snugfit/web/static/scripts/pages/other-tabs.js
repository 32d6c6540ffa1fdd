// How the page behaves when the same puzzles are open in other tabs.
import { watch } from "vue";
import { changed, current, isAllSaved } from "../document/documents.js";
import { button, el } from "../dom.js";
import { listenToOtherTabs, whileUsing } from "../tabs.js";
import { addressedId, addressOf, refreshShelf } from "./opening.js";

const NEWS = {
  behind:
    "This puzzle was changed in another tab. Reload to see that, or go on here to make a copy.",
  copied: "This puzzle was changed in another tab, so your work here is saved as a copy.",
};

export function keepUpWithOtherTabs() {
  listenToOtherTabs((id) => {
    if (!current()) void refreshShelf();
    else if (current()?.id === id) changed(); // Saving finds out how the two now differ.
  });
  markOpenDocument();
  moveAddressToCopies();
  // A save reads before it writes, so it cannot finish once the page has gone.
  addEventListener("beforeunload", (event) => {
    if (!isAllSaved()) event.preventDefault();
  });
}

export function newsOfOtherTabs() {
  const inTab = current()?.inTab;
  if (!inTab?.news) return null;
  const dismiss = () => {
    inTab.news = undefined;
    changed();
  };
  const canDismiss = inTab.news === "copied";
  return el(
    "p.news",
    NEWS[inTab.news],
    canDismiss && button("✕", dismiss, { "aria-label": "Dismiss the news" }),
  );
}

/** So that no other tab deletes it. */
function markOpenDocument() {
  watch(
    () => current()?.id,
    (id, _, onLeaving) => {
      const left = new Promise((resolve) => onLeaving(() => resolve(null)));
      if (id) void whileUsing(id, () => left);
    },
    { immediate: true },
  );
}

/** So that a reload opens the copy. */
function moveAddressToCopies() {
  watch(
    () => ({ key: current()?.inTab.key, id: current()?.id }),
    (now, before) => {
      const isCopied = now.key === before.key && now.id !== before.id;
      if (now.id && isCopied && addressedId() === before.id) {
        history.replaceState(null, "", addressOf(now.id));
      }
    },
  );
}
