// Keeping documents in the browser. IndexedDB has room for files of many megabytes.
import { ref } from "vue";

/** @typedef {import("./documents.js").Document} Document */
/** @typedef {{ id: string, title: string, kind: string | null, updated: number, fresh: string }} Summary */

/** Why the last write failed, if it did. */
export const trouble = ref("");

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {Map<string, [Document, Summary]>} */
const waiting = new Map();
let isWriting = false;

/**
 * Writes start at once, and those that pile up meanwhile are made as one.
 * @param {Document} document
 * @param {Summary} summary
 */
export async function keep(document, summary) {
  waiting.set(document.id, [document, summary]);
  if (isWriting) return;
  isWriting = true;
  for (const [id, records] of waiting) {
    waiting.delete(id);
    try {
      await write((store, index) => store.put(records[index]));
      trouble.value = "";
    } catch (error) {
      trouble.value = `This browser is not keeping your work (${error}). Download it to be safe.`;
    }
  }
  isWriting = false;
}

/** @param {string} id */
export function discard(id) {
  waiting.delete(id);
  return write((store) => store.delete(id));
}

/**
 * @param {string} id
 * @returns {Promise<Document | undefined>}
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

/** @param {(store: IDBObjectStore, index: number) => unknown} change */
async function write(change) {
  const names = ["documents", "summaries"];
  const transaction = (await opened()).transaction(names, "readwrite");
  names.forEach((name, index) => change(transaction.objectStore(name), index));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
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
