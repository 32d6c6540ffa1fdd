// The one board, for drawing, playing and seeing answers. It knows outlines, and no puzzle.
import { defineComponent, h, useId } from "vue";
import { el } from "../dom.js";
import { areaOf, drawCells, label, ring } from "./drawing.js";
import { Gestures } from "./gestures.js";
import { bounds } from "./grid.js";
import { roomIn } from "./shapes.js";

const [MARGIN, NUMBER_MARGIN] = [0.12, 0.55];
const SMALLEST_CELL = 11; // pixels. A board that would need smaller ones scrolls instead.
const MOST_NAMED = 1200;

/** @param {BoardProps} props */
export function board(props) {
  return h(Board, { key: props.name, ...props });
}

/** How to draw on a board without a mouse. */
export const drawingNotes = () => [
  el("p.note.for-touch", "To drag, rest your finger for a moment first."),
  el("p.note.for-keys", "Keys: arrows move, Space taps, and Shift with arrows drags."),
];

const Board = defineComponent({
  props: [
    ...["name", "cells", "frame", "backdrop", "walls", "ghost", "ringed", "tinted", "selected"],
    ...["numbered", "cellSize", "onStroke", "onHover", "onWalk", "onRelease", "onType"],
  ],
  setup(given) {
    const props = /** @type {BoardProps} */ (/** @type {unknown} */ (given));
    const [id, gestures] = [useId(), new Gestures(props)];
    const handlers = gestures.handlers();
    let view = [0, 0, 1, 1];
    return () => {
      const { name, cells, walls, ghost, ringed, tinted, selected, numbered, onStroke } = props;
      if (!cells.length) return null;
      const isDrawing = gestures.isDrawing.value;
      if (!isDrawing) view = viewOf(props); // so that the board holds still under a drag
      const [room, width, height] = [roomIn(cells[0].outline), view[2], view[3]];
      const here = gestures.here();
      const backdrop = props.backdrop ?? [];
      const isLive = Boolean(onStroke);
      const named = (/** @type {Cell} */ cell) =>
        el("path", {
          d: areaOf([cell]),
          id: id + cell.key,
          role: "button",
          "aria-label": cell.name,
        });
      const svg = el(
        "svg",
        {
          viewBox: view.join(" "),
          "aria-label": name,
          role: isLive ? "application" : "img",
          class: { live: isLive, drawing: isDrawing },
          ...(isLive && { tabindex: 0, "aria-activedescendant": id + here.key, ...handlers }),
        },
        backdrop.map((layer) => el("g", { "aria-hidden": true }, drawCells(layer))),
        el(
          "g",
          { "aria-hidden": true },
          drawCells(cells, walls, tinted),
          numbered && numbers(numbered, view),
        ),
        el("g.ghost", ghost && drawCells(ghost)),
        el("g", [...cells, ...backdrop.flat()].filter(({ key }) => ringed?.has(key)).map(ring)),
        el("path.selected", { d: areaOf(cells.filter(({ key }) => key === selected)) }),
        isLive && el("path.cursor", { d: areaOf([here]) }),
        isLive && el("g.named", (cells.length > MOST_NAMED ? [here] : cells).map(named)),
      );
      const style = {
        "--widest": `${(width / room) * (props.cellSize ?? 64)}px`,
        "--narrowest": `${(width / room) * SMALLEST_CELL}px`,
        "--aspect": width / height,
        "--room": room,
      };
      return el(".board", { style }, svg);
    };
  },
});

/** @param {BoardProps} props */
function viewOf({ cells, frame = [], numbered }) {
  const [low, high] = bounds([...frame, ...cells.flatMap((cell) => bounds(cell.outline))]);
  const [x, y] = low.map((n) => n - (numbered ? NUMBER_MARGIN : MARGIN));
  return [x, y, high[0] + MARGIN - x, high[1] + MARGIN - y];
}

/**
 * As hints name cells, such as r2c5. Bare numbers would look like clues.
 * @param {[number, number]} size
 * @param {number[]} view
 */
function numbers([columns, rows], [x, y]) {
  const number = (/** @type {string} */ text, /** @type {Point} */ at) =>
    label(text, at, 0.24, ["faint"]);
  return [
    ...Array.from({ length: columns }, (_, n) => number(`c${n + 1}`, [n + 0.5, y + 0.25])),
    ...Array.from({ length: rows }, (_, n) => number(`r${n + 1}`, [x + 0.25, n + 0.5])),
  ];
}
