// Links that hold a puzzle and a position. They are in the fragment, which reaches no server.
import { puzzleOf } from "./document/documents.js";
import { hasMarks } from "./document/puzzle.js";

const UNREAD_POSITION = "the link's position does not fit its puzzle, so the puzzle is shown bare";

/**
 * @param {string} text Of the puzzle, or a name that opens it.
 * @param {Partial<Version>} version
 * @param {Version[]} [history] The text may hold marks that have been rubbed out since.
 */
export function linkTo(text, { work, toy, link }, history = []) {
  const values = new URLSearchParams({ puzzle: text });
  if (toy && !link) values.set("toy", toy.name);
  if (history.some((each) => hasMarks(each.work))) values.set("work", JSON.stringify(work));
  return `${location.origin}${location.pathname}#${values}`;
}

/** What the address holds, if it is a link to a puzzle. One that is typed may use a query. */
export function linkedPuzzle() {
  const places = [location.hash.slice(1), location.search].map((each) => new URLSearchParams(each));
  return places.find((values) => values.has("puzzle"));
}

/**
 * What a pasted link holds. It may be from another host or port, and so not open when clicked.
 * @param {Blob | string} content
 */
export function pastedLink(content) {
  const match = typeof content === "string" && /^https?:[^\s#]*#(puzzle=\S+)$/.exec(content.trim());
  return match ? new URLSearchParams(match[1]) : undefined;
}

/**
 * A link with a position always makes a new document, so it never changes the visitor's own.
 * @param {App} app
 * @param {URLSearchParams} values
 * @returns {Promise<string>} The id of its document.
 */
export async function readLinked(app, values) {
  const { puzzle: text, work, toy } = Object.fromEntries(values);
  if (!work && !toy) return app.documents.fromContent(text);
  const { versions, warnings } = await app.documents.read(text, undefined, toy);
  const position = work && (await checkedWork(app, versions[0], work));
  if (position) versions[0] = { ...versions[0], work: position };
  else if (work) warnings.push(UNREAD_POSITION);
  return app.documents.fromVersions(versions, "play", warnings);
}

/**
 * Anyone may have written a link, so its position is used only if Python can read it.
 * @type {(app: App, version: Version, text: string) => Promise<Work | undefined>}
 */
async function checkedWork(app, version, text) {
  /** @type {unknown} */
  const values = await new Response(text).json().catch(() => null);
  const work = /** @type {Work} */ (values);
  const result = await app.server.follow({}, () => ({
    question: "solved",
    puzzle: puzzleOf(version),
    work,
  }));
  return result.status === "error" ? undefined : work;
}
