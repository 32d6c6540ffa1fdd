// Keeping documents in the browser. IndexedDB has room for files of many megabytes.
import { revisionOf } from "./revisions.js";

/** @typedef {Omit<import("./documents.js").Document, "inTab">} Stored */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} title
 * @property {string | null} kind
 * @property {number} updated
 * @property {string} fresh The link that opens it, while it is untouched.
 * @property {boolean} [isCopy]
 * @property {string} [revision] Earlier releases stored none.
 */

/** @typedef {{ document: Stored, summary: Summary }} Records */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * It reads and writes in one transaction, so that no other tab can come between.
 * @param {string} id
 * @param {(storedRevision: string | undefined) => Records | undefined} choose What to write.
 * @returns {Promise<Summary | undefined>} Of what was written, if anything was.
 */
export function keep(id, choose) {
  return write(async (documents, summaries) => {
    /** @type {Summary | undefined} */
    const summary = await resultOf(summaries.get(id));
    const records = choose(
      summary && (summary.revision ?? revisionOf(await resultOf(documents.get(id)))),
    );
    if (!records) return undefined;
    documents.put(records.document);
    summaries.put(records.summary);
    return records.summary;
  });
}

/** @param {string} id */
export function remove(id) {
  return write(async (...stores) => stores.forEach((store) => store.delete(id)));
}

/**
 * @param {string} id
 * @returns {Promise<Stored | undefined>}
 */
export function kept(id) {
  return look("documents", (store) => store.get(id));
}

/** @returns {Promise<Summary[]>} */
export async function summaries() {
  return (await look("summaries", (store) => store.getAll())) ?? [];
}

/**
 * @param {string} name
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function look(name, ask) {
  try {
    return await resultOf(ask((await opened()).transaction(name).objectStore(name)));
  } catch {
    return undefined; // A private window may have no storage. Writing says so.
  }
}

/**
 * @template T
 * @param {(documents: IDBObjectStore, summaries: IDBObjectStore) => Promise<T>} change
 */
async function write(change) {
  const transaction = (await opened()).transaction(["documents", "summaries"], "readwrite");
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const changeAndCommit = async () => {
    const result = await change(
      transaction.objectStore("documents"),
      transaction.objectStore("summaries"),
    );
    transaction.commit();
    return result;
  };
  const [result] = await Promise.all([changeAndCommit(), done]);
  return result;
}

function opened() {
  if (!database) {
    const request = indexedDB.open("snugfit", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("documents", { keyPath: "id" });
      request.result.createObjectStore("summaries", { keyPath: "id" });
    };
    database = resultOf(request);
  }
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
