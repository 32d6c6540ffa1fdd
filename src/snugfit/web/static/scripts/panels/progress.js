// A job as it runs, and its answer in words.
import { cancel } from "../document/tasks.js";
import { button, el } from "../dom.js";

/** @typedef {import("../server.js").Job} Job */

/** @type {Record<string, string>} */
const TONES = {
  ...Object.fromEntries(["unique", "completable", "explained"].map((status) => [status, "good"])),
  ...Object.fromEntries(
    ["unsolvable", "invalid", "multiple", "error"].map((status) => [status, "bad"]),
  ),
};

/**
 * @param {Job | undefined} job
 * @param {string} doing Such as "Counting".
 * @param {...import("../dom.js").Child} extras To follow an answer.
 */
export function outcome(job, doing, ...extras) {
  if (!job?.result) return el("", { role: "status" }, job && progress(job, doing));
  const { status, lines, message, warnings } = job.result;
  const words = status === "error" ? [sentence(message ?? "")] : lines;
  return el(
    "",
    { role: "status" },
    el(
      ".outcome",
      { class: TONES[status] },
      words.map(line),
      warnings.map((text) => el("p.note", sentence(text))),
      extras,
    ),
  );
}

/**
 * @param {Job} job
 * @param {string} doing
 */
export function progress(job, doing) {
  const { fraction, found = 0, seconds = 0, seconds_left: left } = job.progress ?? {};
  const news = [
    found > 0 && `${found.toLocaleString("en")} found`,
    left ? `about ${duration(left)} left` : seconds > 2 && `${duration(seconds)} so far`,
    job.wasRestarted && "begun again with the server",
  ];
  return el(
    ".progress",
    el("span", job.isCancelled ? "Stopping…" : [`${doing}…`, ...news.filter(Boolean)].join(" · ")),
    el("progress", {
      key: Boolean(fraction),
      "aria-label": doing,
      ...(fraction && { value: fraction }),
    }),
    button("Cancel", () => cancel(job), { disabled: job.isCancelled }),
  );
}

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? "" : ".");
}

/**
 * A count stands out from the words that explain it.
 * @param {string} text
 */
function line(text) {
  const [, number, rest] = /^([\d,]+)( .*)/.exec(text) ?? [];
  return number ? el("p", el("strong.figure", number), rest) : el("p", text);
}

/** @param {number} seconds */
function duration(seconds) {
  const units = /** @type {const} */ ([
    ["years", 31_557_600],
    ["days", 86_400],
    ["hours", 3600],
    ["min", 60],
  ]);
  const [name, length] = units.find(([, each]) => seconds > 2 * each) ?? ["s", 1];
  return `${Math.ceil(seconds / length).toLocaleString("en")} ${name}`;
}
