// Having the drawn target cut into pieces that interlock.
import { h } from "vue";
import {
  button,
  checkbox,
  choices,
  el,
  field,
  fileButton,
  group,
  note,
  row,
  section,
  stepper,
} from "../../dom.js";
import { base64Of } from "../../downloads.js";
import { outcome } from "../../panels/progress.js";
import { Viewer } from "../../solid/viewer.js";
import { solidOfScene } from "./layers.js";
import { blankOn, hasBox, resized } from "./sketch.js";

const TITLE = "Design an interlocking puzzle";
const [FOR_A_TIME, TO_A_LEVEL] = ["For a time", "To a level"];
const [CUT, LISTED, BLANKS] = ["Cut freely", "From a list", "From blanks"];
const [SIX, EIGHTEEN] = ["six-piece-burr", "18-piece-burr"];
/** @type {(string | [string, string])[]} */
const SORTS = [CUT, LISTED, BLANKS, [SIX, "Six-piece burr"], [EIGHTEEN, "18-piece burr"]];
const ANY_LENGTH = 0;
/** @type {Record<string, number[]>} */
const LENGTHS = { [SIX]: [6, 8, 10], [EIGHTEEN]: [8, 10] };
const USUAL = {
  sort: CUT,
  into: 4,
  voids: 1,
  spread: 25, // per cent
  list: "pentacubes, hexacubes",
  top: 1,
  goal: FOR_A_TIME,
  seconds: 30,
  level: 8,
  turns: false,
  isFramed: false,
  anyOpening: false,
  notchable: false,
  length: ANY_LENGTH,
  blanks: { name: "", base64: "" },
};
/** @typedef {typeof USUAL} Settings */
/** @typedef {(changes: Partial<Settings>) => void} Setter */

export const cubeToDesign = () => resized(blankOn("square"), [5, 5, 5]);

/** @type {(settings: Settings) => boolean} */
const usesTheTarget = ({ sort }) => sort === CUT || sort === LISTED;

/** @type {(settings: Settings) => number} */
const lengthIn = ({ sort, length }) => (LENGTHS[sort].includes(length) ? length : ANY_LENGTH);

/** @param {Packing} puzzle */
export function designSettings(puzzle) {
  const { sketch, problem } = puzzle;
  if (sketch.grid !== "square" || sketch.wrap) return null;
  if (sketch.size[2] < 2 && !hasBox(sketch)) {
    return section(TITLE, note("Give the target more layers, and it can be cut up for you."));
  }
  const settings = { ...USUAL, ...problem.design };
  /** @type {Setter} */
  const set = (changes) => {
    problem.design = { ...problem.design, ...changes };
    puzzle.changed();
  };
  const task = puzzle.taskFor("design");
  const hasOne = task?.result && bestDesign(task);
  return section(
    TITLE,
    note("The level is the number of moves to free a first piece."),
    choices("Sort of pieces", SORTS, settings.sort, (sort) => set({ sort })),
    usesTheTarget(settings) && targetSettings(settings, set),
    settings.sort === BLANKS && blankSettings(settings, set),
    settings.sort in LENGTHS && burrSettings(settings, set),
    choices("Search", [FOR_A_TIME, TO_A_LEVEL], settings.goal, (goal) => set({ goal })),
    row(
      settings.goal === TO_A_LEVEL
        ? stepper("Level, at least", settings.level, [1, 999], (level) => set({ level }))
        : stepper("Seconds", settings.seconds, [1, 9999], (seconds) => set({ seconds })),
      stepper("Designs to keep", settings.top, [1, 20], (top) => set({ top })),
    ),
    button(hasOne ? "Design another" : "Design", () => begin(puzzle, settings), {
      class: hasOne ? "" : "primary",
      disabled:
        Boolean(task && !task.result) || (settings.sort === BLANKS && !settings.blanks.name),
    }),
    earlierDesigns(puzzle),
  );
}

/** @type {(settings: Settings, set: Setter) => Child} */
function blankSettings({ blanks }, set) {
  const use = async (/** @type {File} */ file) =>
    set({ blanks: { name: file.name, base64: await base64Of(file) } });
  return [
    note(
      "A blank has cubes that it keeps and cubes that it may take. Choose a TOML file that draws " +
        "them with # and +, or a BurrTools file with variable cubes. Its own target is used.",
    ),
    row(fileButton("Choose a file of blanks", use), el("span.note", blanks.name)),
  ];
}

/** @type {(settings: Settings, set: Setter) => Child} */
function burrSettings(settings, set) {
  const { sort, notchable } = settings;
  /** @type {(number | [number, string])[]} */
  const lengths = [[ANY_LENGTH, "Usual"], ...LENGTHS[sort]];
  return [
    note("A burr has its own shape, so the target that is drawn is not used."),
    note("The length of a stick, in cubes:"),
    choices("Length of a stick", lengths, lengthIn(settings), (length) => set({ length })),
    sort === SIX && checkbox("Notchable pieces only", notchable, (to) => set({ notchable: to })),
  ];
}

