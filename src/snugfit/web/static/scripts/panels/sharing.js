// Getting a puzzle out of the page: as a link, a file or text.
import { changed, current, transient, version } from "../document/documents.js";
import { puzzleOf } from "../document/tasks.js";
import { button, el, select } from "../dom.js";
import { kit } from "../server.js";
import { Errand } from "./errand.js";
import { FOR_PARTS, measuresFor, measuresForm } from "./measures.js";
import { textEditor } from "../pages/text.js";

const LONGEST_LINK = 60_000;
const ZIP = "application/zip";
const PICTURES = ["svg", "png", "pdf"];

const exporting = new Errand();
const sharing = transient({
  news: "",
  text: /** @type {string | null} */ (null),
  stamp: "",
  hasExported: false,
});

export function sharingMenu() {
  /** @type {string[]} */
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
      item("Download a sheet with rules and answer", () => download("pdf", "booklet")),
      item("Edit as text", async () =>
        Object.assign(sharing, { text: await textOf(), stamp: version().stamp }),
      ),
      [...new Set(formats.map(useOf))].map((use) => [
        el("p.note", use),
        el(
          ".row",
          formats
            .filter((format) => useOf(format) === use)
            .map((format) => item(format, () => download(format))),
        ),
      ]),
      measuresForm(formats),
    ),
  ];
}

/** @param {string} format */
function useOf(format) {
  if (FOR_PARTS.includes(format)) return "Download parts to print or cut";
  return PICTURES.includes(format) ? "Download a picture" : "Download the puzzle as a file";
}

/** What the menu's last errand has to show. */
export function sharingNews() {
  const close = () => (sharing.text = null);
  return [
    el(
      ".floating",
      sharing.hasExported && exporting.view("Writing"),
      el("", { role: "status" }, sharing.news && el("p.outcome.good", sharing.news)),
    ),
    typeof sharing.text === "string" &&
      sharing.stamp === version().stamp &&
      el(".text-editor", textEditor(sharing.text, close), button("Close", close)),
  ];
}

/**
 * @param {object} solution
 */
export function solutionDownload(solution) {
  const label = "Download this solution";
  const menu = select(label, [["", `${label}…`], ...kindOf().solutionFormats], "", (format) => {
    changed(); // which shows the label again
    if (format) void download(format, "export", solution);
  });
  return [menu, measuresForm(kindOf().solutionFormats)];
}

/**
 * @param {string} format
 * @param {"export" | "booklet" | "explanation"} [question]
 * @param {object} [solution] To export instead of the puzzle.
 */
export async function download(format, question = "export", solution) {
  const stem =
    version()
      .title.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 50) ?? "snugfit";
  const content = await fileOf({ question, format, solution, measures: measuresFor(format) });
  if (!content) return;
  const href = URL.createObjectURL(content);
  const name = stem + (solution ? "-solution" : question === "export" ? "" : `-${question}`);
  const extension = content.type === ZIP ? "zip" : format === "laser" ? "laser.svg" : format;
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
export async function copy(text) {
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text.trimEnd());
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
  sharing.hasExported = true;
  const result = await exporting.run({
    question: "export",
    puzzle: puzzleOf(version()),
    ...request,
  });
  if (!result) return undefined;
  const bytes = Uint8Array.from(atob(result.base64), (letter) => letter.charCodeAt(0));
  return new Blob([bytes], { type: result.plates ? ZIP : "" });
}

function kindOf() {
  return kit.kinds[/** @type {string} */ (version().kind)];
}
