// Help for a player: whether it can be finished, a hint, and what is wrong.
import { keysOf } from "../board/grid.js";
import { button, carefulButton, el, row } from "../dom.js";
import { dock } from "./dock.js";
import { answerFor, withOptions } from "./options.js";
import { outcome, reworded, sentence } from "./progress.js";

const FINISHABLE = "Can it still be finished?";

/** @type {(puzzle: Puzzle) => Advice} */
export function adviceOnBoard(puzzle) {
  const result = answerFor(puzzle, "advice")?.result;
  const hint = result?.status === "found" ? result : undefined;
  const marked = hint?.marks?.map((mark) => mark.cell) ?? result?.marked;
  return { ringed: keysOf(marked), tinted: keysOf(hint?.look), hint };
}

/**
 * @param {Puzzle} puzzle
 * @param {Editor} editor
 */
export function advicePanel(puzzle, editor) {
  const { work } = puzzle.version;
  const asking = (/** @type {string} */ label, /** @type {string} */ question, attributes = {}) => {
    const request = withOptions(puzzle, question, { work, label });
    return button(label, () => puzzle.ask("advice", request), attributes);
  };
  const task = answerFor(puzzle, "advice");
  const { ringed, hint } = adviceOnBoard(puzzle);
  const take = () => puzzle.play((old) => (hint && editor.withHint?.(old, hint)) ?? old);
  const takeBack = () => puzzle.play((old) => editor.without?.(old, ringed) ?? old);
  const panel = dock(
    puzzle,
    "Stuck?",
    "advice",
    row(
      asking("Hint", "hint", { class: "primary" }),
      asking(FINISHABLE, "check"),
      asking("Show my mistake", "check"),
    ),
    outcome(
      puzzle,
      reworded(task, (result) => inWords(result, task?.request.label === FINISHABLE)),
      "Thinking",
    ),
    // Outside the words, which may scroll on a phone.
    hint
      ? button("Take the hint", take)
      : ringed.size > 0 && button("Take back what is ringed", takeBack),
  );
  const clear = carefulButton("Start again", () => puzzle.play(() => ({})), {
    class: "wide",
    key: "again",
    disabled: !Object.keys(work).length,
  });
  return [panel, clear];
}

/** @param {Puzzle} puzzle */
export function solvedBanner(puzzle) {
  const isSolved = puzzle.taskFor("solved")?.result?.status === "solved";
  return el(".solved", { role: "status" }, isSolved && el("strong", "Solved! Every rule holds."));
}

/**
 * @param {Result} result
 * @param {boolean} isYesOrNo Whether the question was if it can be finished.
 */
function inWords({ status, lines, violations = [] }, isYesOrNo) {
  if (status === "completable") {
    return [isYesOrNo ? "Yes, it can still be finished." : "There is no mistake so far."];
  }
  if (status !== "invalid") return lines;
  const verdict = isYesOrNo ? "No, not from here." : "It cannot be finished as it stands.";
  return [verdict, ...violations.map((fault) => sentence(fault.message))];
}
