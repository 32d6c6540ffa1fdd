// An open document: the bar above it, and the stage and panel of its mode.
import { changed, current, version } from "../document/documents.js";
import { canTravel, rename, travel } from "../document/history.js";
import { ask, staleSearches, taskFor } from "../document/tasks.js";
import { button, choices, el, field, section, select } from "../dom.js";
import { benchOf } from "../kinds/benches.js";
import { kit } from "../server.js";
import { adviceOnBoard, advicePanel, solvedBanner } from "../panels/advice.js";
import { answersView, solveButton } from "../panels/answers.js";
import { goTo } from "./opening.js";
import { progress, sentence } from "../panels/progress.js";
import { doubtsOnBoard, provingPanel } from "../panels/proving.js";
import { sharingMenu, sharingNews } from "../panels/sharing.js";
import { logo } from "./start.js";
import { textView } from "./text.js";

/** @typedef {import("../document/documents.js").Document} Document */

const PAUSE_MILLISECONDS = 120; // in drawing, before the server is asked about it

/** @type {number | undefined} */
let pause;

/** Ask what the page always wants to know: whether this is a puzzle, and whether it is solved. */
export function keepUp() {
  clearTimeout(pause);
  if (!current() || !version().kind) return;
  const { work } = version();
  const [isDescribed, isChecked] = [
    taskFor("describe"),
    taskFor("solved") || !Object.keys(work).length,
  ];
  if (isDescribed && isChecked) return;
  pause = setTimeout(() => {
    if (!isDescribed) void ask("describe", { question: "describe" });
    if (!isChecked) void ask("solved", { question: "solved", work });
  }, PAUSE_MILLISECONDS);
}

export function workbench() {
  const document = /** @type {Document} */ (current());
  const bench = benchOf(version().kind);
  /** @type {[Document["mode"], string][]} */
  const modes = [
    ["play", "Play"],
    ["build", "Build"],
    ["answers", "Answers"],
  ];
  const offered = modes.filter(([mode]) =>
    mode === "play" ? bench.play : mode === "build" || version().kind,
  );
  const [mode] = offered.find(([each]) => each === document.mode) ?? offered[0];
  const { stage, panel } = viewIn(mode, bench);
  const switchTo = (/** @type {Document["mode"]} */ wanted) => {
    document.mode = wanted;
    changed();
  };
  return el(
    ".workbench",
    bar(document, choices("Mode", offered, mode, switchTo)),
    el(
      "main",
      { key: `${document.inTab.key} ${document.chosen} ${mode}` },
      el(
        ".stage",
        { class: { hinting: mode === "play" && adviceOnBoard().hint } },
        notices(document),
        stage,
      ),
      el(
        "aside",
        panel,
        staleSearches().map((task) => progress(task, "About the puzzle before your edit")),
      ),
    ),
  );
}

/**
 * @param {Document["mode"]} mode
 * @param {import("../kinds/benches.js").Bench} bench
 * @returns {import("../kinds/benches.js").View}
 */
function viewIn(mode, bench) {
  if (mode === "answers") return answersView(bench);
  const excuse = mode === "play" && bench.whyUnplayable?.();
  if (excuse) {
    const panel = [section("It cannot be played here", el("p.note", excuse)), solveButton()];
    return { stage: bench.show(null, new Set()), panel };
  }
  if (mode === "play" && bench.play) {
    const { stage, panel } = bench.play(adviceOnBoard());
    return {
      stage: [solvedBanner(), stage],
      panel: [panel, advicePanel(bench), solveButton(true)],
    };
  }
  const { stage, panel } = bench.build?.(doubtsOnBoard()) ?? textView();
  return { stage, panel: [panel, bench.proves && provingPanel(), version().kind && solveButton()] };
}

/**
 * @param {Document} document
 * @param {import("../dom.js").Child} modes
 */
function bar(document, modes) {
  const { title, kind } = version();
  const placeholder = `Untitled ${kind ? kit.kinds[kind].label : "text"}`;
  /** @type {[string, string][]} */
  const problems = document.problems.map(({ history, at }, index) => [
    `${index}`,
    `${index + 1} of ${document.problems.length}: ${history[at].title || "untitled"}`,
  ]);
  const choose = (/** @type {string} */ index) => {
    document.chosen = Number(index);
    changed();
  };
  const step = (
    /** @type {string} */ name,
    /** @type {string} */ sign,
    /** @type {-1 | 1} */ direction,
  ) =>
    button(sign, () => travel(direction), {
      "aria-label": name,
      title: name,
      class: "sign",
      disabled: !canTravel(direction),
    });
  return el(
    "header.bar",
    button(logo(), () => goTo(null), {
      class: "home",
      "aria-label": "All puzzles",
      title: "All puzzles",
    }),
    field("Title", title, rename, { class: "title", placeholder, key: document.inTab.key }),
    problems.length > 1 && select("Problem", problems, `${document.chosen}`, choose),
    el("nav", modes),
    el(".row.tools", step("Undo", "↶", -1), step("Redo", "↷", 1), sharingMenu()),
  );
}

/** @param {Document} document */
function notices(document) {
  const described = taskFor("describe")?.result;
  const error =
    version().error ?? (described?.status === "error" && `Not a puzzle yet: ${described.message}`);
  const dismiss = () => {
    document.warnings = [];
    changed();
  };
  return [
    document.warnings.length > 0 &&
      el(
        ".notice",
        { role: "alert" },
        el(
          "",
          document.warnings.map((text) => el("p", sentence(text))),
        ),
        button("✕", dismiss, { class: "quiet", "aria-label": "Dismiss the warnings" }),
      ),
    sharingNews(),
    // Below the board, so that it never moves under a pointer.
    el("p.unfinished", { role: "status" }, error && sentence(error)),
  ];
}
