// Pointers and keys on a board, as strokes: the cells that one drag crosses, in order.
import { ref } from "vue";
import { newId } from "../ids.js";
import { finderOf, nextCell } from "./shapes.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HOLD_MILLISECONDS = 280;
const SAMPLES_PER_CELL = 6;

/**
 * A finger that moves at once is scrolling the page. One that taps, or rests first, is drawing.
 */
export class Gestures {
  /** The key of the cell that the keyboard is on. */
  cursor = ref("");
  isDrawing = ref(false);
  /** @type {Stroke | null} */
  stroke = null;
  /** @type {Point} */
  last = [0, 0];
  /** @type {number | undefined} */
  resting;
  /** @type {{ cells: Cell[], find: ReturnType<typeof finderOf> } | undefined} */
  finder;

  /** @param {BoardProps} board */
  constructor(board) {
    this.board = board;
  }

  /** As attributes of the board's element. */
  handlers() {
    return {
      onPointerdown: this.press.bind(this),
      onPointermove: this.move.bind(this),
      onPointerup: this.release.bind(this),
      onPointercancel: this.finish.bind(this),
      onPointerleave: () => this.board.onHover?.(null),
      onTouchmove: (/** @type {Event} */ event) => this.stroke && event.preventDefault(),
      onContextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      onKeydown: this.type.bind(this),
      onKeyup: (/** @type {KeyboardEvent} */ event) => event.key === "Shift" && this.finish(),
      onFocus: this.arrive.bind(this),
      onBlur: () => !this.stroke?.start && !this.resting && this.finish(),
    };
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.finish();
    this.last = pointOf(event);
    if (!event.isPrimary) return;
    if (event.pointerType === "touch") {
      this.resting = setTimeout(() => this.begin(false), HOLD_MILLISECONDS);
    } else {
      this.begin(event.button === 2);
      addEventListener("pointerup", () => this.finish(), { once: true });
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [[a, b], [x, y]] = [this.last, pointOf(event)];
    if (this.resting) return;
    this.last = [x, y];
    this.board.onHover?.(this.cellAt(this.last)?.key ?? null);
    if (!this.stroke?.start) return;
    // A quick drag is reported only here and there, so the cells between are filled in.
    const samples = Math.ceil(SAMPLES_PER_CELL * Math.hypot(x - a, y - b));
    const shares = Array.from({ length: samples }, (_, index) => (index + 1) / samples);
    this.cross(shares.map((k) => this.cellAt([a + k * (x - a), b + k * (y - b)])));
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (this.resting) this.begin(false);
    const cell = this.cellAt(pointOf(event));
    if (cell) this.board.onRelease?.(cell.key);
    this.finish();
  }

  here() {
    return this.board.cells.find(({ key }) => key === this.cursor.value) ?? this.board.cells[0];
  }

  /** @param {FocusEvent} event */
  arrive(event) {
    const isByKeyboard = /** @type {Element} */ (event.target).matches(":focus-visible");
    if (isByKeyboard) this.board.onHover?.(this.here().key);
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const { cells, onType, onHover, onWalk } = this.board;
    const here = this.here();
    if (event.ctrlKey || event.metaKey || event.altKey || !here) return;
    if (event.key in ARROWS) {
      const there = nextCell(cells, here, ARROWS[event.key]);
      if (event.shiftKey) {
        this.stroke ??= { id: newId(), keys: [], isSecondary: false, isDone: false };
        this.cross([here, there]);
      }
      this.cursor.value = there.key;
      onHover?.(there.key);
      onWalk?.(there.key);
    } else if (event.key === " " || event.key === "Enter") {
      this.stroke = { id: newId(), keys: [], isSecondary: event.shiftKey, isDone: false };
      this.cross([here]);
      this.finish();
    } else if (!onType?.(event.key, here.key)) {
      return;
    }
    event.preventDefault();
  }

  /** @param {boolean} isSecondary */
  begin(isSecondary) {
    this.finish();
    const cell = this.cellAt(this.last);
    this.stroke = { id: newId(), keys: [], isSecondary, isDone: false, start: this.last };
    this.isDrawing.value = true;
    this.cross([cell]);
  }

  /** @param {(Cell | undefined)[]} cells */
  cross(cells) {
    const stroke = /** @type {Stroke} */ (this.stroke);
    const keys = [...new Set([...stroke.keys, ...cells.flatMap((cell) => cell?.key ?? [])])];
    if (keys.length === stroke.keys.length) return;
    stroke.keys = keys;
    this.cursor.value = keys[keys.length - 1];
    this.board.onStroke?.(stroke);
  }

  finish() {
    clearTimeout(this.resting);
    const { stroke } = this;
    [this.stroke, this.resting, this.isDrawing.value] = [null, undefined, false];
    if (stroke?.keys.length) this.board.onStroke?.({ ...stroke, isDone: true });
  }

  /**
   * A drag keeps to the cells that there were when it began.
   * @param {Point} point
   */
  cellAt(point) {
    const { cells } = this.board;
    if (!this.finder || (this.finder.cells !== cells && !this.stroke)) {
      this.finder = { cells, find: finderOf(cells) };
    }
    return this.finder.find(point);
  }
}

/**
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const toScreen = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  return [x, y];
}
