// Which of a packing's solutions the questions are about, as ticked under Answers.
import { checkbox, note } from "../dom.js";
import { movesOf, possibleMoves } from "../kinds/packing/sketch.js";

/** @param {Puzzle} puzzle */
export const asPacking = (puzzle) =>
  puzzle.version.kind === "packing" ? /** @type {Packing} */ (puzzle) : undefined;

/** @param {Puzzle} puzzle */
export const hasPlayedPieces = (puzzle) => Boolean(puzzle.version.work.pieces?.length);

/**
 * How the pieces are to get in: by the puzzle's rule, unless the ticks say otherwise.
 * @param {Packing} puzzle
 */
function chosenMoves({ problem: { options }, sketch }) {
  if (options.assemble === undefined) return movesOf(sketch);
  const possible = possibleMoves(sketch);
  if (!options.assemble || !possible.includes("slides")) return "none";
  return options.turns && possible.includes("turns") ? "turns" : "slides";
}

/**
 * A question, with those of the ticks that have a meaning for it.
 * @param {Puzzle} puzzle
 * @param {string} question
 * @param {Question} [more]
 * @returns {Question}
 */
export function withOptions(puzzle, question, more = {}) {
  const packing = asPacking(puzzle);
  if (!packing) return { question, options: {}, ...more };
  const [{ symmetric, hardest, keep }, moves] = [puzzle.problem.options, chosenMoves(packing)];
  const isAboutSolutions = ["solve", "random", "count", "estimate", "unique"].includes(question);
  const options = {
    ...(moves !== movesOf(packing.sketch) && { moves }),
    ...(symmetric && isAboutSolutions && { symmetric }),
    ...(hardest && question === "solve" && moves !== "none" && { hardest }),
    ...more.options,
  };
  const keeps = keep && isAboutSolutions && hasPlayedPieces(puzzle);
  return { question, ...more, options, ...(keeps && { keep, work: puzzle.version.work }) };
}

/**
 * The task for a purpose, if it fits the ticks. A search in hand stays in view all the same.
 * @param {Puzzle} puzzle
 * @param {string} purpose
 * @param {Question} [more] What it was asked with, besides the ticks.
 */
export function answerFor(puzzle, purpose, more) {
  const task = puzzle.taskFor(purpose);
  if (!task) return undefined;
  const { question, options = {}, keep } = task.request;
  const wanted = withOptions(puzzle, String(question), more);
  const isSame = JSON.stringify(options) === JSON.stringify(wanted.options) && keep === wanted.keep;
  return isSame || (question !== "solve" && !task.result) ? task : undefined;
}

/**
 * @param {Packing} puzzle
 * @param {(changes: Problem["options"]) => unknown} set
 */
export function optionBoxes(puzzle, set) {
  const { keep = false, hardest = false, symmetric = false } = puzzle.problem.options;
  const [rule, moves] = [movesOf(puzzle.sketch), chosenMoves(puzzle)];
  const possible = possibleMoves(puzzle.sketch);
  // Ticks that agree with the rule are not kept, so that they follow it when it is changed.
  const setMoves = (/** @type {Moves} */ to) =>
    set({ assemble: to === rule ? undefined : to !== "none", turns: to === "turns" });
  return [
    hasPlayedPieces(puzzle) &&
      checkbox("Keep the pieces that I placed", keep, (on) => set({ keep: on })),
    possible.includes("slides") &&
      checkbox("Only those that slide together", moves !== "none", (on) =>
        setMoves(!on ? "none" : rule === "turns" ? rule : "slides"),
      ),
    moves !== "none" && [
      possible.includes("turns") &&
        checkbox("Pieces may also be turned on the way", moves === "turns", (on) =>
          setMoves(on ? "turns" : "slides"),
        ),
      checkbox("The one that takes the most moves", hardest, (on) => set({ hardest: on })),
    ],
    moves !== rule && note("This differs from the puzzle's own rule, which is under Build."),
    checkbox("Only symmetric ones", symmetric, (on) => set({ symmetric: on })),
  ];
}
