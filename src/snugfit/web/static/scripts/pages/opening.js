// Getting from anywhere to an open document.
import { ref } from "vue";
import { current, fromContent, load, show } from "../document/documents.js";
import { summaries } from "../document/storage.js";
import { resume } from "../document/tasks.js";
import { messageOf } from "../errors.js";

/** Why the last thing could not be opened. */
export const complaint = ref("");
export const isOpening = ref(false);

/** The user's own puzzles, the latest first. */
export const shelf = ref(/** @type {import("../document/storage.js").Summary[]} */ ([]));

export async function refreshShelf() {
  shelf.value = (await summaries()).sort((a, b) => b.updated - a.updated);
}

/** @param {string | null} id A document's, or none for the start. */
export function addressOf(id) {
  return id ? `/#open=${id}` : "/";
}

export function addressedId() {
  return new URLSearchParams(location.hash.slice(1)).get("open");
}

export async function showAddressed() {
  const id = addressedId();
  const document = id ? await load(id) : null;
  if (id !== addressedId()) return; // The user went on while it was being read.
  show(document);
  resume();
}

/**
 * @param {string | null} id A document's, or none for the start.
 * @param {boolean} [replaces] Whether Back should skip the address that this came from.
 */
export async function goTo(id, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](null, "", addressOf(id));
  complaint.value = "";
  await showAddressed();
  scrollTo(0, 0);
  if (!current()) await refreshShelf();
}

/**
 * @param {Blob | string} content
 * @param {string} [name]
 * @param {boolean} [replaces]
 */
export async function openContent(content, name, replaces) {
  isOpening.value = true;
  try {
    await goTo(await fromContent(content, name), replaces);
  } catch (error) {
    complaint.value = messageOf(error);
  }
  isOpening.value = false;
}
