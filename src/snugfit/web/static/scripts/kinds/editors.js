// What each kind of puzzle does on the page.
import { el } from "../dom.js";
import { hooks } from "./hooks/editor.js";
import { icosoku } from "./icosoku/editor.js";
import { lits } from "./lits/editor.js";
import { packing } from "./packing/editor.js";

/** @type {Editor} */
const plainText = {
  show: ({ version }, shown) => el("pre", shown?.text ?? version.source?.file.text.slice(0, 3000)),
};

/** @type {Record<string, Editor>} */
const EDITORS = { packing, lits, hooks, icosoku };

/** @param {string | null} kind */
export const editorOf = (kind) => EDITORS[kind ?? ""] ?? plainText;
