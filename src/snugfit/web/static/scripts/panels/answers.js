// The solver's answers: solutions to step through, counts, uniqueness and explanations.
import { changed, current, problem, showAnswer, version } from "../document/documents.js";
import { ask, drop, puzzleOf, taskFor } from "../document/tasks.js";
import { button, checkbox, el, section } from "../dom.js";
import { kit } from "../server.js";
import { keysOf } from "./advice.js";
import { Errand } from "./errand.js";
import { explaining, stepInWords } from "./explaining.js";
import { openContent } from "../pages/opening.js";
import { optimising } from "./optimising.js";
import { outcome } from "./progress.js";
import { copy, solutionDownload } from "./sharing.js";
import { subsetsTable } from "./subsets.js";

/** @typedef {import("../kinds/benches.js").Bench} Bench */
/** @typedef {"assemble" | "turns" | "hardest" | "symmetric"} Option */

/** @type {Option[]} */
const FOR_COUNTING = ["assemble", "turns", "symmetric"];
/** @type {Option[]} */
const FOR_SOLVING = [...FOR_COUNTING, "hardest"];
const MOST_KEPT = 30; // solutions on either side. Others are asked for again.

const challenging = new Errand();

/** @param {boolean} [isPlaying] Then the pieces that the player has placed stay. */
export function solveButton(isPlaying = false) {
  const keep = isPlaying && hasPieces();
  const onClick = () => {
    problem().options = { ...problem().options, keep };
    /** @type {any} */ (current()).mode = "answers";
    showSolution(1);
    scrollTo(0, 0); // On a phone the button is far below the headline.
  };
  return button(keep ? "Finish it for me" : "Solve it for me", onClick, {
    class: "wide",
    key: "solve",
  });
}

/**
 * @param {Bench} bench
 * @returns {import("../kinds/benches.js").View}
 */
export function answersView(bench) {
  const kind = kit.kinds[/** @type {string} */ (version().kind)];
  const panel = [
    section("Solutions", browsing(), keeping(), assembling(), bench.surveys && sampling()),
    section(
      "How many?",
      el(
        ".row",
        button("Count", () =>
          ask("count", { question: "count", options: options(...FOR_COUNTING), ...kept() }),
        ),
        button("Is it unique?", showUniqueness),
        kind.estimates && button("Estimate", () => ask("estimate", { question: "estimate" })),
        bench.surveys &&
          button("Count by pieces", showSubsets, {
            disabled: Boolean(problem().options.symmetric),
          }),
      ),
      outcome(withOptions("count", ...FOR_COUNTING), "Counting"),
      outcome(withOptions("unique", ...FOR_COUNTING), "Looking for a second solution"),
      outcome(taskFor("estimate"), "Sampling"),
      outcome(withoutTable(subsetsTask()), "Counting by pieces"),
    ),
    bench.surveys && optimising(),
    kind.explains && section("Step by step", explaining()),
    bench.challenge && section("Challenge", challenge(bench.challenge)),
  ];
  return { stage: stageOf(bench), panel };
}

/** @param {Bench} bench */
function stageOf(bench) {
  const { what, number } = problem().shown ?? { what: "", number: 0 };
  const subsets = what === "subsets" && subsetsTask()?.result?.groups;
  if (subsets?.length) return subsetsTable(subsets);
  const result = what === "explain" ? taskFor(what)?.result : resultOnBoard();
  const ringed = keysOf(result?.marked);
  if (what === "explain" && result?.steps?.length && bench.showStep) {
    return [bench.showStep(result.steps.slice(0, number)), stepInWords(result.steps, number)];
  }
  if (!result?.shown?.length) return bench.show(null, ringed);
  const solutions = result.shown.map((shown, index) =>
    el(
      ".solution",
      { key: index },
      shown.headline && el("p.headline", el("strong", shown.headline), el("span", shown.meaning)),
      bench.show(shown, ringed, result.shown?.length === 1),
    ),
  );
  return el(".solutions", { class: { pair: solutions.length > 1 } }, solutions);
}

/** A solution stays in view while the next is looked for, and if there is no next. */
function resultOnBoard() {
  const task = shownTask();
  if (task?.result?.shown?.length || !(task?.request.number > 1)) return task?.result;
  return withOptions(`solve ${task?.request.number - 1}`, ...FOR_SOLVING)?.result;
}

function shownTask() {
  const { what, number } = problem().shown ?? {};
  if (what === "random" || what === "best") return taskFor(what);
  if (what === "unique") return withOptions("unique", ...FOR_COUNTING);
  return what === "solve" ? withOptions(`solve ${number}`, ...FOR_SOLVING) : undefined;
}

function browsing() {
  const task = problem().shown?.what === "solve" ? shownTask() : undefined;
  if (!task) return button("Solve", () => showSolution(1), { class: "primary" });
  const { number } = task.request;
  const [solution] = task.result?.solutions ?? [];
  const shown = task.result?.shown?.[0];
  const isStuck = ["stopped", "error"].includes(task.result?.status ?? "");
  return [
    el(
      ".pager",
      button("‹ Previous", () => showSolution(number - 1), { disabled: number === 1 }),
      el("strong", { role: "status" }, solution && `Solution ${number}`),
      button("Next ›", () => showSolution(number + 1), {
        disabled: Boolean(task.result) && !solution,
      }),
    ),
    !solution &&
      outcome(task, "Solving", isStuck && button("Try again", () => showSolution(number))),
    solution?.symmetries && el("p.note", `Unchanged by ${solution.symmetries.join("; ")}.`),
    solution && solutionDownload(solution),
    shown &&
      el(
        "details",
        el("summary", "As text"),
        el("pre", shown.text),
        button("Copy the text", () => copy(shown.text)),
      ),
  ];
}

