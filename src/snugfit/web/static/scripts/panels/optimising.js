// The most pieces that fit, and the smallest rectangle or box that they fill.
import { problem, showAnswer } from "../document/documents.js";
import { ask, taskFor } from "../document/tasks.js";
import { button, el, section } from "../dom.js";
import { openContent } from "../pages/opening.js";
import { outcome } from "./progress.js";

export function optimising() {
  const asking = (/** @type {string} */ label, /** @type {Record<string, any>} */ request) =>
    button(label, () => {
      void ask("best", request);
      showAnswer("best", 1);
    });
  const task = taskFor("best");
  const [puzzle, shown] = [task?.result?.puzzle, task?.result?.shown];
  return section(
    "Most and smallest",
    el(
      ".pairs",
      asking("Most that fit", { question: "most" }),
      asking("Most cells covered", { question: "most", cells: true }),
      asking("Smallest rectangle", { question: "smallest" }),
      asking("Smallest box", { question: "smallest", solid: true }),
    ),
    outcome(
      task,
      "Searching; Cancel gives the best so far",
      Boolean(shown?.length) &&
        problem().shown?.what !== "best" &&
        button("Show it", () => showAnswer("best", 1)),
      puzzle && button("Open it as a puzzle", () => openContent(puzzle)),
    ),
  );
}
