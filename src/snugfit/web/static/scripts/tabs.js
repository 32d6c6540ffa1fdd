// What the browser's tabs of this page tell each other.

/** Each message is the id of a document whose saved work a tab has changed or deleted. */
export const otherTabs = new BroadcastChannel("snugfit");

/**
 * Count this tab among the users of a document or a job. Closing the tab ends that too.
 * @param {string} id
 * @param {() => Promise<unknown>} use
 */
export function whileUsing(id, use) {
  if (!navigator.locks) return use(); // Plain http has none, and then each tab is on its own.
  return navigator.locks.request(id, { mode: "shared" }, use);
}

/** @param {string} id */
export async function countUsers(id) {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.filter((lock) => lock.name === id).length;
}
