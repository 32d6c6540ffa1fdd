// Telling what the server refused from a fault in these scripts.

/** The server's own words on why it could not read something. */
export class Refusal extends Error {}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return `This is a bug: ${error}`;
}
