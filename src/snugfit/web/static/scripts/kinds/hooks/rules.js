// A Hooks puzzle's size, rules and regions.
import { keyOf } from "../../board/grid.js";
import { edit } from "../../document/history.js";
import { checkbox, labelled, section, select, stepper } from "../../dom.js";
import { kit } from "../../server.js";

/** @typedef {import("./grid.js").Sketch} Sketch */

const REGION_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const RULES = {
  connected: "The filled cells are joined",
  no_2x2: "No 2×2 block is full",
  pentominoes: "They split into different pentominoes",
  label_equals_hook_size: "Each hook's number is its size",
};

/** @param {Sketch} sketch */
export function rulesSection(sketch) {
  const { size, corners, rules, regions, answer } = sketch;
  const set = (/** @type {Partial<Sketch>} */ changes) => edit((old) => ({ ...old, ...changes }));
  const bend = new Set(corners).size > 1 ? "given" : (corners?.[0] ?? "");
  /** @type {[string, string][]} */
  const bends = [
    ["", "anywhere"],
    ["TL", "top left"],
    ["TR", "top right"],
    ["BL", "bottom left"],
    ["BR", "bottom right"],
    ["CENTRE", "round the centre"],
  ];
  const answers = kit.kinds.hooks.answers.map((/** @type {string} */ each) => [
    each,
    each.toLowerCase().replaceAll("-", " "),
  ]);
  return section(
    "Rules",
    stepper("Size", size, [1, kit.kinds.hooks.largest], (n) => edit((old) => resized(old, n))),
    Object.entries(RULES).map(([name, words]) =>
      checkbox(words, rules[name], (on) => set({ rules: { ...rules, [name]: on } })),
    ),
    checkbox("Regions with equal sums", regions.length > 0, (on) =>
      set({ regions: on ? [Array(size).fill("a".repeat(size))] : [] }),
    ),
    labelled(
      "Hooks bend",
      select(
        "Hooks bend",
        bend === "given" ? [["given", "as given"], ...bends] : bends,
        bend,
        (to) => set({ corners: to ? [to] : null }),
      ),
    ),
    labelled(
      "The answer is the",
      select("The answer", answers, answer, (to) => set({ answer: to })),
    ),
  );
}

/**
 * Clues below and to the right stay beside the grid.
 * @param {Sketch} sketch
 * @param {number} size
 * @returns {Sketch}
 */
function resized(sketch, size) {
  const clues = sketch.clues
    .filter(({ spot }) => spot.every((n) => n < size || n >= sketch.size))
    .map((clue) => ({
      ...clue,
      spot: clue.spot.map((n) => (n >= sketch.size ? n + size - sketch.size : n)),
    }));
  const span = Array.from({ length: size }, (_, n) => Math.min(n, sketch.size - 1));
  const regions = sketch.regions.map((rows) =>
    span.map((y) => span.map((x) => rows[y][x]).join("")),
  );
  const corners =
    new Set(sketch.corners).size === 1 ? [/** @type {string[]} */ (sketch.corners)[0]] : null;
  return { ...sketch, size, clues, regions, corners };
}

/**
 * @param {Sketch} sketch
 * @param {string[]} keys
 */
export function withRegion(sketch, keys) {
  const [rows, ...others] = sketch.regions;
  const unused = [...REGION_LETTERS].find((letter) => !rows.join("").includes(letter)) ?? "a";
  const drawn = rows.map((row, y) =>
    [...row].map((own, x) => (keys.includes(keyOf([x, y, 0])) ? unused : own)).join(""),
  );
  return { ...sketch, regions: [drawn, ...others] };
}
