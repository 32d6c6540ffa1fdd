// What each kind of puzzle does on the page.
import { el } from "../dom.js";
import { kit } from "../server.js";
import { hooks } from "./hooks/editor.js";
import { icosoku } from "./icosoku/editor.js";
import { packing } from "./packing/editor.js";
import { clueEditor } from "./shading/clue-editor.js";
import { regionEditor } from "./shading/region-editor.js";

/** @type {Editor} */
const plainText = {
  show: ({ version }, shown) => el("pre", shown?.text ?? version.source?.file.text.slice(0, 3000)),
};

/** @type {Record<string, Editor>} */
const EDITORS = { packing, hooks, icosoku, regions: regionEditor, clues: clueEditor };

/** @param {string | null} kind */
export const editorOf = (kind) => (kind && EDITORS[kit.kinds[kind].editor ?? kind]) || plainText;
