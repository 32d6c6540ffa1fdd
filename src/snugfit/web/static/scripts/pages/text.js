// Editing a puzzle as text.
import { button, el, field, note, section, withValue } from "../dom.js";
import { messageOf } from "../server.js";

const LONGEST_EDITED = 300_000; // characters. A browser's text box crawls with more.

// It outlasts the box, which goes when another tab of the puzzle is looked at.
const DRAFT = { text: /** @type {string | undefined} */ (undefined), fault: "" };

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
 * @param {() => unknown} [onClose] If it can be closed, as it then is once the text has been read.
 */
export function textEditor(puzzle, text, onClose) {
  const draft = puzzle.state(DRAFT, puzzle.version.puzzleId);
  const close = () => {
    Object.assign(draft, DRAFT);
    onClose?.();
  };
  const closing = onClose && button("Close", close);
  if (text.length > LONGEST_EDITED) {
    const words = `The start of ${text.length.toLocaleString("en")} characters, which are too many to edit here.`;
    return [note(words), el("pre", text.slice(0, 3000)), closing];
  }
  const use = async () => {
    const typed = draft.text ?? text;
    // Reading it again would lose what the text does not hold, such as marks and a toy's tools.
    if (typed === text && puzzle.version.kind) return close();
    try {
      await puzzle.rewrite(typed);
      onClose?.();
    } catch (error) {
      draft.fault = messageOf(error);
    }
  };
  const onInput = withValue((typed) => (draft.text = typed));
  const classes = { source: true, unsaved: (draft.text ?? text) !== text };
  const attributes = { tag: "textarea", class: classes, rows: 14, onInput };
  return [
    field("The puzzle as text", draft.text ?? text, () => {}, attributes),
    el("p.error", { role: "alert" }, draft.fault),
    button("Use this text", use, { class: "primary" }),
    closing,
  ];
}
