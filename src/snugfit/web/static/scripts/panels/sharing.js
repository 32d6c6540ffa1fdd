// Getting a puzzle out of the page: as a link, a file or text.
import { puzzleOf } from "../document/documents.js";
import { button, el, note, row, select } from "../dom.js";
import { blobOf, offerFile } from "../downloads.js";
import { FOR_PARTS, measuresFor, measuresForm } from "./measures.js";
import { answerFor, withOptions } from "./options.js";
import { linkTo } from "../links.js";
import { textEditor } from "../pages/text.js";

const LONGEST_LINK = 60_000;
const ZIP = "application/zip";
const PICTURES = ["svg", "png", "pdf"];
const NEWS = { words: "" };
const AS_TEXT = { text: /** @type {string | undefined} */ (undefined) }; // while it is being edited

/** @param {Puzzle} puzzle */
export function sharingMenu(puzzle) {
  const { kind, puzzleId } = puzzle.version;
  const formats = kind ? puzzle.kind.puzzleFormats : [];
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { popovertarget: "sharing", popovertargetaction: "hide" });
  const downloads = [...Map.groupBy(formats, useOf)].map(([use, own]) => {
    const items = own.map((format) => item(format, () => download(puzzle, format)));
    return [note(use), row(items)];
  });
  const copyAddress = () => copy(puzzle, exported(puzzle, "url"));
  const editText = async () => (puzzle.state(AS_TEXT, puzzleId).text = await textOf(puzzle));
  return [
    el("button", { type: "button", popovertarget: "sharing", disabled: !kind }, "Share"),
    el(
      ".menu",
      { id: "sharing", popover: "auto" },
      item("Copy a link to this puzzle", () => copy(puzzle, linkFor(puzzle))),
      formats.includes("url") && item("Copy its puzz.link address", copyAddress),
      item("Download a sheet with rules and answer", () => download(puzzle, "pdf", "booklet")),
      item("Edit as text", editText),
      downloads,
      measuresForm(puzzle.app.measures, formats),
    ),
  ];
}

/** @param {string} format */
function useOf(format) {
  if (FOR_PARTS.includes(format)) return "Download parts to print or cut";
  return PICTURES.includes(format) ? "Download a picture" : "Download the puzzle as a file";
}

/**
 * What has come of the menu's last choice.
 * @param {Puzzle} puzzle
 */
export function sharingNews(puzzle) {
  const [{ words }, editing] = [puzzle.state(NEWS), puzzle.state(AS_TEXT, puzzle.version.puzzleId)];
  const close = () => (editing.text = undefined);
  const news = el("", { role: "status" }, words && el("p.outcome.good", words));
  return [
    el(".floating", puzzle.exporting.view("Writing"), news),
    editing.text !== undefined && el(".text-editor", textEditor(puzzle, editing.text, close)),
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {object} solution
 */
export function solutionDownload(puzzle, solution) {
  const [label, formats] = ["Download this solution", puzzle.kind.solutionFormats];
  const menu = select(label, [["", `${label}…`], ...formats], "", (format) => {
    puzzle.changed(); // which shows the label again
    if (format) void download(puzzle, format, "export", solution);
  });
  return [menu, measuresForm(puzzle.app.measures, formats)];
}

/**
 * @param {Puzzle} puzzle
 * @param {string} format
 * @param {"export" | "booklet" | "explanation"} [question]
 * @param {object} [solution] To export instead of the puzzle.
 */
export async function download(puzzle, format, question = "export", solution) {
  const words = puzzle.version.title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const stem = words?.join("-").slice(0, 50) ?? "snugfit";
  const { solution: shown, partial } = onScreen(puzzle);
  if (question === "export" && PICTURES.includes(format)) solution ??= shown;
  const request = solution ? withOptions(puzzle, question, { solution, partial }) : { question };
  const measures = measuresFor(puzzle.app.measures, format);
  const content = await fileOf(puzzle, { ...request, format, measures });
  if (!content) return;
  const name = stem + (solution ? "-solution" : question === "export" ? "" : `-${question}`);
  const extension = content.type === ZIP ? "zip" : format === "laser" ? "laser.svg" : format;
  offerFile(content, `${name}.${extension}`);
}

/**
 * What the stage shows besides the puzzle: a design, as text, or one of the solutions.
 * The most that fit is `partial`: it may leave cells empty and pieces out.
 * @param {Puzzle} puzzle
 * @returns {{ design?: string, solution?: object, partial?: boolean }}
 */
function onScreen(puzzle) {
  const [{ mode }, { shown }] = [puzzle.document, puzzle.problem];
  if (mode === "build") {
    const task = puzzle.taskFor("design");
    return { design: task?.result?.puzzle ?? task?.best?.puzzle };
  }
  if (mode !== "answers" || !shown) return {};
  const purpose = shown.what === "solve" ? `solve ${shown.number}` : shown.what;
  const task = answerFor(puzzle, purpose);
  const { solutions = [], puzzle: other } = task?.result ?? {};
  if (solutions.length !== 1 || other) return {};
  return { solution: solutions[0], partial: task?.request.question === "most" };
}

/** @param {Puzzle} puzzle */
async function linkFor(puzzle) {
  const [{ version }, { design }] = [puzzle, onScreen(puzzle)];
  const text = design ?? version.link ?? (await textOf(puzzle));
  if (!text) return undefined;
  const address = design ? linkTo(text, {}) : linkTo(text, version, puzzle.problem.history);
  if (address.length <= LONGEST_LINK) return address;
  announce(puzzle, "This puzzle is too large for a link. Download it instead.");
  return undefined;
}

/**
 * Safari lets the clipboard be written only during a click, so it is given a promise of the text.
 * @param {Puzzle} puzzle
 * @param {string | Promise<string | undefined>} coming
 */
export async function copy(puzzle, coming) {
  const blob = Promise.resolve(coming).then((text) =>
    text
      ? new Blob([text.trimEnd()], { type: "text/plain" })
      : Promise.reject(new Error("no text")),
  );
  blob.catch(() => {}); // The reason is on the screen already.
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    announce(puzzle, "Copied.");
  } catch {
    const text = await coming;
    if (text) prompt("Copy this:", text.trim());
  }
}

/** @type {(puzzle: Puzzle, words: string) => void} */
function announce(puzzle, words) {
  puzzle.state(NEWS).words = words;
  setTimeout(() => (puzzle.state(NEWS).words = ""), 4000);
}

/** @param {Puzzle} puzzle */
async function textOf(puzzle) {
  const { source, isNamed } = puzzle.version;
  const isWholeFile =
    !onScreen(puzzle).design && source && !isNamed && puzzle.document.problems.length === 1;
  return isWholeFile ? source.file.text : exported(puzzle);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} [format] By default, the puzzle's own text.
 */
async function exported(puzzle, format) {
  return (await fileOf(puzzle, { question: "export", format }))?.text();
}

/**
 * @param {Puzzle} puzzle
 * @param {Question} request
 */
async function fileOf(puzzle, request) {
  const subject = onScreen(puzzle).design ?? puzzleOf(puzzle.version);
  const result = await puzzle.exporting.run({ ...request, puzzle: subject });
  return result?.base64 ? blobOf(result.base64, result.plates ? ZIP : "") : undefined;
}
