// Turning and zooming by pointer and keys. The plain wheel and a swipe up or down are the page's.

const RADIANS_PER_PIXEL = 0.009;
const KEY_TURN = Math.PI / 18;

/**
 * @param {HTMLElement} element
 * @param {import("./orbit.js").Orbit} orbit
 * @param {() => void} onChange
 */
export function listenForTurning(element, orbit, onChange) {
  /** @type {PointerEvent | null} */
  let held = null;
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    held = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held?.pointerId) return;
    const [across, down] = [event.clientX - held.clientX, event.clientY - held.clientY];
    // A finger may yet be scrolling, until it has gone some way sideways.
    if (event.pointerType === "touch" && held.type === "pointerdown" && Math.abs(across) < 8)
      return;
    held = event;
    orbit.turn(RADIANS_PER_PIXEL * across, RADIANS_PER_PIXEL * down);
    onChange();
  });
  element.addEventListener("lostpointercapture", () => (held = null));
  element.addEventListener("dblclick", () => {
    orbit.reset();
    onChange();
  });

  let span = 0; // between two fingers
  /** @param {TouchEvent} event */
  const spread = ({ targetTouches: [a, b] }) => {
    const before = span;
    span = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    if (span) held = null;
    if (!span || !before) return;
    orbit.zoom(span / before);
    onChange();
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
    element.addEventListener(type, spread, { passive: true });

  /** @param {WheelEvent} event A pinch on a trackpad comes as the wheel with Ctrl. */
  const pinched = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    orbit.zoom(Math.exp(-Math.max(-20, Math.min(20, event.deltaY)) / 100));
    onChange();
  };
  element.addEventListener("wheel", pinched, { passive: false });

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => orbit.turn(-KEY_TURN, 0),
    ArrowRight: () => orbit.turn(KEY_TURN, 0),
    ArrowUp: () => orbit.turn(0, -KEY_TURN),
    ArrowDown: () => orbit.turn(0, KEY_TURN),
    "+": () => orbit.zoom(1.2),
    "=": () => orbit.zoom(1.2),
    "-": () => orbit.zoom(1 / 1.2),
    Home: () => orbit.reset(),
  };
  element.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act();
    onChange();
  });
}
