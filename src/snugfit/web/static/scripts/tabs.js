// What the browser's tabs of this page tell each other.

/** Each message is the id of a document whose saved work a tab has changed or deleted. */
export const otherTabs = new BroadcastChannel("snugfit");

/**
 * Count this tab among the users of a document or a job. Closing the tab ends that too.
 * @param {string} id
 * @param {() => Promise<unknown>} use
 */
export async function whileUsing(id, use) {
  return (await heldLocks()) ? navigator.locks.request(id, { mode: "shared" }, use) : use();
}

/** @param {string} id */
export async function countUsers(id) {
  return ((await heldLocks()) ?? []).filter((lock) => lock.name === id).length;
}

/** There are no locks on plain http, nor where site data is blocked. */
async function heldLocks() {
  try {
    return (await navigator.locks.query()).held;
  } catch {
    return undefined;
  }
}
