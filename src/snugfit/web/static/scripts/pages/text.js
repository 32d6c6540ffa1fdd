// Editing a puzzle as text.
import { button, el, field, note, section } from "../dom.js";
import { messageOf } from "../server.js";

const LONGEST_EDITED = 300_000; // characters. A browser's text box crawls with more.

const FAULT = { message: "" };

/**
 * For a puzzle that has no drawing, or text that is no puzzle yet.
 * @param {Puzzle} puzzle
 */
export function textView(puzzle) {
  const words = "This has no drawing, so it is edited as text.";
  return {
    stage: textEditor(puzzle, puzzle.version.source?.file.text ?? ""),
    panel: section("Text", note(words)),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @param {() => unknown} [onRead]
 */
export function textEditor(puzzle, text, onRead) {
  if (text.length > LONGEST_EDITED) {
    const words = `The start of ${text.length.toLocaleString("en")} characters, which are too many to edit here.`;
    return [note(words), el("pre", text.slice(0, 3000))];
  }
  const fault = puzzle.state(FAULT, puzzle.version.puzzleId);
  const use = async () => {
    const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea.source"));
    try {
      await puzzle.rewrite(box.value);
      onRead?.();
    } catch (error) {
      fault.message = messageOf(error);
    }
  };
  return [
    field("The puzzle as text", text, () => {}, { tag: "textarea", class: "source", rows: 14 }),
    el("p.error", { role: "alert" }, fault.message),
    button("Use this text", use, { class: "primary" }),
  ];
}
