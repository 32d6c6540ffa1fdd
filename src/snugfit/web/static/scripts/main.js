// The page: which document is open follows the address, so that reload and Back work.
import { createApp, watchEffect } from "vue";
import { current, fromContent, fromUnreadable, show, version } from "./document/documents.js";
import { travel } from "./document/history.js";
import { trouble } from "./document/saving.js";
import { el } from "./dom.js";
import { messageOf } from "./errors.js";
import { assistKeyboard } from "./keyboard.js";
import { complaint, goTo, openContent, refreshShelf, showAddressed } from "./pages/opening.js";
import { keepUpWithOtherTabs, newsOfOtherTabs } from "./pages/other-tabs.js";
import { startPage } from "./pages/start.js";
import { keepUp, workbench } from "./pages/workbench.js";
import { isOffline, loadKit } from "./server.js";

const RELEASED_KEY = "snugfit-text"; // under which an earlier page kept each tab's text

function page() {
  const away =
    "The server is not answering. Your work is safe here; start it again with snugfit serve.";
  const alerts = [isOffline.value && away, trouble.value, current() && complaint.value];
  return [
    el(
      ".banners",
      { role: "alert" },
      alerts.filter(Boolean).map((text) => el("p", text)),
      newsOfOtherTabs(),
    ),
    current() ? workbench() : startPage(),
  ];
}

async function followAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const linked = fragment.get("puzzle") ?? new URLSearchParams(location.search).get("puzzle");
  if (linked !== null) {
    history.replaceState(null, "", "/");
    show(null);
    await openContent(linked, undefined, true);
    if (current()) return;
  }
  await showAddressed();
  await refreshShelf();
}

async function takeOverReleasedText() {
  const text = sessionStorage.getItem(RELEASED_KEY);
  if (!text) return;
  const id = await fromContent(text).catch((error) => fromUnreadable(text, messageOf(error)));
  sessionStorage.removeItem(RELEASED_KEY);
  if (!location.search && !location.hash) await goTo(id, true);
}

/** @param {Event} event */
function isTyping({ target }) {
  return (
    target instanceof Element &&
    target.matches("textarea, input:not([type=checkbox], [type=range])")
  );
}

function listen() {
  addEventListener("popstate", followAddress);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file && isTyping(event)) return;
    event.preventDefault();
    void openContent(file ?? event.dataTransfer?.getData("text") ?? "", file?.name);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) void openContent(text);
  });
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (!current() || isTyping(event) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? 1 : -1);
  });
}

await loadKit();
keepUpWithOtherTabs();
await takeOverReleasedText();
await followAddress();
listen();
assistKeyboard();
createApp({ render: page }).mount("#page");
watchEffect(keepUp);
watchEffect(
  () =>
    (document.title = current() && version().title ? `${version().title} · snugfit` : "snugfit"),
);
