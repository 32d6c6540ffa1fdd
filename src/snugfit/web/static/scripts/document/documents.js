// The documents that this tab has loaded, and the one that is open.
// Documents are plain objects. Whoever changes one calls `changed`, which saves it and redraws.
import { ref } from "vue";
import { newId } from "../ids.js";
import { kit } from "../server.js";
import { otherTabs } from "../tabs.js";
import { write } from "./saving.js";
import { kept, remove, revisionOf, ROUTINE_TASKS, summaries, summaryOf } from "./storage.js";

export class Documents {
  /** Why the last write failed, if it did. */
  error = ref("");
  #server;
  #redraws = ref(0);
  /** @type {PuzzleDocument | null} */
  #open = null;
  /** @type {Set<PuzzleDocument>} So that a job still finds its document after another is opened. */
  #loaded = new Set();
  /** @type {Set<PuzzleDocument>} */
  #unwritten = new Set();
  #isWriting = false;
  #time = 0;
  #hasAskedToPersist = false;
  /** @type {WeakSet<Task>} */
  #followed = new WeakSet();

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
  }

  get open() {
    void this.#redraws.value; // Whatever draws a document is drawn again when one changes.
    return this.#open;
  }

  get isAllSaved() {
    return ![...this.#loaded].some(hasUnsavedWork);
  }

  /** @param {PuzzleDocument | null} document */
  show(document) {
    this.#open = document;
    this.#redraws.value++;
    if (document) this.followTasks(document);
  }

  /** @param {PuzzleDocument} document */
  changed(document) {
    if (!this.#loaded.has(document)) return;
    this.#unwritten.add(document);
    if (!this.#isWriting) void this.#writeAll();
    this.#redraws.value++;
  }

  /** Writes start at once, and those that pile up meanwhile are made as one. */
  async #writeAll() {
    this.#isWriting = true;
    for (const document of this.#unwritten) {
      this.#unwritten.delete(document);
      const [id, news] = [document.id, document.inTab.news];
      try {
        await write(document, this.#now());
        this.error.value = "";
        if (document.inTab.hasOwnWork) this.#askToPersist();
      } catch (error) {
        this.error.value = `This browser is not keeping your work (${error}). Download it to be safe.`;
      }
      if (document.id !== id || document.inTab.news !== news) this.#redraws.value++;
    }
    this.#isWriting = false;
  }

  /** It never repeats, so that documents that are saved together keep their order. */
  #now() {
    return (this.#time = Math.max(Date.now(), this.#time + 1));
  }

  /** Firefox puts the question to the user, so it waits until there is work to keep. */
  #askToPersist() {
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  /** Latest first: what is stored, and what only this tab has, as the browser is not keeping it. */
  async summaries() {
    const stored = await summaries();
    const own = [...this.#loaded]
      .filter(hasUnsavedWork)
      .map((each) => summaryOf(each, this.#now()));
    const others = stored.filter(({ id }) => !own.some((each) => each.id === id));
    return [...others, ...own].sort((a, b) => b.updated - a.updated);
  }

  /** Every document, to read and not to change. */
  async all() {
    const reading = (await this.summaries()).map(async ({ id }) => {
      const own = this.#loadedAs(id);
      return own && hasUnsavedWork(own) ? own : ((await kept(id)) ?? []);
    });
    return (await Promise.all(reading)).flat();
  }

  /**
   * Begin or go on with each of a document's tasks that has no answer yet.
   * @param {PuzzleDocument} document
   */
  followTasks(document) {
    for (const task of tasksOf(document)) {
      if (task.result || this.#followed.has(task)) continue;
      this.#followed.add(task);
      // Once closed, it may be edited in another tab, and saving would then make a needless copy.
      const isRoutine = ROUTINE_TASKS.includes(String(task.request.question));
      const mayKeep = () => !isRoutine || document === this.#open;
      void this.#server.follow(
        task,
        () => ({ ...task.request, puzzle: puzzleOf(task.about), start: task.best?.puzzle }),
        (isWorthKeeping) =>
          isWorthKeeping && mayKeep() ? this.changed(document) : this.#redraws.value++,
      );
    }
  }

  /**
   * A document with the latest work in it, which may be another tab's.
   * @param {string} id
   */
  async load(id) {
    const before = this.#loadedAs(id);
    if (before && hasUnsavedWork(before)) return before;
    const stored = await kept(id);
    const revision = stored && revisionOf(stored);
    const own = this.#loadedAs(id); // A job may have changed it meanwhile.
    if (own && (hasUnsavedWork(own) || own.inTab.revision === revision)) return own;
    this.#forget(id);
    if (!stored) return null;
    const document = { ...stored, inTab: { key: newId(), revision } };
    this.#loaded.add(document);
    return document;
  }

  /** @param {string} id */
  async delete(id) {
    this.#forget(id);
    await remove(id);
    otherTabs.postMessage(id);
  }

  /** @param {string} id */
  #forget(id) {
    const document = this.#loadedAs(id);
    if (!document) return;
    for (const task of tasksOf(document)) task.isCancelled = true;
    this.#loaded.delete(document);
    this.#unwritten.delete(document);
  }

  /** @param {string} id */
  #loadedAs(id) {
    return [...this.#loaded].find((each) => each.id === id);
  }

  /**
   * The first versions of a file's problems, with its warnings. It throws if there are none.
   * @param {Blob | string} content
   * @param {string} [name]
   * @param {string} [toyName] Of the built-in toy whose tools it should have.
   */
  async read(content, name, toyName) {
    const words = typeof content === "string" ? withDate(content.trim()) : "";
    const toy = toyNamed((toyName ?? words).toLowerCase());
    const isDated = toy?.asks === "date" && !toyName;
    const { text, problems, warnings } = await this.#server.read(isDated ? words : content, name);
    const link = words && !words.includes("\n") && words.length < 2000 ? words : undefined;
    const file = { text };
    const versions = problems.map((each, problem) =>
      firstVersion({ ...each, source: { file, problem }, link, toy }),
    );
    return { versions, warnings };
  }

  /**
   * @param {Blob | string} content
   * @param {string} [name]
   * @returns {Promise<string>} The id of its document.
   */
  async fromContent(content, name) {
    const { versions, warnings } = await this.read(content, name);
    const { link, title } = versions[0];
    const same = (await summaries()).find((each) => each.fresh === link && each.title === title);
    if (same) return this.#reopened(same.id);
    versions.forEach((each, index) => {
      if (name) each.title ||= versions.length > 1 ? `${name}, problem ${index + 1}` : name;
    });
    return this.fromVersions(versions, "play", warnings);
  }

  /** @param {string} id Of a puzzle that was only looked at, and perhaps left on its answer. */
  async #reopened(id) {
    const document = await this.load(id);
    if (document?.mode === "answers") {
      document.mode = "play";
      this.changed(document);
    }
    return id;
  }

  /** @param {string} kind */
  fromBlank(kind, sketch = kit.kinds[kind].blank) {
    return this.fromVersions([firstVersion({ kind, sketch })], "build", []);
  }

  /**
   * Text that is no puzzle yet is still someone's work.
   * @param {string} text
   * @param {string} error
   */
  fromUnreadable(text, error) {
    const source = { file: { text }, problem: 0 };
    return this.fromVersions([firstVersion({ error, source })], "build", []);
  }

  /**
   * @param {Version[]} versions
   * @param {PuzzleDocument["mode"]} mode
   * @param {string[]} warnings
   */
  fromVersions(versions, mode, warnings) {
    const firstSound = versions.findIndex((each) => each.kind);
    const [problems, chosen] = [versions.map(problemOf), Math.max(0, firstSound)];
    return this.add({ problems, chosen, mode }, warnings);
  }

  /**
   * @param {Contents} contents
   * @param {string[]} [warnings]
   */
  add(contents, warnings = []) {
    const document = { ...contents, id: newId(), warnings, inTab: { key: newId() } };
    this.#loaded.add(document);
    this.changed(document);
    return document.id;
  }
}

/** @type {(first: Version) => Problem} */
export function problemOf(first) {
  return { history: [first], at: 0, tasks: {}, options: {}, shown: null };
}

/**
 * A version as the server takes it. A file's text holds more than a sketch, so it is preferred.
 * @param {Version<unknown>} version
 */
export function puzzleOf({ source, kind, sketch, title, isNamed }) {
  if (!source) return { kind, sketch, title };
  return { text: source.file.text, problem: source.problem, ...(isNamed && { title }) };
}

/** @param {PuzzleDocument} document */
const hasUnsavedWork = (document) => revisionOf(document) !== document.inTab.revision;

/** @param {PuzzleDocument} document */
const tasksOf = ({ problems }) => problems.flatMap(({ tasks }) => Object.values(tasks));

/** @param {Partial<Version>} given */
export function firstVersion(given) {
  const blank = { kind: null, title: "", isNamed: false, sketch: null, work: {}, source: null };
  return { ...blank, ...given, puzzleId: newId() };
}

/** Swedish dates are written as ISO's are. */
const today = () => new Date().toLocaleDateString("sv");

/**
 * A calendar is for the browser's today, which may not be the server's, nor that of a link's reader.
 * @param {string} words
 */
function withDate(words) {
  const entry = kit.gallery.find((each) => each.name === words.toLowerCase());
  return entry?.asks === "date" ? `${words}:${today()}` : words;
}

/** @param {string} words Such as "calendar:2026-05-01". */
function toyNamed(words) {
  const [name, date] = words.split(":");
  const entry = kit.gallery.find((each) => each.name === name);
  if (!entry?.asks) return undefined;
  const isShort = /^\d\d?-\d\d?$/.test(date);
  const full = isShort ? today().slice(0, 5) + date.replace(/\b\d\b/g, "0$&") : date;
  return { name, title: entry.title, asks: entry.asks, date: full };
}
