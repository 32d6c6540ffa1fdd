// The pieces that a player has still to place.
import { button, el, group } from "../../dom.js";
import { icon } from "./icon.js";
import { anyNumber, gridOf, paintOf } from "./sketch.js";

/** @typedef {import("./hand.js").Hand} Hand */

const MOST_IN_TRAY = 400;

/** @param {Hand} hand */
export function tray(hand) {
  const { sketch } = hand.puzzle;
  const cards = sketch.pieces.slice(0, MOST_IN_TRAY).map(({ name, cells, most }, index) => {
    const [left, way] = [hand.copiesLeft(name), hand.wayOf(name)];
    const caption = left > 1 ? `${name} ×${most === anyNumber() ? "any" : left}` : name;
    const picture = icon(gridOf(sketch), way?.cells ?? cells, paintOf(sketch, index));
    return button([picture, el("span", caption)], () => hand.held !== name && hand.take(name), {
      key: index,
      disabled: left < 1 || !way,
      "aria-pressed": hand.held === name,
      "aria-label": `Piece ${caption}`,
      onKeydown: (/** @type {KeyboardEvent} */ event) => carryToBoard(hand, name, event),
      onPointerdown: (/** @type {PointerEvent} */ event) => grab(hand, name, event),
      onContextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    });
  });
  return [group(".tray.loose", "Pieces", cards), carried(hand)];
}

/**
 * The keyboard's way to drag a piece from the tray.
 * @type {(hand: Hand, name: string, event: KeyboardEvent) => void}
 */
function carryToBoard(hand, name, event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  hand.take(name);
  /** @type {SVGElement | null} */ (document.querySelector(".board .live"))?.focus();
}

/** @type {(hand: Hand, name: string, event: PointerEvent) => void} */
function grab(hand, name, event) {
  // A finger's events would otherwise all go to the tray, and never reach the board.
  /** @type {Element} */ (event.target).releasePointerCapture(event.pointerId);
  if (hand.held !== name) hand.take(name);
  if (event.button === 2) hand.turn("turn");
  Object.assign(hand.state, { isFromTray: true, over: null, isRefused: false });
  const letGo = () => {
    hand.state.isFromTray = false;
    removeEventListener("pointermove", moveCarried);
  };
  addEventListener("pointermove", moveCarried);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { once: true });
}

/**
 * The piece under the pointer, on its way to the board.
 * @param {Hand} hand
 */
function carried(hand) {
  const [{ sketch }, { isFromTray, over }] = [hand.puzzle, hand.state];
  const way = isFromTray && !over && hand.wayOf();
  const index = sketch.pieces.findIndex(({ name }) => name === hand.held);
  return way && el(".carried", icon(gridOf(sketch), way.cells, paintOf(sketch, index)));
}

/** @param {PointerEvent} event Redrawing the page for each would be slow. */
function moveCarried({ clientX, clientY }) {
  const piece = /** @type {HTMLElement | null} */ (document.querySelector(".carried"));
  if (piece) piece.style.cssText = `left: ${clientX}px; top: ${clientY}px; visibility: visible`;
}
