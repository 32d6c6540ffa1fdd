// Telling whether two tabs hold the same work in a document.

/** @typedef {import("./documents.js").Document} Document */
/** @typedef {import("./storage.js").Stored} Stored */

// The page asks these by itself, in any tab that looks.
const ROUTINE_TASKS = ["describe", "solved"];

/**
 * Text that changes with each edit, move, undo, setting or question, but not with looking around.
 * Tabs that follow one job get one answer, so its arrival is no change either.
 * @param {Stored} document
 */
export function revisionOf({ problems }) {
  return JSON.stringify(
    problems.map(({ lastChange, at, options, brief, tasks }) => {
      const asked = Object.entries(tasks)
        .filter(([purpose]) => !ROUTINE_TASKS.includes(purpose))
        // After the server's restart, each tab begins a job of its own.
        .map(([purpose, task]) => [
          purpose,
          task.stamp,
          task.isCancelled,
          task.wasRestarted && task.id,
        ]);
      return [lastChange, at, options, brief, asked];
    }),
  );
}

/** @param {Document} document */
export function hasUnsavedWork(document) {
  return revisionOf(document) !== document.inTab.revision;
}
