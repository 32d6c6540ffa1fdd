// Setting a Hooks puzzle's clues.
import { keyOf, spotOf } from "../../board/grid.js";
import { current, transient, version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, choices, el, group, section, select } from "../../dom.js";
import { kit } from "../../server.js";
import { hooksBoard, isInside, MEANINGS, nameOf } from "./grid.js";
import { rulesSection, withRegion } from "./rules.js";

/** @typedef {import("./grid.js").Sketch} Sketch */
/** @typedef {import("./grid.js").Clue} Clue */

const [FIRST_DIGIT, FIRST_PENTOMINO] = ["FIRST-DIGIT", "FIRST-PENTOMINO"];

// `typed` is the digits entered since the place was chosen, and `measure` a kind of clue picked for
// it. The place is of one `grid`, since another may not have it.
const hand = transient({ place: "0,0,0", typed: "", measure: "", tool: "Clues", grid: "" });

/**
 * @param {Set<string>} ringed
 * @returns {import("../benches.js").View}
 */
export function build(ringed) {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const grid = `${current()?.inTab.key} ${current()?.chosen} ${sketch.size}`;
  if (hand.grid !== grid) Object.assign(hand, { grid, place: "0,0,0", typed: "", measure: "" });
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
      { ringed, onStroke, onType, onWalk: choose, selected: isZoning ? null : hand.place },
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
    group(
      ".keypad",
      "Digits",
      [..."1234567890"].map((digit) => key(digit)),
    ),
    takesLetters &&
      group(
        ".keypad",
        "Pentominoes",
        kit.kinds.hooks.letters.map((/** @type {string} */ letter) => key(letter)),
      ),
    el("p.note.for-keys", "Or move with the arrows, and type."),
    el(".row", measure === "DIGIT" && key("× Empty", "."), key("Erase", "Delete")),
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