/** @type {(settings: Settings, set: Setter) => Child} */
function targetSettings(settings, set) {
  const isSized = settings.sort === CUT && !settings.anyOpening;
  return [
    settings.sort === LISTED && [
      note("Pieces to choose from:"),
      field("Pieces to choose from", settings.list, (list) => set({ list })),
    ],
    row(
      stepper("Pieces", settings.into, [1, 22], (into) => set({ into })),
      isSized && stepper("Hidden voids", settings.voids, [0, 99], (voids) => set({ voids })),
      isSized && stepper("Spread, %", settings.spread, [0, 999], (spread) => set({ spread })),
    ),
    isSized && note("The spread is how far the pieces' sizes may stray from their mean."),
    checkbox("It needs a turn", settings.turns, (turns) => set({ turns })),
    settings.turns && note("Two voids or more make that easier to find."),
    checkbox("Keep the edges as a frame", settings.isFramed, (isFramed) => set({ isFramed })),
    checkbox("Box it, with any opening", settings.anyOpening, (to) => set({ anyOpening: to })),
  ];
}

/** @param {Packing} puzzle */
function earlierDesigns({ app, problem: { designs = [] } }) {
  const buttons = designs.map(({ text, headline }, index) =>
    button(`${index + 1}: ${headline}`, () => app.open(text)),
  );
  const name = "Earlier designs";
  return designs.length > 0 && [note(`${name}, to open:`), group(".row", name, buttons)];
}

/**
 * All that have been made for a problem, with the latest last.
 * @param {Problem} problem
 */
export function designsOf({ designs = [], tasks: { design } }) {
  const best = design && bestDesign(design);
  if (!best?.puzzle) return designs;
  const others = (best.designs ?? []).slice(1).reverse();
  const made = [
    ...others.map(({ puzzle, level }) => ({ text: puzzle, headline: `Level ${level}` })),
    { text: best.puzzle, headline: best.shown?.[0]?.headline ?? "Design" },
  ];
  return [...designs, ...made.filter((each) => !designs.some(({ text }) => text === each.text))];
}

/** @param {Packing} puzzle A design may have taken hours, so it joins the earlier ones. */
function setAside(puzzle) {
  puzzle.problem.designs = designsOf(puzzle.problem);
  puzzle.drop("design");
}

/** @type {(puzzle: Packing, settings: Settings) => void} */
function begin(puzzle, settings) {
  const { goal, seconds, level, top } = settings;
  const turns = settings.turns && usesTheTarget(settings);
  setAside(puzzle);
  puzzle.ask("design", {
    question: "design",
    ...wishesIn(settings),
    top,
    level: goal === TO_A_LEVEL ? level : null,
    options: { turns, ...(goal === FOR_A_TIME && { timeout: seconds }) },
  });
  scrollTo(0, 0); // On a phone the stage is far above the button.
}

/** @param {Settings} settings */
function wishesIn(settings) {
  const { sort, into, voids, spread, list, isFramed, anyOpening, notchable } = settings;
  if (sort === BLANKS) return { blanks: settings.blanks };
  if (sort in LENGTHS) {
    return { burr: sort, notchable: notchable && sort === SIX, length: lengthIn(settings) || null };
  }
  const wishes = { into, frame: isFramed ? "edges" : null, any_opening: anyOpening };
  if (sort === LISTED) return { ...wishes, from: list };
  return anyOpening ? wishes : { ...wishes, voids, spread: spread / 100 };
}

/** @type {(puzzle: Packing, best: Result) => Child} */
function tableOfDesigns({ app }, { table = [], designs = [] }) {
  const [headings, ...rows] = table;
  if (designs.length < 2) return null;
  const lines = rows.map(([rank, ...figures], index) => {
    const open = button(`Open ${rank}`, () => app.open(designs[index].puzzle));
    const cells = [open, ...figures].map((content) => el("td", content));
    return el("tr", cells);
  });
  const head = headings.map((heading) => el("th", heading));
  const parts = [el("thead", el("tr", head)), el("tbody", lines)];
  return el("table.designs", { "aria-label": "The best designs" }, parts);
}

/** @param {Task} task */
const bestDesign = (task) => (task.result?.puzzle ? task.result : task.best);

/**
 * The search and its best design, in the place of the target. Nothing, unless there is one.
 * @param {Packing} puzzle
 */
export function designStage(puzzle) {
  const task = puzzle.taskFor("design");
  if (!task) return null;
  const best = bestDesign(task);
  const [text, shown] = [best?.puzzle, /** @type {ShownPacking | undefined} */ (best?.shown?.[0])];
  const solid = shown && solidOfScene(puzzle, shown);
  // Cancelled just after a restart, the server says that there is no design.
  const job =
    task.result?.status === "stopped" && best ? { result: { ...task.result, ...best } } : task;
  return el(
    ".design",
    shown && el("p.headline", el("strong", shown.headline), el("span", shown.meaning)),
    solid && h(Viewer, { solid, spins: true, controls: Boolean(task.result) }),
    outcome(puzzle, job, best ? "Looking for a harder one" : "Designing"),
    best && tableOfDesigns(puzzle, best),
    el(
      ".row.centred",
      text && button("Open this design", () => puzzle.app.open(text), { class: "primary" }),
      task.result && button("Back to the target", () => setAside(puzzle)),
    ),
  );
}
