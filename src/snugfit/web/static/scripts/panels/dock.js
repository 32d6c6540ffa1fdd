// A panel whose answer is about the board. On a phone it stays at the foot of the window.
import { changed } from "../document/documents.js";
import { drop, taskFor } from "../document/tasks.js";
import { button, el } from "../dom.js";

/**
 * @param {string} title
 * @param {string} purpose Of the task whose answer it shows.
 * @param {...import("../dom.js").Child} contents
 */
export function dock(title, purpose, ...contents) {
  const close = () => {
    drop(purpose);
    changed();
  };
  const onClick = () => document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  return el(
    "section.dock",
    { key: title, "aria-label": title, onClick },
    el("h2", title),
    ...contents,
    taskFor(purpose)?.result && button("✕", close, { class: "quiet", "aria-label": "Close" }),
  );
}
