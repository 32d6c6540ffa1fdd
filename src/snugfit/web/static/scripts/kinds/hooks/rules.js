// A Hooks puzzle's size, rules and regions.
import { keyOf } from "../../board/grid.js";
import { checkbox, labelled, section, select, stepper } from "../../dom.js";
import { kit } from "../../server.js";

const REGION_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const BENDS = {
  "": "anywhere",
  TL: "top left",
  TR: "top right",
  BL: "bottom left",
  BR: "bottom right",
  CENTRE: "round the centre",
};
const RULES = {
  connected: "The filled cells are joined",
  no_2x2: "No 2×2 block is full",
  pentominoes: "They split into different pentominoes",
  label_equals_hook_size: "Each hook's number is its size",
};

/** @param {Hooks} puzzle */
export function rulesSection(puzzle) {
  const { size, corners, rules, regions, answer } = puzzle.sketch;
  const bend = new Set(corners).size > 1 ? "given" : (corners?.[0] ?? "");
  const bends = Object.entries(bend === "given" ? { given: "as given", ...BENDS } : BENDS);
  /** @type {[string, string][]} */
  const answers = kit.kinds.hooks.answers.map((each) => [
    each,
    each.toLowerCase().replaceAll("-", " "),
  ]);
  return section(
    "Rules",
    stepper("Size", size, [1, kit.kinds.hooks.largest], (n) =>
      puzzle.edit((old) => resized(old, n)),
    ),
    Object.entries(RULES).map(([name, words]) =>
      checkbox(words, rules[name], (on) => puzzle.set({ rules: { ...rules, [name]: on } })),
    ),
    checkbox("Regions with equal sums", regions.length > 0, (on) =>
      puzzle.set({ regions: on ? [Array(size).fill("a".repeat(size))] : [] }),
    ),
    labelled(select("Hooks bend", bends, bend, (to) => puzzle.set({ corners: to ? [to] : null }))),
    labelled(
      select("The answer", answers, answer, (to) => puzzle.set({ answer: to })),
      "The answer is the",
    ),
  );
}

/**
 * Clues below and to the right stay beside the grid.
 * @param {HooksSketch} sketch
 * @param {number} size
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
 * @param {HooksSketch} sketch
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
