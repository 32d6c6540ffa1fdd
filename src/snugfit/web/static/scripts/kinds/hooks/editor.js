// Hooks on the page.
import { board } from "../../board/board.js";
import { keyOf, spotOf } from "../../board/grid.js";
import { choices, el, note, section } from "../../dom.js";
import { kit } from "../../server.js";
import { markCells, pencilEditor } from "../pencil.js";
import { build } from "./build.js";
import { cellsOf, hooksBoard, isInside } from "./grid.js";

const [EMPTY, FILLED] = [0, -1];
const TOOL = { mark: 1 };

/** @type {Editor<HooksSketch, Shown & { digits: number[][], pentominoes: string[], hooks: number[][] }>} */
export const hooks = {
  ...pencilEditor(drawMarks),
  build,

  thumbnail: (sketch) => board({ name: "", cells: cellsOf(sketch, () => ({ look: "room" })) }),

  play(puzzle, { ringed, tinted }) {
    const tool = puzzle.state(TOOL);
    const { size, clues, rules } = puzzle.sketch;
    const given = new Set(clues.map(({ spot }) => keyOf(spot)));
    const open = (/** @type {string[]} */ keys) =>
      keys.filter((key) => isInside(size, spotOf(key)) && !given.has(key));
    const brush = Math.min(tool.mark, size);
    const onStroke = (/** @type {Stroke} */ { id, keys, isSecondary }) =>
      markCells(puzzle, { id, keys: open(keys) }, isSecondary ? EMPTY : brush);
    const onType = (/** @type {string} */ typed, /** @type {string} */ key) => {
      /** @type {Record<string, number | null>} */
      const signs = { ".": EMPTY, x: EMPTY, "#": FILLED, Delete: null, Backspace: null };
      const mark = /^\d$/.test(typed) && Number(typed) <= size ? Number(typed) : signs[typed];
      if (mark !== undefined) markCells(puzzle, { keys: open([key]) }, mark);
      return mark !== undefined;
    };
    const words = [
      `Split the grid into ${size} nested L-shaped hooks.`,
      rules.label_equals_hook_size
        ? "The largest has the largest number, and so on inwards."
        : `Number them 1 to ${size}, in any order.`,
      "A hook numbered n has n cells that show n.",
      rules.connected && "The filled cells are joined.",
      rules.no_2x2 && "No 2×2 block is full.",
      rules.pentominoes &&
        "They split into different pentominoes, each with a sum that is a multiple of 5.",
    ];
    /** @type {(number | [number, string])[]} */
    const brushes = [
      ...Array.from({ length: size }, (_, n) => n + 1),
      [EMPTY, "× Empty"],
      [FILLED, "■ Filled"],
    ];
    const { marks = {} } = puzzle.version.work;
    return {
      stage: drawMarks(puzzle, marks, { ringed, tinted, onStroke, onType }),
      panel: section(
        "Fill the grid",
        choices("Mark", brushes, brush, (mark) => (tool.mark = mark)),
        el("p.note.for-keys", "Or type a number on a cell. The right button marks it empty."),
        note(words.filter(Boolean).join(" ")),
      ),
    };
  },

  show(puzzle, shown, ringed) {
    const solved = (/** @type {string} */ key) => {
      if (!shown) return {};
      const [x, y] = spotOf(key);
      const [digit, letter] = [shown.digits[y][x], shown.pentominoes[y][x]];
      const isLettered = letter !== ".";
      const fill = kit.colours[isLettered ? kit.kinds.hooks.letters.indexOf(letter) : digit - 1];
      return {
        group: shown.hooks[y][x],
        ...(digit && { text: `${digit}`, fill, corner: isLettered ? letter : "" }),
      };
    };
    return hooksBoard(puzzle, solved, { ringed });
  },
};

/** @type {(puzzle: Hooks, marks: Marks, props: Partial<BoardProps>) => Child} */
function drawMarks(puzzle, marks, props) {
  const content = (/** @type {string} */ key) => {
    const mark = marks[key];
    if (mark === undefined) return {};
    if (mark === FILLED) return { look: "shaded", name: "filled" };
    return mark === EMPTY ? { text: "×", ink: "faint" } : { text: `${mark}`, ink: "own" };
  };
  return hooksBoard(puzzle, content, props);
}
