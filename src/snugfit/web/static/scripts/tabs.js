// What the browser's tabs of this page tell each other.

const CHANNEL = new BroadcastChannel("snugfit");

/** @param {string} id Of a document whose saved work this tab has changed or deleted. */
export function tellOtherTabs(id) {
  CHANNEL.postMessage(id);
}

/** @param {(id: string) => unknown} hear */
export function listenToOtherTabs(hear) {
  CHANNEL.addEventListener("message", (event) => hear(String(event.data)));
}

/**
 * Count this tab among the users of a document or a job. Closing the tab ends that too.
 * @param {string} id
 * @param {() => Promise<unknown>} use
 */
export function whileUsing(id, use) {
  return navigator.locks.request(id, { mode: "shared" }, use);
}

/** @param {string} id */
export async function countUsers(id) {
  const { held = [] } = await navigator.locks.query();
  return held.filter((lock) => lock.name === id).length;
}
