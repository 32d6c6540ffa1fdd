// A puzzle solved step by step, as a person would.
import { button, el } from "../dom.js";
import { moveFocus } from "../keyboard.js";
import { outcome, progress, reworded } from "./progress.js";
import { download } from "./sharing.js";

/** @param {Puzzle} puzzle */
export function explaining(puzzle) {
  const task = puzzle.taskFor("explain");
  const start = () => puzzle.askAndShow("explain", { question: "explain" });
  const steps = task?.result?.steps ?? [];
  if (task && !task.result) return progress(puzzle, task, "Explaining");
  if (!task?.result || !steps.length)
    return [button("Explain and grade", start), outcome(puzzle, task, "")];
  const begin = () => {
    puzzle.showAnswer("explain");
    scrollTo(0, 0); // On a phone the board is far above this button.
    void moveFocus(".step .pager button:last-child");
  };
  const isStopped = task.result.status === "stopped";
  const summary = reworded(task, ({ lines }) => lines.slice(isStopped ? -1 : -2));
  return [
    outcome(puzzle, summary, ""),
    button("Go through the steps", begin),
    isStopped
      ? button("Try again", start)
      : button("Download as a PDF", () => download(puzzle, "pdf", "explanation")),
  ];
}

/**
 * For below the board, with the buttons first, so that longer words never move them.
 * @param {Puzzle} puzzle
 * @param {Deduction[]} steps
 * @param {number} number
 */
export function stepInWords(puzzle, steps, number) {
  const { rule, message } = steps[number - 1];
  const go = (/** @type {number} */ step) => () => puzzle.showAnswer("explain", number + step);
  return el(
    ".step",
    el(
      ".pager",
      button("‹ Back", go(-1), { disabled: number === 1 }),
      el("strong", `Step ${number} of ${steps.length}`),
      button("Next step ›", go(1), { disabled: number === steps.length }),
    ),
    el("p", { role: "status" }, message, " ", el("span.note", `Rule: ${rule}.`)),
  );
}
