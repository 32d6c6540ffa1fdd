// The page: which document is open follows the address, so that reload and Back work.
import { createApp, watchEffect } from "vue";
import { addressOf, App } from "./app.js";
import { el } from "./dom.js";
import { assistKeyboard } from "./keyboard.js";
import { editorOf } from "./kinds/editors.js";
import { linkedPuzzle, readLinked } from "./links.js";
import { keepUpWithOtherTabs, newsOfOtherTabs } from "./pages/other-tabs.js";
import { askRoutineQuestions, puzzlePage } from "./pages/puzzle.js";
import { startPage } from "./pages/start.js";
import { messageOf } from "./server.js";

const RELEASED_KEY = "snugfit-text"; // under which an earlier page kept each tab's text

/** @param {App} app */
function page(app) {
  const { server, documents, puzzle, opening } = app;
  const delay = server.backend.delay.value;
  const alerts = [
    delay?.fraction === undefined && delay?.words,
    documents.error.value,
    puzzle && opening.error,
  ];
  const banners = alerts.map((text) => text && el("p", text));
  return [
    el(".banners", { role: "alert" }, banners.filter(Boolean), puzzle && newsOfOtherTabs(puzzle)),
    delay?.fraction !== undefined &&
      el("label.loading", delay.words, el("progress", { value: delay.fraction })),
    puzzle ? puzzlePage(puzzle) : startPage(app),
  ];
}

/** @param {App} app */
async function followAddress(app) {
  app.opening.error = "";
  const linked = linkedPuzzle();
  if (linked) {
    app.documents.show(null);
    await app.goToRead(readLinked(app, linked), true);
    if (app.puzzle) return;
    history.replaceState(null, "", addressOf(null));
  }
  await app.showAddressed();
  await app.refreshSaved();
}

/** @param {App} app */
async function takeOverReleasedText(app) {
  const text = sessionStorage.getItem(RELEASED_KEY);
  if (!text) return;
  const id = await app.documents
    .fromContent(text)
    .catch((error) => app.documents.fromUnreadable(text, messageOf(error)));
  sessionStorage.removeItem(RELEASED_KEY);
  if (!location.search && !location.hash) await app.goTo(id, true);
}

/** @param {Event} event */
function isTyping({ target }) {
  const boxes = "textarea, input:not([type=checkbox], [type=range])";
  return target instanceof Element && target.matches(boxes);
}

/** @param {App} app */
function listen(app) {
  addEventListener("popstate", () => followAddress(app));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file && isTyping(event)) return;
    event.preventDefault();
    void app.open(file ?? event.dataTransfer?.getData("text") ?? "", file?.name);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) void app.open(text);
  });
  addEventListener("keydown", (event) => {
    const { puzzle } = app;
    if (!puzzle || isTyping(event) || event.defaultPrevented) return;
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) {
      editorOf(puzzle.version.kind).onKey?.(puzzle, key);
    } else if (key === "z" || key === "y") {
      event.preventDefault();
      puzzle.step(key === "y" || event.shiftKey ? 1 : -1);
    }
  });
}

async function start() {
  const app = new App();
  keepUpWithOtherTabs(app);
  await takeOverReleasedText(app).catch(() => {}); // The browser may block site data.
  // A link may have to wait for the solver, and the page should say so meanwhile.
  const following = followAddress(app);
  if (!linkedPuzzle()) await following;
  listen(app);
  assistKeyboard();
  createApp({ render: () => page(app) }).mount("#page");
  askRoutineQuestions(app);
  watchEffect(() => {
    const title = app.puzzle?.version.title;
    document.title = title ? `${title} · snugfit` : "snugfit";
  });
  await following;
  return app;
}

export default await start(); // Only the browser tests import it.
