// A panel whose answer is about the board. On a phone it stays at the foot of the window.
import { closeButton, el } from "../dom.js";

/**
 * @param {Puzzle} puzzle
 * @param {string} title
 * @param {string} purpose Of the task whose answer it shows.
 * @param {...Child} contents
 */
export function dock(puzzle, title, purpose, ...contents) {
  const onClick = () => document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  return el(
    "section.dock",
    { key: title, "aria-label": title, onClick },
    el("h2", title),
    ...contents,
    puzzle.taskFor(purpose)?.result && closeButton("Close", () => puzzle.drop(purpose)),
  );
}
