// Having the drawn target cut into pieces that interlock.
import { h } from "vue";
import { changed, fromBlank, problem } from "../../document/documents.js";
import { ask, drop, taskFor } from "../../document/tasks.js";
import { button, checkbox, choices, el, section, stepper } from "../../dom.js";
import { memo } from "../../memo.js";
import { openContent } from "../../pages/opening.js";
import { outcome } from "../../panels/progress.js";
import { Viewer } from "../../solid/viewer.js";
import { solidOfBodies } from "./layers.js";
import { blankOn, gridOf, resized } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */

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

/** @returns {string} The id of a new document, with a cube that is ready to be cut. */
export const cubeToDesign = () => fromBlank("packing", resized(blankOn("square"), [5, 5, 5]));

/** @param {Sketch} sketch */
export function designSettings(sketch) {
  if (sketch.grid !== "square" || sketch.wrap) return null;
  if (sketch.size[2] < 2 && !Object.keys(sketch.opening).length) {
    return section(
      TITLE,
      el("p.note", "Give the target more layers, and it can be cut up for you."),
    );
  }
  const brief = { ...USUAL, ...problem().brief };
  const set = (/** @type {Partial<typeof USUAL>} */ changes) => {
    problem().brief = { ...problem().brief, ...changes };
    changed();
  };
  const task = taskFor("design");
  const hasOne = task?.result && bestDesign();
  return section(
    TITLE,
    el(
      "p.note",
      "It cuts the target up. The level is the number of moves to free a first piece. The spread is how far the pieces' sizes may stray from their mean.",
    ),
    el(
      ".row",
      stepper("Pieces", brief.into, [1, 12], (into) => set({ into })),
      stepper("Hidden voids", brief.voids, [0, 99], (voids) => set({ voids })),
      stepper("Spread, %", brief.spread, [0, 999], (spread) => set({ spread })),
    ),
    choices("Search", [FOR_A_TIME, TO_A_LEVEL], brief.goal, (goal) => set({ goal })),
    brief.goal === TO_A_LEVEL
      ? stepper("Level", brief.level, [1, 999], (level) => set({ level }))
      : stepper("Seconds", brief.seconds, [1, 9999], (seconds) => set({ seconds })),
    checkbox("It needs a turn", brief.turns, (turns) => set({ turns })),
    brief.turns && el("p.note", "Two voids or more make that easier to find."),
    checkbox("Keep the edges as a frame", brief.isFramed, (isFramed) => set({ isFramed })),
    button(hasOne ? "Design another" : "Design", begin, {
      class: hasOne ? "" : "primary",
      disabled: Boolean(task && !task.result),
    }),
  );
}

function begin() {
  const brief = { ...USUAL, ...problem().brief };
  const { into, voids, spread, goal, seconds, level, turns, isFramed } = brief;
  void ask("design", {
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

function bestDesign() {
  const task = taskFor("design");
  return task?.result?.puzzle ? task.result : task?.best;
}

// Each report of progress is a new object, so the design's text says whether it has changed.
const solid = memo((/** @type {string | undefined} */ text) => {
  const shown = text && bestDesign()?.shown?.[0];
  return shown && solidOfBodies(gridOf(shown.sketch), shown.bodies, shown.steps);
});

/** The search and its best design, in the place of the target. Nothing, unless there is one. */
export function designStage() {
  const [task, best] = [taskFor("design"), bestDesign()];
  if (!task) return null;
  const leave = () => {
    drop("design");
    changed();
  };
  const [shown] = best?.shown ?? [];
  // Cancelled just after a restart, the server says that there is no design.
  const job =
    task.result?.status === "stopped" && best ? { result: { ...task.result, ...best } } : task;
  return el(
    ".design",
    best && [
      el("p.headline", el("strong", `Level ${best.level}`), el("span", shown.meaning)),
      h(Viewer, { solid: solid(best.puzzle), spins: true, controls: Boolean(task.result) }),
    ],
    outcome(job, best ? "Looking for a harder one" : "Designing"),
    el(
      ".row.centred",
      best && button("Open this design", () => openContent(best.puzzle), { class: "primary" }),
      task.result && button(best ? "Discard it" : "Back to the target", leave),
    ),
  );
}
