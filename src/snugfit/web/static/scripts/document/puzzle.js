// One problem of a document, as the page works on it: its edits, its questions and its controls.
import { reactive } from "vue";
import { newId } from "../ids.js";
import { SingleRequest } from "../panels/request.js";
import { kit } from "../server.js";
import { problemOf } from "./documents.js";

// Every version is saved again with each change, so a large puzzle keeps fewer.
const [FEWEST_KEPT, MOST_KEPT, CHARACTERS_KEPT] = [12, 300, 1_500_000];

/** @param {Work} work */
export const hasMarks = (work) => Object.values(work).some((each) => Object.keys(each).length > 0);

/** @template Sketch */
export class Puzzle {
  /** @type {Map<unknown, { key: unknown, value: unknown }>} */
  #cache = new Map();
  /** @type {Version | undefined} The last whose marks an edit under Build has cleared. */
  #cleared;
  #rewrites = 0;

  /**
   * @param {App} app
   * @param {PuzzleDocument} document
   * @param {Problem} problem
   */
  constructor(app, document, problem) {
    this.app = app;
    this.document = document;
    this.problem = problem;
    this.generating = new SingleRequest(app.server);
    this.exporting = new SingleRequest(app.server);
    this.fetchingParts = new SingleRequest(app.server);
  }

  get version() {
    return /** @type {Version<Sketch>} */ (this.problem.history[this.problem.at]);
  }

  get sketch() {
    return this.version.sketch;
  }

  /** What its kind can do. Text that is no puzzle yet has no kind to ask about. */
  get kind() {
    return kit.kinds[/** @type {string} */ (this.version.kind)];
  }

  /** They are empty until the server has described the puzzle. */
  get aids() {
    return this.taskFor("describe")?.result?.aids ?? {};
  }

  /**
   * A value that stays with this puzzle, unsaved, and is made again whenever `key` changes.
   * @template T
   * @param {unknown} name
   * @param {unknown} key
   * @param {() => T} make
   */
  cached(name, key, make) {
    if (this.#cache.get(name)?.key !== key) this.#cache.set(name, { key, value: make() });
    return /** @type {T} */ (this.#cache.get(name)?.value);
  }

  /**
   * This puzzle's own copy of some state, such as the chosen tool. Changing it redraws the page.
   * @template {object} T
   * @param {T} initial A constant, which also serves as the state's name.
   * @param {string | number} [key] The state starts afresh whenever this changes.
   */
  state(initial, key = "") {
    return this.cached(initial, key, () => reactive(structuredClone(initial)));
  }

  /** Save and redraw. */
  changed() {
    this.app.documents.changed(this.document);
  }

  /** @param {Partial<PuzzleDocument>} changes */
  updateDocument(changes) {
    Object.assign(this.document, changes);
    this.changed();
  }

  /**
   * Change the puzzle. Its old title, grade or date would no longer be true, nor its marks.
   * @param {(sketch: Sketch) => Sketch} change
   * @param {string} [stroke] A drag is one change: each call starts again from before it.
   * @param {(sketch: Sketch) => string} [titleOf]
   */
  edit(change, stroke, titleOf = () => "") {
    this.#commit(stroke, (before) => {
      const sketch = change(before.sketch);
      if (JSON.stringify(sketch) === JSON.stringify(before.sketch)) return before;
      if (this.document.mode === "build" && hasMarks(before.work)) this.#cleared = before;
      const title = before.isNamed ? before.title : titleOf(sketch);
      const toy = before.toy && { ...before.toy, date: undefined };
      const unsourced = { source: null, link: undefined, puzzleId: newId() };
      return { ...before, ...unsourced, sketch, title, toy, work: {} };
    });
  }

  /** How many steps to undo to have the marks that an edit has cleared, or else 0. */
  get stepsToMarks() {
    const { history, at } = this.problem;
    const index = this.#cleared ? history.indexOf(this.#cleared) : -1;
    return index < 0 || hasMarks(this.version.work) ? 0 : Math.max(0, at - index);
  }

  forgetClearedMarks() {
    this.#cleared = undefined;
    this.changed();
  }

  /**
   * Make a change after which its owner would still call it the same puzzle.
   * @param {Sketch} sketch
   * @param {Work} [work]
   */
  amend(sketch, work = this.version.work) {
    const unsourced = { source: null, link: undefined, puzzleId: newId() };
    this.#commit(undefined, (before) => ({ ...before, ...unsourced, sketch, work }));
  }

