// Editing a puzzle as text.
import { ref } from "vue";
import { current, version } from "../document/documents.js";
import { rewrite } from "../document/history.js";
import { button, el, field, section } from "../dom.js";
import { messageOf } from "../errors.js";

const LONGEST_EDITED = 300_000; // characters. A browser's text box crawls with more.

const fault = ref({ stamp: "", message: "" });

/**
 * For a puzzle that has no drawing, or text that is no puzzle yet.
 * @returns {import("../kinds/benches.js").View}
 */
export function textView() {
  const words = "This has no drawing, so it is edited as text.";
  return {
    stage: textEditor(version().source?.file.text ?? ""),
    panel: section("Text", el("p.note", words)),
  };
}

/**
 * @param {string} text
 * @param {() => unknown} [onRead]
 */
export function textEditor(text, onRead) {
  if (text.length > LONGEST_EDITED) {
    const note = `The start of ${text.length.toLocaleString("en")} characters, which are too many to edit here.`;
    return [el("p.note", note), el("pre", text.slice(0, 3000))];
  }
  const use = async () => {
    try {
      await rewrite(
        /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea.source")).value,
      );
      onRead?.();
    } catch (error) {
      fault.value = { stamp: version().stamp, message: messageOf(error) };
    }
  };
  return [
    field("The puzzle as text", text, () => {}, {
      tag: "textarea",
      class: "source",
      rows: 14,
      key: current()?.inTab.key,
    }),
    el("p.error", { role: "alert" }, fault.value.stamp === version().stamp && fault.value.message),
    button("Use this text", use, { class: "primary" }),
  ];
}
