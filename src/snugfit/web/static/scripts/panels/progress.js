// A job as it runs, and its answer in words.
import { button, el, note } from "../dom.js";

/** @typedef {{ cancel: (job: Job) => void }} Owner The puzzle or request that a job belongs to. */

const GOOD = ["unique", "completable", "explained"];
const BAD = ["unsolvable", "invalid", "multiple", "error"];

/**
 * A job with other words for its answer, if it has one.
 * @param {Job | undefined} job
 * @param {(result: Result) => string[]} words
 */
export function reworded(job, words) {
  return job?.result ? { result: { ...job.result, lines: words(job.result) } } : job;
}

/**
 * @param {Owner} owner
 * @param {Job | undefined} job
 * @param {string} doing Such as "Counting".
 * @param {...Child} extras To follow an answer.
 */
export function outcome(owner, job, doing, ...extras) {
  if (!job?.result) return el("", { role: "status" }, job && progress(owner, job, doing));
  const { status, lines, message, warnings } = job.result;
  const words = status === "error" ? [sentence(message ?? "")] : lines;
  const tone = { good: GOOD.includes(status), bad: BAD.includes(status) };
  const notes = warnings.map((text) => note(sentence(text)));
  return el(
    "",
    { role: "status" },
    el(".outcome", { class: tone }, words.map(line), notes, extras),
  );
}

/**
 * @param {Owner} owner
 * @param {Job} job
 * @param {string} doing
 */
export function progress(owner, job, doing) {
  const { fraction, found, seconds, seconds_left: left, isWaiting } = job.progress ?? {};
  const news = [
    found && `${found.toLocaleString("en")} found`,
    left ? `about ${duration(left)} left` : seconds && seconds > 2 && `${duration(seconds)} so far`,
    isWaiting && "waiting for the solver to be ready",
    job.wasRestarted && "begun again",
  ];
  return el(
    ".progress",
    el("span", job.isCancelled ? "Stopping…" : [`${doing}…`, ...news.filter(Boolean)].join(" · ")),
    el("progress", {
      key: Boolean(fraction),
      "aria-label": doing,
      ...(fraction && { value: fraction }),
    }),
    button("Cancel", () => owner.cancel(job), { disabled: job.isCancelled }),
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
  const [, number, rest] = /^([\d,]*\d)( .*)/.exec(text) ?? [];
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
