// Getting from anywhere to an open document.
import { ref } from "vue";
import { fromContent, show } from "../document/documents.js";
import { summaries } from "../document/storage.js";
import { resume } from "../document/tasks.js";

/** Why the last thing could not be opened. */
export const complaint = ref("");
export const isOpening = ref(false);

/** The user's own puzzles, the latest first. */
export const shelf = ref(/** @type {import("../document/storage.js").Summary[]} */ ([]));

export async function refreshShelf() {
  shelf.value = (await summaries()).sort((a, b) => b.updated - a.updated);
}

/**
 * @param {string | null} id A document's, or none for the start.
 * @param {boolean} [replaces] Whether Back should skip the address that this came from.
 */
export async function goTo(id, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](null, "", id ? `/#open=${id}` : "/");
  complaint.value = "";
  await show(id);
  resume();
  scrollTo(0, 0);
  if (!id) await refreshShelf();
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
    complaint.value = /** @type {Error} */ (error).message;
  }
  isOpening.value = false;
}
