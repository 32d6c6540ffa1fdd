// Setting a Hooks puzzle's clues.
import { keyOf, spotOf } from "../../board/grid.js";
import { button, choices, el, group, note, row, section, select } from "../../dom.js";
import { kit } from "../../server.js";
import { hooksBoard, isInside, MEANINGS, nameOf } from "./grid.js";
import { rulesSection, withRegion } from "./rules.js";

const [FIRST_DIGIT, FIRST_PENTOMINO] = ["FIRST-DIGIT", "FIRST-PENTOMINO"];

const TOOL = { name: "Clues" };
// `typed` is the digits entered since the place was chosen, and `measure` a kind of clue picked for it.
const CURSOR = { place: "0,0,0", typed: "", measure: "" };

/** @param {Hooks} puzzle A grid of another size may not have the place, so it starts afresh. */
const cursorOf = (puzzle) => puzzle.state(CURSOR, puzzle.sketch.size);

/** @type {(puzzle: Hooks, ringed: Set<string>) => View} */
export function build(puzzle, ringed) {
  const [sketch, tool, cursor] = [puzzle.sketch, puzzle.state(TOOL), cursorOf(puzzle)];
  const choose = (/** @type {string} */ place) => Object.assign(cursor, CURSOR, { place });
  const isZoning = tool.name !== "Clues" && sketch.regions.length > 0;
  const onStroke = (/** @type {Stroke} */ { id, keys }) =>
    isZoning ? puzzle.edit((old) => withRegion(old, keys), id) : choose(keys[keys.length - 1]);
  const onType = (/** @type {string} */ typed, /** @type {string} */ key) => {
    if (key !== cursor.place) choose(key);
    return enter(puzzle, typed);
  };
  const selected = isZoning ? null : cursor.place;
  const props = { ringed, onStroke, onType, onWalk: choose, selected };
  return {
    stage: hooksBoard(puzzle, () => ({}), props, true),
    panel: [
      sketch.regions.length > 0 &&
        choices("Tool", ["Clues", "Regions"], tool.name, (to) => (tool.name = to)),
      isZoning
        ? section("Regions", note("Drag across cells to make a region of them."))
        : clueSection(puzzle),
      rulesSection(puzzle),
    ],
  };
}

/** @param {Hooks} puzzle */
function clueSection(puzzle) {
  const [sketch, cursor] = [puzzle.sketch, cursorOf(puzzle)];
  const [spot, measure] = [spotOf(cursor.place), measureHere(puzzle)];
  const isOutside = !isInside(sketch.size, spot);
  const measures = isOutside ? kit.kinds.hooks.measures : ["DIGIT", "NEIGHBOUR-SUM"];
  const pick = (/** @type {string} */ picked) => {
    Object.assign(cursor, { measure: picked, typed: "" });
    const value = clueHere(puzzle)?.value;
    if (typeof value === "number" && picked !== FIRST_PENTOMINO)
      put(puzzle, { spot, measure: picked, value });
  };
  const key = (/** @type {string} */ label, typed = label) =>
    button(label, () => enter(puzzle, typed));
  const takesLetters =
    isOutside && sketch.rules.pentominoes && [FIRST_DIGIT, FIRST_PENTOMINO].includes(measure);
  const keypad = (/** @type {string} */ name, /** @type {string[]} */ labels) =>
    group(
      ".keypad",
      name,
      labels.map((label) => key(label)),
    );
  const meanings = Object.entries(MEANINGS).filter(([each]) => measures.includes(each));
  const place = nameOf(sketch.size, spot);
  return section(
    "Clue",
    note(`Choose a cell or a place outside, then its clue. Now: ${place}.`),
    select("Kind of clue", meanings, measure, pick),
    keypad("Digits", [..."1234567890"]),
    takesLetters && keypad("Pentominoes", kit.kinds.hooks.letters),
    el("p.note.for-keys", "Or move with the arrows, and type."),
    row(measure === "DIGIT" && key("× Empty", "."), key("Erase", "Delete")),
  );
}

/**
 * @param {Hooks} puzzle
 * @param {string} typed A key's name.
 * @returns {boolean} Whether it means anything here.
 */
function enter(puzzle, typed) {
  const [sketch, cursor] = [puzzle.sketch, cursorOf(puzzle)];
  const [spot, letter] = [spotOf(cursor.place), typed.toUpperCase()];
  let measure = measureHere(puzzle);
  if (typed === "Delete" || typed === "Backspace") {
    Object.assign(cursor, { typed: "", measure });
    put(puzzle, null);
  } else if (measure === "DIGIT" && [".", "X"].includes(letter)) {
    put(puzzle, { spot, measure, value: 0 });
  } else if (
    [FIRST_DIGIT, FIRST_PENTOMINO].includes(measure) &&
    kit.kinds.hooks.letters.includes(letter)
  ) {
    cursor.measure = "";
    put(puzzle, { spot, measure: FIRST_PENTOMINO, value: letter });
  } else if (/^\d$/.test(typed)) {
    if (measure === FIRST_PENTOMINO) cursor.measure = measure = FIRST_DIGIT;
    const most = ["DIGIT", FIRST_DIGIT].includes(measure) ? sketch.size : 1e12;
    cursor.typed = Number(cursor.typed + typed) > most ? typed : cursor.typed + typed;
    put(puzzle, { spot, measure, value: Number(cursor.typed) });
  } else {
    return false;
  }
  return true;
}

/** @type {(puzzle: Hooks, clue: Clue | null) => void} */
function put(puzzle, clue) {
  const others = puzzle.sketch.clues.filter(({ spot }) => keyOf(spot) !== cursorOf(puzzle).place);
  puzzle.set({ clues: clue ? [...others, clue] : others });
}

/** @param {Hooks} puzzle */
function clueHere(puzzle) {
  return puzzle.sketch.clues.find(({ spot }) => keyOf(spot) === cursorOf(puzzle).place);
}

/**
 * A clue keeps its kind, and a new one is of the kind that the puzzle mostly has.
 * @param {Hooks} puzzle
 */
function measureHere(puzzle) {
  const [sketch, cursor] = [puzzle.sketch, cursorOf(puzzle)];
  const inside = isInside(sketch.size, spotOf(cursor.place));
  const alike = sketch.clues.filter(
    ({ spot, measure }) => isInside(sketch.size, spot) === inside && measure !== FIRST_PENTOMINO,
  );
  const uses = (/** @type {Clue} */ clue) =>
    alike.filter(({ measure }) => measure === clue.measure).length;
  const [usual] = alike.toSorted((a, b) => uses(b) - uses(a));
  return cursor.measure || (clueHere(puzzle) ?? usual)?.measure || (inside ? "DIGIT" : FIRST_DIGIT);
}
