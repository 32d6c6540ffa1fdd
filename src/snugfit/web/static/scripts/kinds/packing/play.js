// Putting pieces into the target by hand.
import { reactive } from "vue";
import { keyOf, spotOf } from "../../board/grid.js";
import { version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, choices, el, section } from "../../dom.js";
import { memo } from "../../memo.js";
import { hand, heldName, landing, lift, played, putDown, take, turn, wayOf } from "./hand.js";
import { besideSolid, cellAt, layers, solidOfBodies } from "./layers.js";
import { gridOf } from "./sketch.js";
import { bodiesOf, container, contentOf, targetSpots, withRoom } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";
import { tray } from "./tray.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("../../board/gestures.js").Stroke} Stroke */

// `stroke` is the last to have reached the board, and `lifted` the cell where it took a piece up.
const table = reactive({ tool: "Pieces", stroke: "", lifted: "" });

const solid = memo(
  (/** @type {Sketch} */ sketch, /** @type {any} */ work, /** @type {any} */ walls) =>
    solidOfBodies(
      gridOf(sketch),
      withRoom(sketch, bodiesOf(sketch, [...sketch.placed, ...(work.pieces ?? [])]), walls),
    ),
);

/**
 * @param {import("../../pages/advice.js").Advice} advice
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
  const content = contentOf(sketch, bodiesOf(sketch, [...sketch.placed, ...played()]));
  const plans = layers(gridOf(sketch), targetSpots(sketch), content, {
    name: "Board",
    ringed,
    ghost,
    isNumbered: true,
    ...handlers,
  });
  const isSolid = sketch.size[2] > 1;
  const fix = () => edit((old) => ({ ...old, placed: [...old.placed, ...played()] }));
  return {
    stage: [
      besideSolid(isSolid && solid(sketch, version().work, container()), plans),
      turning(isSolid),
      tray(sketch),
    ],
    panel: section(
      "Fit the pieces",
      datePicker(),
      version().toy?.asks === "blockers" &&
        choices("Move", ["Pieces", "Blockers"], table.tool, (tool) => (table.tool = tool)),
      isBlocking
        ? blockersNote(sketch)
        : el(
            "p.note",
            "Drag a piece onto the board, or tap it and then its place. Tap one that is down to pick it up.",
          ),
      !isBlocking &&
        el("p.note.for-keys", "R or the right button turns the piece in hand, and F flips it."),
      played().length > 0 && button("Make these pieces part of the puzzle", fix),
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
