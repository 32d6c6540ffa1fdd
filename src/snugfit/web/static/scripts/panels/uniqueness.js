// A setter's check, on the board that is being drawn.
import { keysOf } from "../board/grid.js";
import { button, row } from "../dom.js";
import { dock } from "./dock.js";
import { outcome, reworded } from "./progress.js";

/**
 * Where two solutions differ, or the clues that conflict.
 * @param {Puzzle} puzzle
 */
export function doubtsOnBoard(puzzle) {
  return keysOf(puzzle.taskFor("unique")?.result?.marked);
}

/** @param {Puzzle} puzzle */
export function uniquenessPanel(puzzle) {
  const task = puzzle.taskFor("unique");
  const isMultiple = task?.result?.status === "multiple";
  const worded = reworded(task, ({ lines }) =>
    isMultiple ? ["Not unique: two solutions differ at the rings."] : lines,
  );
  const ask = button("Is it unique?", () => puzzle.ask("unique", { question: "unique" }));
  const show = button(isMultiple ? "Show both" : "Show it", () => puzzle.showAnswer("unique"));
  const hasSolution = Boolean(task?.result?.shown?.length);
  const answer = outcome(puzzle, worded, "Looking for a second solution", hasSolution && show);
  return dock(puzzle, "Check", "unique", row(ask), answer);
}
