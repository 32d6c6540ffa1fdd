// The solver's answers: solutions to step through, counts, uniqueness and explanations.
import { keysOf } from "../board/grid.js";
import { puzzleOf } from "../document/documents.js";
import { button, carefulButton, el, note, row, section } from "../dom.js";
import { explaining, stepInWords } from "./explaining.js";
import { optimising } from "./optimising.js";
import { answerFor, asPacking, hasPlayedPieces, optionBoxes, withOptions } from "./options.js";
import { outcome, reworded } from "./progress.js";
import { research } from "./research.js";
import { copy, solutionDownload } from "./sharing.js";
import { subsetsTable } from "./subsets.js";

const MOST_KEPT = 30; // solutions on either side. Others are asked for again.
const BY_PIECES = { options: { by: "pieces" } };
const CHALLENGE = { text: "" }; // of one that was ready while another puzzle was on the screen

/**
 * @param {Puzzle} puzzle
 * @param {boolean} [isPlaying] Then the pieces that the player has placed stay.
 */
export function solveButton(puzzle, isPlaying = false) {
  const keep = isPlaying && hasPlayedPieces(puzzle);
  const onClick = () => {
    puzzle.problem.options.keep = keep;
    showSolution(puzzle, 1);
    scrollTo(0, 0); // On a phone the button is far below the headline.
  };
  const label = keep ? "Finish it for me" : "Solve it for me";
  return carefulButton(label, onClick, { class: "wide", key: "solve" });
}

/**
 * @param {Puzzle} puzzle
 * @param {Editor} editor
 */
export function answersView(puzzle, editor) {
  const [kind, packing] = [puzzle.kind, asPacking(puzzle)];
  const setOptions = (/** @type {Problem["options"]} */ changes) => {
    const wasShown = shownTask(puzzle, "solve");
    Object.assign(puzzle.problem.options, changes);
    puzzle.changed();
    if (wasShown) showSolution(puzzle, 1);
  };
  const boxes = packing && optionBoxes(packing, setOptions);
  const panel = [
    section("Solutions", browsing(puzzle), boxes, kind.draws && sampling(puzzle)),
    counting(puzzle),
    packing && optimising(puzzle),
    kind.explains && section("Step by step", explaining(puzzle)),
    packing && challenge(puzzle),
    packing && research(puzzle),
  ];
  return { stage: stageOf(puzzle, editor), panel };
}

/**
 * @param {Puzzle} puzzle
 * @param {Editor} editor
 */
function stageOf(puzzle, editor) {
  const { what, number } = puzzle.problem.shown ?? { what: "", number: 0 };
  const task = shownTask(puzzle, what);
  // A solution stays in view while the next is looked for, and if there is no next.
  const keepsLast = what === "solve" && number > 1 && task && !task.result?.shown?.length;
  const result = (keepsLast ? answerFor(puzzle, `solve ${number - 1}`) : task)?.result;
  const { groups = [], steps = [], shown = [], marked } = result ?? {};
  if (groups.length) return subsetsTable(groups);
  if (steps.length && editor.showStep) {
    return [editor.showStep(puzzle, steps.slice(0, number)), stepInWords(puzzle, steps, number)];
  }
  if (!shown.length) {
    const ringed = keysOf(marked);
    const isDeadEnd = Boolean(task?.request.keep && result?.violations);
    return [isDeadEnd && wayBack(puzzle, editor, ringed), editor.show(puzzle, null, ringed, true)];
  }
  const solutions = shown.map((each, index) =>
    el(
      ".solution",
      { key: index },
      each.headline && el("p.headline", el("strong", each.headline), el("span", each.meaning)),
      editor.show(puzzle, each, keysOf(marked), shown.length === 1),
    ),
  );
  return el(".solutions", { class: { pair: solutions.length > 1 } }, solutions);
}

/** @type {(puzzle: Puzzle, editor: Editor, ringed: Set<string>) => Child} */
function wayBack(puzzle, editor, ringed) {
  const lift = () => {
    puzzle.play((work) => editor.without?.(work, ringed) ?? work);
    puzzle.updateDocument({ mode: "play" });
  };
  return el(
    ".row.centred",
    el("p", "It cannot be finished with your pieces where they are."),
    button("Take back what is ringed", lift, { class: "primary" }),
  );
}

/**
 * The task whose answer is on the board, if that is the one meant.
 * @param {Puzzle} puzzle
 * @param {string} what
 */
function shownTask(puzzle, what) {
  const { shown } = puzzle.problem;
  if (shown?.what !== what) return undefined;
  const purpose = what === "solve" ? `solve ${shown.number}` : what;
  return answerFor(puzzle, purpose, what === "subsets" ? BY_PIECES : {});
}

/** @param {Task} task */
const isUnfinished = ({ result }) => result?.status === "stopped" || result?.status === "error";