  /** @param {Partial<Sketch>} changes */
  set(changes) {
    this.edit((old) => ({ ...old, ...changes }));
  }

  /**
   * Change the player's work.
   * @param {(work: Work) => Work} change
   * @param {string} [stroke]
   */
  play(change, stroke) {
    this.#commit(stroke, (before) => ({ ...before, work: change(before.work) }));
  }

  /** @param {string} title */
  rename(title) {
    this.#commit(undefined, (old) => ({ ...old, title, isNamed: title !== "", link: undefined }));
  }

  /**
   * Put other text in the place of this problem. It throws if that is no puzzle.
   * @param {string} text
   * @param {boolean} [keepsTitle] If the user gave it.
   */
  async rewrite(text, keepsTitle = false) {
    const turn = ++this.#rewrites;
    const { versions, warnings } = await this.app.documents.read(text);
    if (turn !== this.#rewrites) return; // Answers may arrive out of order, and the last text counts.
    const { problems } = this.document;
    const isSameFile = versions.length === problems.length;
    if (!isSameFile) problems.push(...versions.slice(1).map(problemOf));
    this.document.warnings = warnings;
    const version = versions[isSameFile ? problems.indexOf(this.problem) : 0];
    this.#commit(undefined, ({ title, isNamed }) =>
      keepsTitle && isNamed ? { ...version, title, isNamed, link: undefined } : version,
    );
  }

  /** @param {number} steps Back to undo, and forward to redo. */
  canStep(steps) {
    return Boolean(this.problem.history[this.problem.at + steps]);
  }

  /** @param {number} steps */
  step(steps) {
    if (!this.canStep(steps)) return;
    this.problem.at += steps;
    this.changed();
  }

  /**
   * @param {string | undefined} stroke
   * @param {(before: Version<Sketch>) => Version} next
   */
  #commit(stroke, next) {
    const { problem } = this;
    const start = stroke && this.version.stroke === stroke ? problem.at - 1 : problem.at;
    const before = /** @type {Version<Sketch>} */ (problem.history[start]);
    const after = next(before);
    if (after === before && start === problem.at) return;
    const size = JSON.stringify([after.sketch, after.work]).length;
    const room = Math.min(MOST_KEPT, Math.max(FEWEST_KEPT, Math.floor(CHARACTERS_KEPT / size)));
    const added = after === before ? [] : [{ ...after, stroke }];
    problem.history = [...problem.history.slice(0, start + 1), ...added].slice(-room);
    problem.at = problem.history.length - 1;
    problem.lastChange = newId();
    this.changed();
  }

  /**
   * Put a question to the server. The task is saved with the problem, so it outlasts a reload.
   * @param {string} purpose Another task for the same purpose is cancelled.
   * @param {Question} request All but the puzzle.
   */
  ask(purpose, request) {
    this.drop(purpose);
    this.problem.tasks[purpose] = { about: this.version, request, key: newId() };
    this.changed();
    this.app.documents.followTasks(this.document);
  }

  /** @param {Job} job */
  cancel(job) {
    job.isCancelled = true;
    this.changed();
  }

  /** @param {string} purpose */
  drop(purpose) {
    const task = this.problem.tasks[purpose];
    delete this.problem.tasks[purpose];
    if (task) this.cancel(task);
  }

  /**
   * The task for a purpose, unless the puzzle has changed since, or any work that it was about.
   * @param {string} purpose
   */
  taskFor(purpose) {
    const [task, { puzzleId, work }] = [this.problem.tasks[purpose], this.version];
    const isFresh = task?.about.puzzleId === puzzleId && (task.request.work ?? work) === work;
    return isFresh ? task : undefined;
  }

  /** Searches that still run for an earlier version, which undoing would bring back. */
  staleSearches() {
    return Object.values(this.problem.tasks).filter(
      (task) => task.progress && !task.result && task.about.puzzleId !== this.version.puzzleId,
    );
  }

  /**
   * Put an answer on the board, under Answers.
   * @param {string} what
   */
  showAnswer(what, number = 1) {
    this.problem.shown = { what, number };
    this.updateDocument({ mode: "answers" });
  }

  /**
   * @param {string} purpose
   * @param {Question} request
   */
  askAndShow(purpose, request) {
    this.ask(purpose, request);
    this.showAnswer(purpose);
  }
}
