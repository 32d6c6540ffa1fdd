// Grids with clues and a bank of pieces, on the page. The kit says which clues a genre has.
import { board } from "../../board/board.js";
import { keyOf, placeOf, spotOf } from "../../board/grid.js";
import { square } from "../../board/shapes.js";
import { button, choices, el, field, group, labelled, note, section } from "../../dom.js";
import { kit } from "../../server.js";
import { sentence } from "../../panels/progress.js";
import { figureOf } from "../../board/drawing.js";
import { icon } from "../packing/icon.js";
import { completion, lookOf, shadingEditor, sizeSteppers } from "./editor.js";

const [ERASE, BANK_COLOUR] = [".", "#9aa6b4"];
const CHOSEN = { sign: "" };
// `line` is the place of the count that is being entered. While `isTyping`, a digit goes on its end.
const CURSOR = { line: "", isTyping: false };

/** @param {string | null} kind */
const clueKind = (kind) => /** @type {ClueGenre} */ (kit.kinds[kind ?? ""]);
const isCount = (/** @type {string} */ key) => key.includes("-");

/** @param {Puzzle<ClueSketch>} puzzle At another size, it may not have the line. */
const cursorOf = (puzzle) => puzzle.state(CURSOR, `${puzzle.sketch.width} ${puzzle.sketch.height}`);

/** @type {Editor<ClueSketch, Shown & { grid: string[] }>} */
export const clueEditor = {
  ...shadingEditor(
    withBank,
    (/** @type {ClueSketch} */ { clues }, key) => !isCount(key) && !clues[key],
  ),

  thumbnail: (sketch, kind) =>
    clueBoard(clueKind(kind), sketch, () => ({}), { numbered: undefined }),

  build(puzzle, ringed) {
    const { kind, sketch } = puzzle.version;
    const [genre, chosen, cursor] = [clueKind(kind), puzzle.state(CHOSEN), cursorOf(puzzle)];
    const sign = chosen.sign || Object.keys(genre.signs)[0];
    const chooseLine = (/** @type {string} */ key) =>
      Object.assign(cursor, { line: isCount(key) ? key : "", isTyping: false });
    const onStroke = (/** @type {Stroke} */ { id, keys }) => {
      chooseLine(keys[keys.length - 1]);
      const cells = keys.filter((key) => !isCount(key));
      puzzle.edit((old) => withClues(old, cells, old.clues[cells[0]] === sign ? ERASE : sign), id);
    };
    const onType = (/** @type {string} */ typed, /** @type {string} */ key) => {
      if (key !== cursor.line) chooseLine(key);
      if (isCount(key)) return enterCount(puzzle, typed);
      const symbol = ["Delete", "Backspace"].includes(typed) ? ERASE : typed;
      const isKnown = symbol === ERASE || Object.hasOwn(genre.signs, symbol);
      if (isKnown) puzzle.edit((old) => withClues(old, [key], symbol));
      return isKnown;
    };
    const added = new Set(sketch.open);
    const own = Object.keys({ ...sketch.clues, ...sketch.counts }).filter((key) => !added.has(key));
    const tinted = new Set(added.size ? own : []);
    const props = { ringed, tinted, onStroke, onType, onWalk: chooseLine, selected: cursor.line };
    return {
      stage: withBank(puzzle, () => ({}), props, true),
      panel: [
        section(
          "Clues",
          choices("Clue", signButtons(genre), sign, (to) => (chosen.sign = to)),
          note(`Tap a cell to put this in it: ${genre.signs[sign]?.meaning ?? "nothing"}.`),
        ),
        genre.hasCounts && countsSection(puzzle),
        bankSection(puzzle, genre),
        section("Size", sizeSteppers(puzzle, [sketch.width, sketch.height], resized)),
        completion(puzzle, "Your own clues stay, and are tinted."),
      ],
    };
  },
};

/**
 * @param {ClueGenre} genre
 * @returns {[string, Child][]}
 */
function signButtons({ signs }) {
  const picture = (/** @type {ClueSign} */ { meaning, figure }) =>
    el(
      "svg.clue",
      { viewBox: "0 0 1 1", role: "img", "aria-label": meaning },
      figureOf(figure, [0, 0]),
    );
  /** @type {[string, Child][]} */
  const pictures = Object.entries(signs).map(([symbol, sign]) => [symbol, picture(sign)]);
  return [...pictures, [ERASE, "Erase"]];
}

/** @param {Puzzle<ClueSketch>} puzzle */
function countsSection(puzzle) {
  const { line } = cursorOf(puzzle);
  const key = (/** @type {string} */ typed) =>
    button(typed === "Delete" ? "None" : typed, () => enterCount(puzzle, typed), {
      disabled: !line,
    });
  return section(
    "Counts",
    note(line ? `The count of ${lineName(line)}:` : "Choose a place above or beside the grid."),
    group(".keypad", "Digits", [..."1234567890", "Delete"].map(key)),
  );
}

/**
 * Act on a key, and say whether it means anything to a count.
 * @param {Puzzle<ClueSketch>} puzzle
 * @param {string} typed
 */
