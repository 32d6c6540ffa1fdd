// A puzzle solved step by step, as a person would.
import { showAnswer } from "../document/documents.js";
import { ask, taskFor } from "../document/tasks.js";
import { button, el } from "../dom.js";
import { moveFocus } from "../keyboard.js";
import { outcome, progress } from "./progress.js";
import { download } from "./sharing.js";

export function explaining() {
  const task = taskFor("explain");
  const start = () => {
    showAnswer("explain", 1);
    void ask("explain", { question: "explain" });
  };
  const steps = task?.result?.steps ?? [];
  if (task && !task.result) return progress(task, "Explaining");
  if (!task?.result || !steps.length)
    return [button("Explain and grade", start), outcome(task, "")];
  const begin = () => {
    showAnswer("explain", 1);
    scrollTo(0, 0); // On a phone the board is far above this button.
    void moveFocus(".step .pager button:last-child");
  };
  const isStopped = task.result.status === "stopped";
  return [
    outcome(
      { result: { ...task.result, lines: task.result.lines.slice(isStopped ? -1 : -2) } },
      "",
    ),
    button("Go through the steps", begin),
    isStopped
      ? button("Try again", start)
      : button("Download as a PDF", () => download("pdf", "explanation")),
  ];
}

/**
 * For below the board, with the buttons first, so that longer words never move them.
 * @param {{ rule: string, message: string }[]} steps
 * @param {number} number
 */
export function stepInWords(steps, number) {
  const { rule, message } = steps[number - 1];
  return el(
    ".step",
    el(
      ".pager",
      button("‹ Back", () => showAnswer("explain", number - 1), { disabled: number === 1 }),
      el("strong", `Step ${number} of ${steps.length}`),
      button("Next step ›", () => showAnswer("explain", number + 1), {
        disabled: number === steps.length,
      }),
    ),
    el("p", { role: "status" }, message, " ", el("span.note", `Rule: ${rule}.`)),
  );
}
