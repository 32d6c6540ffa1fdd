// Keeping documents in the browser. IndexedDB has room for files of many megabytes.
import { movesOf } from "../kinds/packing/sketch.js";

// The page asks these by itself, in any tab that looks.
export const ROUTINE_TASKS = ["describe", "solved"];

/**
 * Text that changes with each edit, move, undo, setting or question, but not with looking around.
 * Tabs that follow one job get one answer, so its arrival is no change either.
 * @param {Stored} document
 */
export function revisionOf({ problems }) {
  return JSON.stringify(
    problems.map(({ lastChange, at, options, design, tasks }) => {
      const asked = Object.entries(tasks)
        .filter(([purpose]) => !ROUTINE_TASKS.includes(purpose))
        // After the server's restart, each tab begins a job of its own.
        .map(([purpose, task]) => [
          purpose,
          task.key,
          task.isCancelled,
          task.wasRestarted && task.id,
        ]);
      return [lastChange, at, options, design, asked];
    }),
  );
}

/**
 * It reads and writes in one transaction, so that no other tab can come between.
 * @param {string} id
 * @param {number} time
 * @param {(storedRevision: string | undefined) => Stored | undefined} choose What to write.
 * @returns {Promise<Summary | undefined>} Of what was written, if anything was.
 */
export function keep(id, time, choose) {
  return write(async (documents, summaries) => {
    const summary = /** @type {Summary | undefined} */ (await resultOf(summaries.get(id)));
    const document = choose(
      summary && (summary.revision ?? revisionOf(upgraded(await resultOf(documents.get(id))))),
    );
    if (!document) return undefined;
    const written = summaryOf(document, time);
    documents.put(document);
    summaries.put(written);
    return written;
  });
}

/** @type {(document: Stored, updated: number) => Summary} */
export function summaryOf(document, updated) {
  const { id, isCopy, problems, chosen } = document;
  const { history, at } = problems[chosen];
  const { title, kind, link } = history[at];
  const fresh = history.length === 1 && !isCopy ? (link ?? "") : "";
  return { id, title, kind, updated, fresh, isCopy, revision: revisionOf(document) };
}

/** @param {string} id */
export function remove(id) {
  return write(async (...stores) => stores.forEach((store) => store.delete(id)));
}

/** @param {string} id */
export async function kept(id) {
  const record = await look("documents", (store) => store.get(id));
  return record ? upgraded(record) : undefined;
}

export async function summaries() {
  return /** @type {Summary[]} */ ((await look("summaries", (store) => store.getAll())) ?? []);
}

/**
 * Give today's keys and options to a document that an earlier release stored.
 * @param {unknown} record
 */
function upgraded(record) {
  /** @type {(values: object, from: string, to: string) => void} */
  const rename = (values, from, to) => {
    if (from in values) Reflect.set(values, to, Reflect.get(values, from));
    Reflect.deleteProperty(values, from);
  };
  const document = /** @type {Stored} */ (record);
  for (const problem of document.problems) {
    const tasks = Object.values(problem.tasks);
    rename(problem, "brief", "design");
    for (const task of tasks) {
      rename(task, "stamp", "key");
      const { assemble, turns, ...others } = task.request.options ?? {};
      if (!assemble) continue;
      const moves = turns ? "turns" : "slides";
      const isRule = moves === movesOf(/** @type {PackingSketch} */ (task.about.sketch));
      task.request.options = isRule ? others : { moves, ...others };
    }
    for (const version of [...problem.history, ...tasks.map(({ about }) => about)]) {
      rename(version, "stamp", "puzzleId");
    }
  }
  return document;
}

/**
 * @param {string} name
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function look(name, ask) {
  try {
    return await resultOf(ask((await begin([name], "readonly")).objectStore(name)));
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {(documents: IDBObjectStore, summaries: IDBObjectStore) => Promise<T>} change
 */
async function write(change) {
  const transaction = await begin(["documents", "summaries"], "readwrite");
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const changing = change(
    transaction.objectStore("documents"),
    transaction.objectStore("summaries"),
  );
  await Promise.all([changing.then(() => transaction.commit()), done]);
  return changing;
}

/**
 * Safari drops a connection that is left open, so each transaction has its own.
 * It throws if the browser blocks storage.
 * @param {string[]} names
 * @param {"readonly" | "readwrite"} mode
 */
async function begin(names, mode) {
  const request = indexedDB.open("snugfit", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("documents", { keyPath: "id" });
    request.result.createObjectStore("summaries", { keyPath: "id" });
  };
  await resultOf(request);
  const transaction = request.result.transaction(names, mode);
  request.result.close(); // once the transaction is done
  return transaction;
}

/** @type {(request: IDBRequest) => Promise<unknown>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
