// An open puzzle: the bar above it, and the stage and panel of its mode.
import { watchEffect } from "vue";
import { button, choices, closeButton, el, field, note, section, select } from "../dom.js";
import { editorOf } from "../kinds/editors.js";
import { adviceOnBoard, advicePanel, solvedBanner } from "../panels/advice.js";
import { answersView, returnToLastSolution, solveButton } from "../panels/answers.js";
import { progress, sentence } from "../panels/progress.js";
import { sharingMenu, sharingNews } from "../panels/sharing.js";
import { doubtsOnBoard, uniquenessPanel } from "../panels/uniqueness.js";
import { logo } from "./start.js";
import { textView } from "./text.js";

const PAUSE_MILLISECONDS = 120; // in drawing, before the server is asked about it

/** @type {[PuzzleDocument["mode"], string][]} */
const MODES = [
  ["play", "Play"],
  ["build", "Build"],
  ["answers", "Answers"],
];

/**
 * Keep asking what the page always wants to know: whether this is a puzzle, and is solved.
 * @param {App} app
 */
export function askRoutineQuestions(app) {
  watchEffect((onChange) => {
    const { puzzle } = app;
    if (!puzzle?.version.kind) return;
    const { work } = puzzle.version;
    const pause = setTimeout(() => {
      if (!puzzle.taskFor("describe")) puzzle.ask("describe", { question: "describe" });
      if (!puzzle.taskFor("solved") && Object.keys(work).length) {
        puzzle.ask("solved", { question: "solved", work });
      }
      returnToLastSolution(puzzle);
    }, PAUSE_MILLISECONDS);
    onChange(() => clearTimeout(pause));
  });
}

/** @param {Puzzle} puzzle */
export function puzzlePage(puzzle) {
  const { document, version } = puzzle;
  const editor = editorOf(version.kind);
  const has = { play: Boolean(editor.play), build: true, answers: Boolean(version.kind) };
  const offered = MODES.filter(([mode]) => has[mode]);
  const mode = has[document.mode] ? document.mode : offered[0][0];
  const { stage, panel } = { play: playView, build: buildView, answers: answersView }[mode](
    puzzle,
    editor,
  );
  const modes = choices("Mode", offered, mode, (to) => puzzle.updateDocument({ mode: to }));
  const hinting = mode === "play" && adviceOnBoard(puzzle).hint;
  const stale = puzzle
    .staleSearches()
    .map((task) => progress(puzzle, task, "About the puzzle before your edit"));
  return el(
    ".editor",
    bar(puzzle, modes),
    el(
      "main",
      { key: `${document.inTab.key} ${document.chosen} ${mode}` },
      el(".stage", { class: [mode, { hinting }] }, notices(puzzle), stage),
      el("aside", panel, stale),
    ),
  );
}

/** @type {(puzzle: Puzzle, editor: Editor) => View} */
function playView(puzzle, editor) {
  const reason = editor.whyUnplayable?.(puzzle);
  if (reason || !editor.play) {
    const panel = [section("It cannot be played here", note(reason)), solveButton(puzzle)];
    return { stage: editor.show(puzzle, null, new Set(), true), panel };
  }
  const { stage, panel } = editor.play(puzzle, adviceOnBoard(puzzle));
  return {
    stage: [solvedBanner(puzzle), stage],
    panel: [panel, advicePanel(puzzle, editor), solveButton(puzzle, true)],
  };
}

/** @type {(puzzle: Puzzle, editor: Editor) => View} */
function buildView(puzzle, editor) {
  const { stage, panel } = editor.build?.(puzzle, doubtsOnBoard(puzzle)) ?? textView(puzzle);
  const check = editor.checksUniqueness && uniquenessPanel(puzzle);
  return {
    stage: [stage, clearedMarks(puzzle)],
    panel: [panel, check, puzzle.version.kind && solveButton(puzzle)],
  };
}

/** @param {Puzzle} puzzle */
function clearedMarks(puzzle) {
  const steps = puzzle.stepsToMarks;
  if (!steps) return null;
  return el(
    ".toast",
    { role: "alert" },
    el("p", "Editing has cleared what you played."),
    button("Undo my edits", () => puzzle.step(-steps)),
    closeButton("Dismiss", () => puzzle.forgetClearedMarks()),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {Child} modes
 */
function bar(puzzle, modes) {
  const { problems, chosen, inTab } = puzzle.document;
  const { title, kind } = puzzle.version;
  const placeholder = `Untitled ${kind ? puzzle.kind.label : "text"}`;
  /** @type {[string, string][]} */
  const titles = problems.map(({ history, at }, index) => [
    `${index}`,
    `${index + 1} of ${problems.length}: ${history[at].title || "untitled"}`,
  ]);
  const choose = (/** @type {string} */ index) => puzzle.updateDocument({ chosen: Number(index) });
  const named = (/** @type {string} */ name) => ({ "aria-label": name, title: name });
  /** @type {(name: string, sign: string, direction: -1 | 1) => Child} */
  const step = (name, sign, direction) => {
    const disabled = !puzzle.canStep(direction);
    return button(sign, () => puzzle.step(direction), { ...named(name), class: "sign", disabled });
  };
  return el(
    "header.bar",
    button(logo(), () => puzzle.app.goTo(null), { ...named("All puzzles"), class: "home" }),
    field("Title", title, (to) => puzzle.rename(to.trim()), {
      class: "title",
      placeholder,
      key: inTab.key,
    }),
    problems.length > 1 && select("Problem", titles, `${chosen}`, choose),
    el("nav", modes),
    el(".row.tools", step("Undo", "↶", -1), step("Redo", "↷", 1), sharingMenu(puzzle)),
  );
}

/** @param {Puzzle} puzzle */
function notices(puzzle) {
  const { status, message } = puzzle.taskFor("describe")?.result ?? {};
  const error = puzzle.version.error ?? (status === "error" && `Not a puzzle yet: ${message}`);
  const warnings = puzzle.document.warnings.map((text) => el("p", sentence(text)));
  const dismiss = closeButton("Dismiss the warnings", () =>
    puzzle.updateDocument({ warnings: [] }),
  );
  return [
    warnings.length > 0 && el(".notice", { role: "alert" }, el("", warnings), dismiss),
    sharingNews(puzzle),
    // Below the board, so that it never moves under a pointer.
    el("p.unfinished", { role: "status" }, error && sentence(error)),
  ];
}
