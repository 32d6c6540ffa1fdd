// Putting pieces into the target by hand.
import { keyOf, spotOf } from "../../board/grid.js";
import { transient, version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, choices, el, section } from "../../dom.js";
import { memo } from "../../memo.js";
import { hand, heldName, landing, lift, played, putDown, take, turn, wayOf } from "./hand.js";
import { besideSolid, cellAt, layers, solidOfBodies } from "./layers.js";
import { gridOf } from "./sketch.js";
import { bodiesOf, container, contentOf, seamNote, targetSpots, withRoom } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";
import { tray } from "./tray.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("../../board/gestures.js").Stroke} Stroke */

// `stroke` is the last to have reached the board, and `lifted` the cell where it took a piece up.
const table = transient({ tool: "Pieces", stroke: "", lifted: "" });

const solid = memo(
  (
    /** @type {Sketch} */ sketch,
    /** @type {any} */ work,
    /** @type {any} */ walls,
    /** @type {string} A hint, or the piece in hand, as JSON so that it can be compared. */ more,
  ) => {
    const pieces = [...sketch.placed, ...(work.pieces ?? []), ...JSON.parse(more)];
    return solidOfBodies(gridOf(sketch), withRoom(sketch, bodiesOf(sketch, pieces), walls));
  },
);

/**
 * @param {import("../../panels/advice.js").Advice} advice
 * @returns {import("../benches.js").View}
 */
export function play({ ringed, hint }) {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const isBlocking = version().toy?.asks === "blockers" && table.tool === "Blockers";
  const where = landing(hand.over);
  const [name, keys] = where
    ? [heldName(), where.keys]
    : [hint?.value, (hint?.marked ?? []).map(keyOf)];
  const [{ colour, label }] = bodiesOf(sketch, [{ name: name ?? "", keys }]);
  const look = where?.fits === false ? "misfit" : undefined;
  const ghost = keys.map((key) =>
    cellAt(gridOf(sketch), spotOf(key), () => ({
      fill: colour,
      look,
      group: 0,
      text: where ? "" : label,
    })),
  );
  const handlers = isBlocking ? { onStroke: block } : { onStroke, onRelease, onType, onHover };
  const under = contentOf(sketch, bodiesOf(sketch, [...sketch.placed, ...played()]));
  // A hint's letter would be printed over a date.
  const content = (/** @type {string} */ key) =>
    !where && keys.includes(key) ? { ...under(key), text: "" } : under(key);
  const plans = layers(gridOf(sketch), targetSpots(sketch), content, {
    name: "Board",
    ringed,
    ghost,
    isNumbered: true,
    ...handlers,
  });
  const isSolid = sketch.size[2] > 1;
  const fix = () => edit((old) => ({ ...old, placed: [...old.placed, ...played()] }));
  const coming = JSON.stringify(keys.length && where?.fits !== false ? [{ name, keys }] : []);
  return {
    stage: [
      version().toy &&
        el(
          ".row.centred",
          datePicker(),
          version().toy?.asks === "blockers" &&
            choices("Move", ["Pieces", "Blockers"], table.tool, (tool) => (table.tool = tool)),
        ),
      besideSolid(isSolid && solid(sketch, version().work, container(), coming), plans),
      seamNote(sketch),
      isBlocking
        ? el(".row.centred.blocking", blockersNote(sketch))
        : [turning(isSolid), tray(sketch)],
    ],
    panel: section(
      "Fit the pieces",
      el(
        "p.note",
        "Drag a piece onto the board, or tap it and then its place. Tap one that is down to pick it up.",
      ),
      el(
        "p.note.for-keys",
        "R or the right button turns the piece in hand, and F flips it. The arrows move, and Space taps.",
      ),
      button("Make my pieces part of the puzzle", fix, { disabled: !played().length }),
    ),
  };
}

/** @param {string | null} key */
function onHover(key) {
  hand.over = key;
}

/** @param {Stroke} stroke */
function onStroke({ id, keys, isSecondary, isDone }) {
  if (table.stroke !== id) {
    Object.assign(table, { stroke: id, lifted: lift(keys[0]) ? keys[0] : "" });
    if (isSecondary) turn("turn");
    Object.assign(hand, { over: keys[0], isRefused: false });
  }
  const isDrag = keys.length > 1;
  if (isDone && !isSecondary && (isDrag || !table.lifted)) land(isDrag ? hand.over : keys[0]);
}

/** @param {string} key */
function onRelease(key) {
  if (hand.isFromTray) land(key);
}

/** @param {string | null} key */
function land(key) {
  hand.isRefused = Boolean(key && heldName() && !putDown(key));
}

/** @param {string} typed */
function onType(typed) {
  /** @type {Record<string, (() => void) | undefined>} */
  const acts = { r: () => turn("turn"), f: () => turn("flip"), escape: () => take("") };
  const act = acts[typed.toLowerCase()];
  act?.();
  return Boolean(act);
}

// A mouse's hand is on the piece, wherever the keyboard's focus is.
addEventListener("keydown", (event) => {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.defaultPrevented;
  const isOnTable =
    document.querySelector(".turning") &&
    !(event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement);
  if (isPlain && isOnTable) onType(event.key);
});

/** @param {boolean} isSolid */
function turning(isSolid) {
  const way = wayOf(heldName());
  return el(
    ".turning",
    button("↻ Turn", () => turn("turn"), { disabled: !way }),
    button(isSolid ? "⤵ Tip over" : "⇋ Flip", () => turn("flip"), {
      disabled: typeof way?.flip !== "number",
    }),
    button("Put back", () => take(""), { disabled: !way }),
    el(
      "span.note",
      { role: "status" },
      way && (hand.isRefused ? "It does not fit there." : `Holding ${heldName()}`),
    ),
  );
}
