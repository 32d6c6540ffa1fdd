// A setter's check, on the board that is being drawn.
import { current, showAnswer } from "../document/documents.js";
import { ask, taskFor } from "../document/tasks.js";
import { button, el } from "../dom.js";
import { keysOf } from "./advice.js";
import { dock } from "./dock.js";
import { outcome } from "./progress.js";

/** Where two solutions differ, or the clues that conflict. */
export function doubtsOnBoard() {
  return keysOf(taskFor("unique")?.result?.marked);
}

export function provingPanel() {
  const task = taskFor("unique");
  const show = () => {
    /** @type {any} */ (current()).mode = "answers";
    showAnswer("unique", 1);
  };
  const result = task?.result;
  const isMultiple = result?.status === "multiple";
  const lines = ["Not unique: two solutions differ at the rings."];
  return dock(
    "Check",
    "unique",
    el(
      ".row",
      button("Is it unique?", () => ask("unique", { question: "unique", options: {} })),
    ),
    outcome(
      isMultiple ? { result: { ...result, lines } } : task,
      "Looking for a second solution",
      Boolean(result?.shown?.length) && button(isMultiple ? "Show both" : "Show it", show),
    ),
  );
}
