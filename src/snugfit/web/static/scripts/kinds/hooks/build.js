// Setting a Hooks puzzle's clues.
import { keyOf, spotOf } from "../../board/grid.js";
import { button, choices, el, group, note, row, section, select } from "../../dom.js";
import { kit } from "../../server.js";
import { hooksBoard, isInside, MEANINGS, nameOf } from "./grid.js";
import { rulesSection, withRegion } from "./rules.js";

const [FIRST_DIGIT, FIRST_PENTOMINO] = ["FIRST-DIGIT", "FIRST-PENTOMINO"];
const FIRST_SEEN = [FIRST_DIGIT, FIRST_PENTOMINO];
/** @type {Record<string, string>} */
const LABELS = { ".": "× Empty", Delete: "Erase" };
const TOOL = { name: "Clues" };
// While `isTyping`, a digit goes on the end of the clue. `measure` is a kind of clue picked for the place.
const START = { place: "0,0,0", isTyping: false, measure: "" };

/** @type {(puzzle: Hooks, ringed: Set<string>) => View} */
export function build(puzzle, ringed) {
  const [sketch, tool, cursor] = [puzzle.sketch, puzzle.state(TOOL), new Cursor(puzzle)];
  const choose = (/** @type {string} */ place) => Object.assign(cursor.state, START, { place });
  const isZoning = tool.name !== "Clues" && sketch.regions.length > 0;
  const onStroke = (/** @type {Stroke} */ { id, keys }) =>
    isZoning ? puzzle.edit((old) => withRegion(old, keys), id) : choose(keys[keys.length - 1]);
  const onType = (/** @type {string} */ typed, /** @type {string} */ key) => {
    if (key !== cursor.state.place) choose(key);
    return cursor.enter(typed);
  };
  const selected = isZoning ? null : cursor.state.place;
  const props = { ringed, onStroke, onType, onWalk: choose, selected };
  return {
    stage: hooksBoard(puzzle, () => ({}), props, true),
    panel: [
      sketch.regions.length > 0 &&
        choices("Tool", ["Clues", "Regions"], tool.name, (to) => (tool.name = to)),
      isZoning
        ? section("Regions", note("Drag across cells to make a region of them."))
        : clueSection(cursor),
      rulesSection(puzzle),
    ],
  };
}

/** @param {Cursor} cursor */
function clueSection(cursor) {
  const { puzzle, state, measure } = cursor;
  const [sketch, spot] = [puzzle.sketch, spotOf(state.place)];
  const isOutside = !isInside(sketch.size, spot);
  const measures = isOutside ? kit.kinds.hooks.measures : ["DIGIT", "NEIGHBOUR-SUM"];
  const pick = (/** @type {string} */ picked) => {
    Object.assign(state, { measure: picked, isTyping: false });
    const value = cursor.clue?.value;
    if (typeof value === "number" && picked !== FIRST_PENTOMINO)
      cursor.put({ measure: picked, value });
  };
  const key = (/** @type {string} */ typed) =>
    button(LABELS[typed] ?? typed, () => cursor.enter(typed), { disabled: cursor.refuses(typed) });
  const takesLetters = isOutside && sketch.rules.pentominoes && FIRST_SEEN.includes(measure);
  const meanings = Object.entries(MEANINGS).filter(([each]) => measures.includes(each));
  const place = nameOf(sketch.size, spot);
  return section(
    "Clue",
    note(`Choose a cell or a place outside, then its clue. Now: ${place}.`),
    select("Kind of clue", meanings, measure, pick),
    group(".keypad", "Digits", [..."1234567890"].map(key)),
    takesLetters && group(".keypad", "Pentominoes", kit.kinds.hooks.letters.map(key)),
    el("p.note.for-keys", "Or move with the arrows, and type."),
    row(measure === "DIGIT" && key("."), key("Delete")),
  );
}

/** The place that is chosen on the grid, and the clue that is being entered there. */
class Cursor {
  /** @param {Hooks} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.state = puzzle.state(START, puzzle.sketch.size); // Another size may not have the place.
  }

  get clue() {
    return this.puzzle.sketch.clues.find(({ spot }) => keyOf(spot) === this.state.place);
  }

  /** A clue keeps its kind, and a new one is of the kind that the puzzle mostly has. */
  get measure() {
    const { size, clues } = this.puzzle.sketch;
    const inside = isInside(size, spotOf(this.state.place));
    const alike = clues
      .filter(({ spot, measure }) => isInside(size, spot) === inside && measure !== FIRST_PENTOMINO)
      .map(({ measure }) => measure);
    const uses = (/** @type {string} */ measure) => alike.filter((each) => each === measure).length;
    const [usual = inside ? "DIGIT" : FIRST_DIGIT] = alike.toSorted((a, b) => uses(b) - uses(a));
    return this.state.measure || (this.clue?.measure ?? usual);
  }

  /** The largest number that can be entered here. */
  get most() {
    return ["DIGIT", ...FIRST_SEEN].includes(this.measure) ? this.puzzle.sketch.size : 1e12;
  }

  /** @param {string} typed */
  refuses(typed) {
    return Number(typed) > this.most;
  }

  /** @param {Omit<Clue, "spot"> | null} clue */
  put(clue) {
    const others = this.puzzle.sketch.clues.filter(({ spot }) => keyOf(spot) !== this.state.place);
    const own = clue ? [{ spot: spotOf(this.state.place), ...clue }] : [];
    this.puzzle.set({ clues: [...others, ...own] });
  }

  /**
   * Act on a key, and say whether it means anything here.
   * @param {string} typed
   */
  enter(typed) {
    const [{ state }, letter] = [this, typed.toUpperCase()];
    let { measure } = this;
    if (typed === "Delete" || typed === "Backspace") {
      Object.assign(state, { isTyping: false, measure });
      this.put(null);
    } else if (measure === "DIGIT" && [".", "X"].includes(letter)) {
      this.put({ measure, value: 0 });
    } else if (FIRST_SEEN.includes(measure) && kit.kinds.hooks.letters.includes(letter)) {
      state.measure = "";
      this.put({ measure: FIRST_PENTOMINO, value: letter });
    } else if (/^\d$/.test(typed) && !this.refuses(typed)) {
      if (measure === FIRST_PENTOMINO) state.measure = measure = FIRST_DIGIT;
      const longer = Number(`${state.isTyping ? this.clue?.value : ""}${typed}`);
      state.isTyping = true;
      this.put({ measure, value: longer <= this.most ? longer : Number(typed) });
    } else {
      return false;
    }
    return true;
  }
}
