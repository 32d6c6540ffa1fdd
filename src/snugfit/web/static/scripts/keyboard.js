// Getting about the page by keyboard.
import { nextTick } from "vue";

const CONTROLS =
  ":is(button, input, select, textarea, [tabindex='0']):not(:disabled, [tabindex='-1'])";
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function assistKeyboard() {
  /** @type {Element[]} The control that last had the keyboard's focus, and all that it lay in. */
  let trail = [];
  const noteFocus = () => {
    trail = [];
    for (let each = document.activeElement; each; each = each.parentElement) trail.push(each);
  };
  addEventListener("keydown", noteFocus, true);
  addEventListener("keydown", moveInToolbar, true);
  addEventListener("focusin", () => trail.length && noteFocus());
  addEventListener("pointerdown", () => (trail = []), true);
  const changes = { subtree: true, childList: true, attributeFilter: ["disabled"] };
  new MutationObserver(() => rescueFocus(trail)).observe(document.body, changes);
}

/**
 * Once the page is redrawn, and only for someone who is using the keyboard.
 * @param {string} selector
 */
export async function moveFocus(selector) {
  if (!document.activeElement?.matches(":focus-visible")) return;
  await nextTick();
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}

/**
 * A control that goes or is disabled hands the focus to the nearest one that is left.
 * @param {Element[]} trail
 */
function rescueFocus(trail) {
  const [lost] = trail;
  if (!lost || (lost.isConnected && !lost.matches(":disabled"))) return;
  const around = trail.find((each) => each.isConnected && controlsIn(each).length);
  const [first] = around ? controlsIn(around.querySelector("main") ?? around) : [];
  first?.focus();
}

/**
 * The arrows move along a long row of buttons, so that Tab can pass it in one step.
 * @param {KeyboardEvent} event
 */
function moveInToolbar(event) {
  const toolbar = document.activeElement?.closest("[role=toolbar]");
  if (!toolbar || event.altKey || event.ctrlKey || event.metaKey) return;
  const [buttons, step] = [controlsIn(toolbar), STEPS[event.key]];
  if (event.key === "Tab") {
    buttons.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true }); // from which Tab goes on
  } else if (step) {
    event.preventDefault();
    const at = buttons.findIndex((each) => each === document.activeElement);
    buttons.at((at + step) % buttons.length)?.focus();
  }
}

/** @param {Element} element */
function controlsIn(element) {
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(CONTROLS));
  return [...controls].filter((each) => each.getClientRects().length);
}
