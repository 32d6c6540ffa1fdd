// Setting a Hooks puzzle's clues and rules.
import { reactive } from "vue";
import { keyOf, spotOf } from "../../board/grid.js";
import { version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, checkbox, choices, el, labelled, section, select, stepper } from "../../dom.js";
import { kit } from "../../server.js";
import { hooksBoard, isInside, MEANINGS, nameOf } from "./grid.js";

/** @typedef {import("./grid.js").Sketch} Sketch */
/** @typedef {import("./grid.js").Clue} Clue */

const [FIRST_DIGIT, FIRST_PENTOMINO] = ["FIRST-DIGIT", "FIRST-PENTOMINO"];
const REGION_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const RULES = {
  connected: "The filled cells are joined",
  no_2x2: "No 2×2 block is full",
  pentominoes: "They split into different pentominoes",
  label_equals_hook_size: "Each hook's number is its size",
};

// `typed` is the digits entered since the place was chosen, and `measure` a kind of clue picked for it.
const hand = reactive({ place: "0,0,0", typed: "", measure: "", tool: "Clues" });

/** @returns {import("../benches.js").View} */
export function build() {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const isZoning = hand.tool !== "Clues" && sketch.regions.length > 0;
  const onStroke = (/** @type {import("../../board/gestures.js").Stroke} */ { id, keys }) =>
    isZoning ? edit((old) => withRegion(old, keys), id) : choose(keys[keys.length - 1]);
  const onType = (/** @type {string} */ typed, /** @type {string} */ key) => {
    if (key !== hand.place) choose(key);
    return enter(typed);
  };
  return {
    stage: hooksBoard(
      () => ({}),
      { onStroke, onType, selected: isZoning ? null : hand.place },
      true,
    ),
    panel: [
      sketch.regions.length > 0 &&
        choices("Tool", ["Clues", "Regions"], hand.tool, (tool) => (hand.tool = tool)),
      isZoning
        ? section("Regions", el("p.note", "Drag across cells to make a region of them."))
        : clueSection(sketch),
      rulesSection(sketch),
    ],
  };
}

/** @param {Sketch} sketch */
function clueSection(sketch) {
  const [spot, measure] = [spotOf(hand.place), measureHere(sketch)];
  const isOutside = !isInside(sketch.size, spot);
  const measures = isOutside ? kit.kinds.hooks.measures : ["DIGIT", "NEIGHBOUR-SUM"];
  const pick = (/** @type {string} */ picked) => {
    Object.assign(hand, { measure: picked, typed: "" });
    const value = clueHere(sketch)?.value;
    if (typeof value === "number" && picked !== FIRST_PENTOMINO)
      put({ spot, measure: picked, value });
  };
  const key = (/** @type {string} */ label, typed = label) => button(label, () => enter(typed));
  const takesLetters =
    isOutside && sketch.rules.pentominoes && [FIRST_DIGIT, FIRST_PENTOMINO].includes(measure);
  return section(
    "Clue",
    el(
      "p.note",
      `Choose a cell or a place outside, then its clue. Now: ${nameOf(sketch.size, spot)}.`,
    ),
    select(
      "Kind of clue",
      measures.map((/** @type {string} */ each) => [each, MEANINGS[each]]),
      measure,
      pick,
    ),
    el(
      ".keypad",
      [..."1234567890"].map((digit) => key(digit)),
    ),
    takesLetters &&
      el(
        ".keypad",
        kit.kinds.hooks.letters.map((/** @type {string} */ letter) => key(letter)),
      ),
    el(".row", measure === "DIGIT" && key("× Empty", "."), key("Erase", "Delete")),
  );
}

/** @param {Sketch} sketch */
function rulesSection(sketch) {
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

/** @param {string} place */
function choose(place) {
  Object.assign(hand, { place, typed: "", measure: "" });
}

/**
 * @param {string} typed A key's name.
 * @returns {boolean} Whether it means anything here.
 */
function enter(typed) {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const [spot, letter] = [spotOf(hand.place), typed.toUpperCase()];
  let measure = measureHere(sketch);
  if (typed === "Delete" || typed === "Backspace") {
    Object.assign(hand, { typed: "", measure });
    put(null);
  } else if (measure === "DIGIT" && [".", "X"].includes(letter)) {
    put({ spot, measure, value: 0 });
  } else if (
    [FIRST_DIGIT, FIRST_PENTOMINO].includes(measure) &&
    kit.kinds.hooks.letters.includes(letter)
  ) {
    hand.measure = "";
    put({ spot, measure: FIRST_PENTOMINO, value: letter });
  } else if (/^\d$/.test(typed)) {
    if (measure === FIRST_PENTOMINO) hand.measure = measure = FIRST_DIGIT;
    const most = ["DIGIT", FIRST_DIGIT].includes(measure) ? sketch.size : 1e12;
    hand.typed = Number(hand.typed + typed) > most ? typed : hand.typed + typed;
    put({ spot, measure, value: Number(hand.typed) });
  } else {
    return false;
  }
  return true;
}

/** @param {Clue | null} clue */
function put(clue) {
  edit((/** @type {Sketch} */ sketch) => {
    const others = sketch.clues.filter(({ spot }) => keyOf(spot) !== hand.place);
    return { ...sketch, clues: clue ? [...others, clue] : others };
  });
}

/** @param {Sketch} sketch */
function clueHere(sketch) {
  return sketch.clues.find(({ spot }) => keyOf(spot) === hand.place);
}

/**
 * A clue keeps its kind, and a new one is of the kind that the puzzle mostly has.
 * @param {Sketch} sketch
 */
function measureHere(sketch) {
  const inside = isInside(sketch.size, spotOf(hand.place));
  const alike = sketch.clues.filter(
    ({ spot, measure }) => isInside(sketch.size, spot) === inside && measure !== FIRST_PENTOMINO,
  );
  const uses = (/** @type {Clue} */ clue) =>
    alike.filter(({ measure }) => measure === clue.measure).length;
  const [usual] = alike.toSorted((a, b) => uses(b) - uses(a));
  return hand.measure || (clueHere(sketch) ?? usual)?.measure || (inside ? "DIGIT" : FIRST_DIGIT);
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
  choose("0,0,0");
  return { ...sketch, size, clues, regions, corners };
}

/**
 * @param {Sketch} sketch
 * @param {string[]} keys
 */
function withRegion(sketch, keys) {
  const [rows, ...others] = sketch.regions;
  const unused = [...REGION_LETTERS].find((letter) => !rows.join("").includes(letter)) ?? "a";
  const drawn = rows.map((row, y) =>
    [...row].map((own, x) => (keys.includes(keyOf([x, y, 0])) ? unused : own)).join(""),
  );
  return { ...sketch, regions: [drawn, ...others] };
}
