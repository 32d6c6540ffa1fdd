// A count by pieces, as a table.
import { el, note, plural } from "../dom.js";

/**
 * @typedef {Record<(typeof COUNTS)[number][0], number> & { pieces: Record<string, number>,
 *   levels?: Record<string, number>, image_of?: unknown }} Subset
 */

const MOST_ROWS = 1000;
const COUNTS = /** @type {const} */ ([
  ["total", "In total"],
  ["up_to_rotation", "Up to rotation"],
  ["up_to_symmetry", "Up to symmetry"],
  ["assemblable", "Can be assembled"],
]);

/** @param {Subset[]} subsets The `groups` of a count. */
export function subsetsTable(subsets) {
  const counts = COUNTS.filter(([key]) => key in subsets[0]);
  const hasLevels = "levels" in subsets[0];
  const headings = ["Pieces", ...counts.map(([, name]) => name), hasLevels && "Level: solutions"];
  const rows = subsets.slice(0, MOST_ROWS).map((subset) => {
    const names = Object.entries(subset.pieces).map(([name, n]) => (n > 1 ? `${n} ${name}` : name));
    const levels = Object.entries(subset.levels ?? {}).map(([level, n]) => `${level}: ${n}`);
    return el(
      "tr",
      el("th", { scope: "row" }, (names.join(", ") || "none") + (subset.image_of ? " *" : "")),
      counts.map(([key]) => el("td", figure(subset[key]))),
      hasLevels && el("td", levels.join(", ")),
    );
  });
  const head = headings.map((name) => name && el("th", { scope: "col" }, name));
  return [
    el("h2", `${plural(subsets.length, "subset")} of the pieces`),
    el(
      ".subsets",
      { tabindex: 0, role: "region", "aria-label": "Counts by pieces" },
      el("table", el("thead", el("tr", head)), el("tbody", rows)),
    ),
    subsets.some((subset) => subset.image_of) &&
      note("* An image of an earlier row, so it adds nothing to the count up to symmetry."),
    subsets.length > MOST_ROWS &&
      note(`These are the first ${figure(MOST_ROWS)}. The command's --csv gives them all.`),
  ];
}

/** @param {number} count JSON's numbers lose their last digits past 2^53. */
function figure(count) {
  return Number.isSafeInteger(count) ? count.toLocaleString("en") : count.toPrecision(6);
}