/** @param {Puzzle} puzzle */
function browsing(puzzle) {
  const task = shownTask(puzzle, "solve");
  const { number = 1 } = task?.request ?? {};
  const go = (/** @type {number} */ step) => () => showSolution(puzzle, number + step);
  if (!task) return button("Solve", go(0), { class: "primary" });
  const { solutions: [solution] = [], shown: [shown] = [], warning } = task.result ?? {};
  const isNumbered = solution && !isUnfinished(task); // A stopped search gives its best so far.
  return [
    el(
      ".pager",
      button("‹ Previous", go(-1), { disabled: number === 1 }),
      el("strong", { role: "status" }, isNumbered && `Solution ${number}`),
      button("Next ›", go(1), { disabled: Boolean(task.result) && !isNumbered }),
    ),
    !isNumbered &&
      outcome(puzzle, task, "Solving", isUnfinished(task) && button("Try again", go(0))),
    warning && el("p.outcome.bad", { role: "status" }, warning),
    solution?.symmetries && note(`Unchanged by ${solution.symmetries.join("; ")}.`),
    solution && solutionDownload(puzzle, solution),
    shown &&
      el(
        "details",
        el("summary", "As text"),
        el("pre", shown.text),
        button("Copy the text", () => copy(puzzle, shown.text)),
      ),
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {number} number
 */
function showSolution(puzzle, number) {
  for (const [purpose, { request, result }] of Object.entries(puzzle.problem.tasks)) {
    const behind = number - (request.number ?? number);
    // The one before is still wanted, since it is shown if this one turns out not to exist.
    const isWanted = behind === 0 || behind === 1 || (result && Math.abs(behind) <= MOST_KEPT);
    if (!isWanted) puzzle.drop(purpose);
  }
  const known = answerFor(puzzle, `solve ${number}`);
  if (!known || isUnfinished(known)) {
    puzzle.ask(`solve ${number}`, withOptions(puzzle, "solve", { number }));
  }
  puzzle.showAnswer("solve", number);
}

/**
 * “Next” does not wait for answers, so it may have been pressed far past the end.
 * @param {Puzzle} puzzle
 */
export function returnToLastSolution(puzzle) {
  const { request, result } = shownTask(puzzle, "solve") ?? {};
  if (puzzle.document.mode !== "answers" || !result?.last) return;
  if (request?.number === result.last + 1) return;
  showSolution(puzzle, result.last);
  showSolution(puzzle, result.last + 1);
}

/** @param {Puzzle} puzzle */
function sampling(puzzle) {
  const task = shownTask(puzzle, "random");
  const [solution] = task?.result?.solutions ?? [];
  return [
    button("A random solution", () => puzzle.askAndShow("random", withOptions(puzzle, "random"))),
    outcome(puzzle, task, "Drawing", solution && solutionDownload(puzzle, solution)),
  ];
}

/** @param {Puzzle} puzzle */
function counting(puzzle) {
  const ask = (/** @type {string} */ question) =>
    puzzle.ask(question, withOptions(puzzle, question));
  const byPieces = () => puzzle.askAndShow("subsets", withOptions(puzzle, "count", BY_PIECES));
  // The words end with the table as text, after a blank line.
  const subsets = reworded(answerFor(puzzle, "subsets", BY_PIECES), ({ lines }) =>
    lines.includes("") ? lines.slice(0, lines.indexOf("")) : lines,
  );
  return section(
    "How many?",
    row(
      button("Count", () => ask("count")),
      button("Is it unique?", () => puzzle.askAndShow("unique", withOptions(puzzle, "unique"))),
      puzzle.kind.estimates && button("Estimate", () => ask("estimate")),
      asPacking(puzzle) && button("Count by pieces", byPieces),
    ),
    outcome(puzzle, answerFor(puzzle, "count"), "Counting"),
    outcome(puzzle, answerFor(puzzle, "unique"), "Looking for a second solution"),
    outcome(puzzle, answerFor(puzzle, "estimate"), "Sampling"),
    outcome(puzzle, subsets, "Counting by pieces"),
  );
}

/** @param {Puzzle} puzzle */
function challenge(puzzle) {
  const request = puzzle.generating;
  const ready = puzzle.state(CHALLENGE, puzzle.version.puzzleId);
  const make = async () => {
    const result = await request.run({ question: "generate", puzzle: puzzleOf(puzzle.version) });
    if (result?.puzzle && puzzle.app.puzzle === puzzle) await puzzle.app.open(result.puzzle);
    else ready.text = result?.puzzle ?? "";
  };
  return section(
    "Challenge",
    note("A card for this puzzle: a few pieces are given, and the rest go in just one way."),
    button("Make a challenge", make, { disabled: request.isRunning }),
    ready.text && button("Open the challenge", () => puzzle.app.open(ready.text)),
    request.view("Choosing"),
  );
}
