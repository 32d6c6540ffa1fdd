// A puzzle solved step by step, as a person would.
import { problem, showAnswer } from "../document/documents.js";
import { ask, taskFor } from "../document/tasks.js";
import { button, el } from "../dom.js";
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
  const number = problem().shown?.what === "explain" ? (problem().shown?.number ?? 0) : 0;
  const isStopped = task.result.status === "stopped";
  return [
    outcome(
      { result: { ...task.result, lines: task.result.lines.slice(isStopped ? -1 : -2) } },
      "",
    ),
    el(
      ".pager",
      button("‹ Back", () => showAnswer("explain", number - 1), { disabled: number <= 1 }),
      el("strong", number ? `${number} of ${steps.length}` : ""),
      button("Next step ›", () => showAnswer("explain", number + 1), {
        disabled: number === steps.length,
      }),
    ),
    isStopped
      ? button("Try again", start)
      : button("Download as a PDF", () => download("pdf", "explanation")),
  ];
}