function enterCount(puzzle, typed) {
  const [cursor, { width, height, counts }] = [cursorOf(puzzle), puzzle.sketch];
  if (!/^(\d|Delete|Backspace)$/.test(typed)) return false;
  const most = spotOf(cursor.line)[0] < 0 ? width : height;
  const longer = Number(`${cursor.isTyping ? counts[cursor.line] : ""}${typed}`);
  const number = longer <= most ? longer : Math.min(Number(typed), most);
  cursor.isTyping = /^\d/.test(typed);
  const count = cursor.isTyping ? { [cursor.line]: number } : {};
  puzzle.edit((old) => {
    const others = where(old, (key) => key !== cursor.line);
    return { ...others, counts: { ...others.counts, ...count } };
  });
  return true;
}

/**
 * @param {Puzzle<ClueSketch>} puzzle
 * @param {ClueGenre} genre
 */
function bankSection(puzzle, { bankNoun, banks }) {
  const [name, { bank }] = [sentence(bankNoun).slice(0, -1), puzzle.sketch];
  const set = (/** @type {string} */ to) => puzzle.set({ bank: to });
  return section(
    name,
    choices(`Usual ${bankNoun}s`, banks, bank, set),
    labelled(field("Pieces", bank, set)),
    note("Lengths, as in 3 2 2 1; or names and drawings, as in 2 tetrominoes, L3, xx/x."),
  );
}

/**
 * @param {ClueSketch} sketch
 * @param {string[]} keys
 * @param {string} symbol
 */
function withClues(sketch, keys, symbol) {
  const others = where(sketch, (key) => !keys.includes(key));
  const own = symbol === ERASE ? {} : Object.fromEntries(keys.map((key) => [key, symbol]));
  return { ...others, clues: { ...others.clues, ...own } };
}

/** @type {(sketch: ClueSketch, width: number, height: number) => ClueSketch} */
function resized(sketch, width, height) {
  const stays = (/** @type {string} */ key) => spotOf(key)[0] < width && spotOf(key)[1] < height;
  return { ...where(sketch, stays), width, height };
}

/**
 * The sketch with only the clues and counts at some places.
 * @param {ClueSketch} sketch
 * @param {(key: string) => boolean} stays
 */
function where(sketch, stays) {
  /** @type {<T>(byKey: Record<string, T>) => Record<string, T>} */
  const kept = (byKey) => Object.fromEntries(Object.entries(byKey).filter(([key]) => stays(key)));
  const { clues, counts, open } = sketch;
  return { ...sketch, clues: kept(clues), counts: kept(counts), open: open?.filter(stays) };
}

/**
 * @param {Puzzle<ClueSketch>} puzzle
 * @param {Content} content
 * @param {Partial<BoardProps>} props
 */
function withBank(puzzle, content, props, hasSlots = false) {
  const genre = clueKind(puzzle.version.kind);
  // The last pieces stay until an edit is described, or the controls would jump under a finger.
  const last = puzzle.cached(withBank, "", () => ({ bank: puzzle.aids.bank }));
  if (puzzle.taskFor("describe")?.result) last.bank = puzzle.aids.bank;
  const pieces = (last.bank ?? []).map(({ keys, copies }) => {
    const cells = Object.fromEntries(keys.map((key) => [key, ""]));
    return el("li", icon(kit.kinds.packing.grids.square, cells, BANK_COLOUR), `×${copies}`);
  });
  return [
    clueBoard(genre, puzzle.sketch, content, props, hasSlots),
    el("ul.bank", { "aria-label": `The ${genre.bankNoun}: ${puzzle.sketch.bank}` }, pieces),
  ];
}

/**
 * @param {ClueGenre} genre
 * @param {ClueSketch} sketch
 * @param {Content} content
 * @param {Partial<BoardProps>} props
 */
function clueBoard(
  { signs, hasCounts },
  { width, height, clues, counts },
  content,
  props,
  hasSlots = false,
) {
  const span = (/** @type {number} */ length) =>
    Array.from({ length: length + Number(hasCounts) }, (_, n) => n - Number(hasCounts));
  const places = span(height).flatMap((y) => span(width).map((x) => [x, y]));
  const cells = places.slice(Number(hasCounts)).map(([x, y]) => {
    const [key, outline] = [keyOf([x, y, 0]), square(x, y)];
    if (isCount(key)) {
      const [text, look] = [counts[key]?.toString(), hasSlots ? "slot" : "bare"];
      const name = `${lineName(key)}: ${text ?? "no count"}`;
      return { key, outline, text, look, ink: "given", name };
    }
    const sign = Object.hasOwn(signs, clues[key]) ? signs[clues[key]] : undefined;
    const own = sign
      ? { look: lookOf(sign.mark).look, figure: sign.figure, name: sign.meaning }
      : content(key);
    return { key, outline, group: 0, ...own, name: `${placeOf([x, y])}: ${own.name ?? "blank"}` };
  });
  return board({ name: "Board", cells, numbered: [width, height], ...props });
}

/** @param {string} key */
function lineName(key) {
  const [x, y] = spotOf(key);
  return x < 0 ? `row ${y + 1}` : `column ${x + 1}`;
}