const hasPieces = () => version().work.pieces?.length > 0;

/** What a request needs, for its answer to keep the player's pieces. */
const kept = () =>
  problem().options.keep && hasPieces() ? { keep: true, work: version().work } : {};

function keeping() {
  const { keep = false } = problem().options;
  return (
    hasPieces() && checkbox("Keep the pieces that I placed", keep, (on) => setOptions({ keep: on }))
  );
}

function assembling() {
  const aids = taskFor("describe")?.result?.aids;
  if (!aids?.assembles) return null;
  const { assemble = false, turns = false, hardest = false } = problem().options;
  return [
    checkbox("Only those that slide together", assemble, (on) =>
      setOptions({ assemble: on, turns: false, hardest: false }),
    ),
    assemble &&
      aids.turns &&
      checkbox("Pieces may also be turned on the way", turns, (on) => setOptions({ turns: on })),
    assemble &&
      checkbox("The one that takes the most moves", hardest, (on) => setOptions({ hardest: on })),
  ];
}

function sampling() {
  const { symmetric = false } = problem().options;
  const draw = () => {
    void ask("random", { question: "random" });
    showAnswer("random", 1);
  };
  const task = problem().shown?.what === "random" ? shownTask() : undefined;
  const [solution] = task?.result?.solutions ?? [];
  // A draw is from all the solutions, and so would not keep to a choice among them.
  const isNarrowed = Object.keys({ ...options(...FOR_COUNTING), ...kept() }).length > 0;
  return [
    checkbox("Only symmetric ones", symmetric, (on) => setOptions({ symmetric: on })),
    button("A random solution", draw, { disabled: isNarrowed }),
    outcome(task, "Drawing", solution && solutionDownload(solution)),
  ];
}

/** @param {Partial<Record<Option | "keep", boolean>>} changes */
function setOptions(changes) {
  const wasShown = problem().shown?.what === "solve" && shownTask();
  problem().options = { ...problem().options, ...changes };
  changed();
  if (wasShown) showSolution(1);
}

function showSubsets() {
  void ask("subsets", { question: "count", options: subsetsOptions(), ...kept() });
  showAnswer("subsets", 1);
}

const subsetsOptions = () => ({ ...options(...FOR_COUNTING), by: "pieces" });

const subsetsTask = () => askedWith("subsets", subsetsOptions());

/**
 * The words end with the table as text, after a blank line.
 * @param {import("../document/tasks.js").Task | undefined} task
 */
function withoutTable(task) {
  if (!task?.result?.groups?.length) return task;
  const { lines } = task.result;
  return { ...task, result: { ...task.result, lines: lines.slice(0, lines.indexOf("")) } };
}

/** @param {string} words */
function challenge(words) {
  const make = async () => {
    const result = await challenging.run({ question: "generate", puzzle: puzzleOf(version()) });
    if (result) await openContent(result.puzzle);
  };
  return [
    el("p.note", words),
    button("Make a challenge", make, { disabled: challenging.isRunning }),
    challenging.view("Choosing"),
  ];
}

/** @param {number} number */
function showSolution(number) {
  for (const [purpose, task] of Object.entries(problem().tasks)) {
    const isFar = Math.abs(task.request.number - number) > MOST_KEPT;
    if (
      task.request.question === "solve" &&
      task.request.number !== number &&
      (isFar || !task.result)
    ) {
      drop(purpose);
    }
  }
  const known = withOptions(`solve ${number}`, ...FOR_SOLVING);
  if (!known || ["stopped", "error"].includes(known.result?.status ?? "")) {
    void ask(`solve ${number}`, {
      question: "solve",
      number,
      options: options(...FOR_SOLVING),
      ...kept(),
    });
  }
  showAnswer("solve", number);
}

function showUniqueness() {
  void ask("unique", { question: "unique", options: options(...FOR_COUNTING), ...kept() });
  showAnswer("unique", 1);
}

/** @param {...Option} names */
function options(...names) {
  const isPacking = version().kind === "packing";
  const assembles = taskFor("describe")?.result?.aids?.assembles ?? isPacking;
  const applies = (/** @type {Option} */ name) => (name === "symmetric" ? isPacking : assembles);
  return Object.fromEntries(
    names.filter((name) => applies(name) && problem().options[name]).map((name) => [name, true]),
  );
}

/**
 * @param {string} purpose
 * @param {...Option} names
 */
function withOptions(purpose, ...names) {
  return askedWith(purpose, options(...names));
}

/**
 * An answer is for the options that it was asked with. A search in hand stays in view all the same.
 * @param {string} purpose
 * @param {object} wanted
 */
function askedWith(purpose, wanted) {
  const task = taskFor(purpose);
  const isSame =
    JSON.stringify(task?.request.options) === JSON.stringify(wanted) &&
    task?.request.keep === kept().keep;
  return isSame || (task?.request.question !== "solve" && !task?.result) ? task : undefined;
}
