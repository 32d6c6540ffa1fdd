// The pieces that a player has still to place.
import { button, el, group } from "../../dom.js";
import { copiesLeft, hand, heldName, take, turn, wayOf } from "./hand.js";
import { icon } from "./icon.js";
import { anyNumber, gridOf, paintOf } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */

const MOST_IN_TRAY = 400;

/**
 * The keyboard's way to drag a piece from the tray.
 * @param {string} name
 * @param {KeyboardEvent} event
 */
function carryToBoard(name, event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  take(name);
  /** @type {SVGElement | null} */ (document.querySelector(".board .live"))?.focus();
}

/** @param {Sketch} sketch */
export function tray(sketch) {
  const grab = (/** @type {string} */ name, /** @type {PointerEvent} */ event) => {
    // A finger's events would otherwise all go to the tray, and never reach the board.
    /** @type {Element} */ (event.target).releasePointerCapture(event.pointerId);
    if (heldName() !== name) take(name);
    if (event.button === 2) turn("turn");
    Object.assign(hand, { isFromTray: true, over: null, isRefused: false });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => (hand.isFromTray = false), { once: true });
  };
  const cards = sketch.pieces.slice(0, MOST_IN_TRAY).map(({ name, cells, most }, index) => {
    const left = copiesLeft(name);
    const caption = left > 1 ? `${name} ×${most === anyNumber() ? "any" : left}` : name;
    return button(
      [
        icon(gridOf(sketch), wayOf(name)?.cells ?? cells, paintOf(sketch, index)),
        el("span", caption),
      ],
      () => heldName() !== name && take(name),
      {
        onKeydown: (/** @type {KeyboardEvent} */ event) => carryToBoard(name, event),
        key: index,
        disabled: left < 1 || !wayOf(name),
        "aria-pressed": heldName() === name,
        "aria-label": `Piece ${caption}`,
        onPointerdown: (/** @type {PointerEvent} */ event) => grab(name, event),
        onContextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      },
    );
  });
  return [group(".tray.loose", "Pieces", cards), carried(sketch)];
}

/**
 * The piece under the pointer, on its way to the board.
 * @param {Sketch} sketch
 */
function carried(sketch) {
  const way = hand.isFromTray && !hand.over && wayOf(heldName());
  const index = sketch.pieces.findIndex(({ name }) => name === heldName());
  return way && el(".carried", icon(gridOf(sketch), way.cells, paintOf(sketch, index)));
}

// It is moved by hand, since redrawing the page for every pixel would be slow.
addEventListener("pointermove", ({ clientX, clientY }) => {
  const style = `left: ${clientX}px; top: ${clientY}px; visibility: visible`;
  const piece = /** @type {HTMLElement | null} */ (document.querySelector(".carried"));
  if (piece) piece.style.cssText = style;
});
