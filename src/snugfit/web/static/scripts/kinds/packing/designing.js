// Having the drawn target cut into pieces that interlock.
import { h } from "vue";
import { button, checkbox, choices, el, group, note, row, section, stepper } from "../../dom.js";
import { outcome } from "../../panels/progress.js";
import { Viewer } from "../../solid/viewer.js";
import { solidOfScene } from "./layers.js";
import { blankOn, hasBox, resized } from "./sketch.js";

const TITLE = "Design an interlocking puzzle";
const [FOR_A_TIME, TO_A_LEVEL] = ["For a time", "To a level"];
const USUAL = {
  into: 4,
  voids: 1,
  spread: 25, // per cent
  goal: FOR_A_TIME,
  seconds: 30,
  level: 8,
  turns: false,
  isFramed: false,
};

export const cubeToDesign = () => resized(blankOn("square"), [5, 5, 5]);

/** @param {Packing} puzzle */
export function designSettings(puzzle) {
  const { sketch, problem } = puzzle;
  if (sketch.grid !== "square" || sketch.wrap) return null;
  if (sketch.size[2] < 2 && !hasBox(sketch)) {
    return section(TITLE, note("Give the target more layers, and it can be cut up for you."));
  }
  const settings = { ...USUAL, ...problem.design };
  const set = (/** @type {Partial<typeof USUAL>} */ changes) => {
    problem.design = { ...problem.design, ...changes };
    puzzle.changed();
  };
  const task = puzzle.taskFor("design");
  const hasOne = task?.result && bestDesign(task);
  return section(
    TITLE,
    note(
      "It cuts the target up. The level is the number of moves to free a first piece. The spread is how far the pieces' sizes may stray from their mean.",
    ),
    row(
      stepper("Pieces", settings.into, [1, 12], (into) => set({ into })),
      stepper("Hidden voids", settings.voids, [0, 99], (voids) => set({ voids })),
      stepper("Spread, %", settings.spread, [0, 999], (spread) => set({ spread })),
    ),
    choices("Search", [FOR_A_TIME, TO_A_LEVEL], settings.goal, (goal) => set({ goal })),
    settings.goal === TO_A_LEVEL
      ? stepper("Level, at least", settings.level, [1, 999], (level) => set({ level }))
      : stepper("Seconds", settings.seconds, [1, 9999], (seconds) => set({ seconds })),
    checkbox("It needs a turn", settings.turns, (turns) => set({ turns })),
    settings.turns && note("Two voids or more make that easier to find."),
    checkbox("Keep the edges as a frame", settings.isFramed, (isFramed) => set({ isFramed })),
    button(hasOne ? "Design another" : "Design", () => begin(puzzle, settings), {
      class: hasOne ? "" : "primary",
      disabled: Boolean(task && !task.result),
    }),
    earlierDesigns(puzzle),
  );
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
  if (!best?.puzzle || designs.some(({ text }) => text === best.puzzle)) return designs;
  return [...designs, { text: best.puzzle, headline: best.shown?.[0]?.headline ?? "Design" }];
}

/** @param {Packing} puzzle A design may have taken hours, so it joins the earlier ones. */
function setAside(puzzle) {
  puzzle.problem.designs = designsOf(puzzle.problem);
  puzzle.drop("design");
}

/** @type {(puzzle: Packing, settings: typeof USUAL) => void} */
function begin(puzzle, { into, voids, spread, goal, seconds, level, turns, isFramed }) {
  setAside(puzzle);
  puzzle.ask("design", {
    question: "design",
    into,
    voids,
    spread: spread / 100,
    level: goal === TO_A_LEVEL ? level : null,
    frame: isFramed ? "edges" : null,
    options: { turns, ...(goal === FOR_A_TIME && { timeout: seconds }) },
  });
  scrollTo(0, 0); // On a phone the stage is far above the button.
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
    el(
      ".row.centred",
      text && button("Open this design", () => puzzle.app.open(text), { class: "primary" }),
      task.result && button("Back to the target", () => setAside(puzzle)),
    ),
  );
}
