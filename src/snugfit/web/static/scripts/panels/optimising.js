// The most pieces that fit, and the smallest rectangle or box that they fill.
import { button, el, section } from "../dom.js";
import { answerFor, withOptions } from "./options.js";
import { outcome } from "./progress.js";

/** @param {Puzzle} puzzle */
export function optimising(puzzle) {
  const asking = (/** @type {string} */ label, /** @type {string} */ question, more = {}) =>
    button(label, () => puzzle.askAndShow("best", withOptions(puzzle, question, more)));
  const task = answerFor(puzzle, "best");
  const { puzzle: text, shown = [] } = task?.result ?? {};
  const canShow = shown.length > 0 && puzzle.problem.shown?.what !== "best";
  return section(
    "Most and smallest",
    el(
      ".pairs",
      asking("Most that fit", "most"),
      asking("Most cells covered", "most", { cells: true }),
      asking("Smallest rectangle", "smallest"),
      asking("Smallest box", "smallest", { solid: true }),
    ),
    outcome(
      puzzle,
      task,
      "Searching; Cancel gives the best so far",
      canShow && button("Show it", () => puzzle.showAnswer("best")),
      text && button("Open it as a puzzle", () => puzzle.app.open(text)),
    ),
  );
}
