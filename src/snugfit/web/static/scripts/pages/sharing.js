// Getting a puzzle out of the page: as a link, a file or text.
import { reactive } from "vue";
import { changed, current, version } from "../document/documents.js";
import { rewrite } from "../document/history.js";
import { puzzleOf } from "../document/tasks.js";
import { button, el, field, section, select } from "../dom.js";
import { kit } from "../server.js";
import { Errand } from "./errand.js";

const LONGEST_LINK = 60_000;
const LONGEST_EDITED = 300_000; // characters. A browser's text box crawls with more.

const exporting = new Errand();
const sharing = reactive({ news: "", text: /** @type {string | null} */ (null), error: "" });

export function sharingMenu() {
  const formats = version().kind ? kindOf().puzzleFormats : [];
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { popovertarget: "sharing", popovertargetaction: "hide" });
  return [
    el("button", { type: "button", popovertarget: "sharing", disabled: !version().kind }, "Share"),
    el(
      ".menu",
      { id: "sharing", popover: "auto" },
      item("Copy a link to this puzzle", copyLink),
      formats.includes("url") &&
        item("Copy its puzz.link address", async () => copy(await exported("url"))),
      item("Download a sheet with rules and answer", () => download("pdf", { booklet: true })),
      item("Edit as text", async () => Object.assign(sharing, { text: await textOf(), error: "" })),
      el("p.note", "Download the puzzle as"),
      el(
        ".row",
        formats.map((/** @type {string} */ format) => item(format, () => download(format))),
      ),
    ),
  ];
}

/** What the menu's last errand has to show. */
export function sharingNews() {
  const close = () => (sharing.text = null);
  return [
    el(
      ".floating",
      exporting.view("Writing"),
      el("", { role: "status" }, sharing.news && el("p.outcome.good", sharing.news)),
    ),
    typeof sharing.text === "string" &&
      el(".text-editor", textEditor(sharing.text, close), button("Close", close)),
  ];
}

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
 * @param {string} label
 * @param {"puzzleFormats" | "solutionFormats"} formats
 * @param {object} what
 */
export function downloadChoice(label, formats, what) {
  return select(label, [["", `${label}…`], ...kindOf()[formats]], "", (format) => {
    changed(); // which shows the label again
    if (format) void download(format, what);
  });
}

/**
 * @param {string} format
 * @param {object} [what] If it is not the puzzle itself.
 */
export async function download(format, what = {}) {
  const stem =
    version()
      .title.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 50) ?? "snugfit";
  const content = await fileOf({ format, ...what });
  if (!content) return;
  const href = URL.createObjectURL(content);
  const name = [stem, ...Object.keys(what)].join("-");
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {() => unknown} [onRead]
 */
function textEditor(text, onRead) {
  if (text.length > LONGEST_EDITED) {
    const note = `The start of ${text.length.toLocaleString("en")} characters, which are too many to edit here.`;
    return [el("p.note", note), el("pre", text.slice(0, 3000))];
  }
  const use = async () => {
    try {
      await rewrite(
        /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea.source")).value,
      );
      sharing.error = "";
      onRead?.();
    } catch (error) {
      sharing.error = /** @type {Error} */ (error).message;
    }
  };
  return [
    field("The puzzle as text", text, () => {}, {
      tag: "textarea",
      class: "source",
      rows: 14,
      key: current()?.id,
    }),
    el("p.error", { role: "alert" }, sharing.error),
    button("Use this text", use, { class: "primary" }),
  ];
}

async function copyLink() {
  const { link } = version();
  // After a # the text never reaches a server's log, and may be longer.
  const text = link ?? (await textOf());
  if (!text) return;
  const address = `${location.origin}/${link ? "?" : "#"}${new URLSearchParams({ puzzle: text })}`;
  if (address.length > LONGEST_LINK)
    announce("This puzzle is too large for a link. Download it instead.");
  else await copy(address);
}

/** @param {string | undefined} text */
async function copy(text) {
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text.trim());
    announce("Copied.");
  } catch {
    prompt("Copy this:", text.trim());
  }
}

/** @param {string} news */
function announce(news) {
  sharing.news = news;
  setTimeout(() => (sharing.news = ""), 4000);
}

async function textOf() {
  const { source, isNamed } = version();
  return source && !isNamed && current()?.problems.length === 1 ? source.file.text : exported();
}

/** @param {string} [format] By default, the puzzle's own text. */
async function exported(format) {
  return (await fileOf({ format }))?.text();
}

/** @param {object} request */
async function fileOf(request) {
  const result = await exporting.run({
    question: "export",
    puzzle: puzzleOf(version()),
    ...request,
  });
  return (
    result && new Blob([Uint8Array.from(atob(result.base64), (letter) => letter.charCodeAt(0))])
  );
}

function kindOf() {
  return kit.kinds[/** @type {string} */ (version().kind)];
}
