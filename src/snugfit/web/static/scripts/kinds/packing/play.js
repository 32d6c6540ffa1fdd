// Putting pieces into the target by hand.
import { keyOf, spotOf } from "../../board/grid.js";
import { button, choices, el, note, section } from "../../dom.js";
import { Hand } from "./hand.js";
import { besideSolid, cellAt, layers } from "./layers.js";
import { gridOf } from "./sketch.js";
import { bodiesOf, contentOf, seamNote, targetSpots, targetSolid } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";
import { tray } from "./tray.js";

const CHOSEN = { tool: "Pieces" };

/** @type {(puzzle: Packing, advice: Advice) => View} */
export function play(puzzle, { ringed, hint }) {
  const [{ sketch, toy }, chosen, hand] = [puzzle.version, puzzle.state(CHOSEN), new Hand(puzzle)];
  const isBlocking = toy?.asks === "blockers" && chosen.tool === "Blockers";
  const where = hand.landing(hand.state.over);
  const [name, keys] = where
    ? [hand.held, where.keys]
    : [hint?.value ?? "", (hint?.marked ?? []).map(keyOf)];
  const [{ colour, label }] = bodiesOf(sketch, [{ name, keys }]);
  const look = where?.fits === false ? "misfit" : undefined;
  const ghostly = { fill: colour, look, group: 0, text: where ? "" : label };
  const ghost = keys.map((key) => cellAt(gridOf(sketch), spotOf(key), () => ghostly));
  /** @type {BoardListener} */
  const handlers = isBlocking
    ? { onStroke: (stroke) => block(puzzle, stroke) }
    : {
        onStroke: (stroke) => hand.follow(stroke),
        onRelease: (key) => hand.state.isFromTray && hand.putDown(key),
        onType: (typed) => hand.type(typed),
        onHover: (key) => (hand.state.over = key),
      };
  const under = contentOf(sketch, bodiesOf(sketch, hand.onBoard));
  // A hint's letter would be printed over a date.
  const content = (/** @type {string} */ key) =>
    !where && keys.includes(key) ? { ...under(key), text: "" } : under(key);
  const props = { name: "Board", ringed, ghost, isNumbered: true, ...handlers };
  const plans = layers(puzzle, targetSpots(sketch), content, props);
  const isSolid = sketch.size[2] > 1;
  const fix = () => puzzle.amend({ ...sketch, placed: hand.onBoard }, {});
  const coming = keys.length && where?.fits !== false ? [{ name, keys }] : [];
  const tools = choices("Move", ["Pieces", "Blockers"], chosen.tool, (to) => (chosen.tool = to));
  return {
    stage: [
      toy && el(".row.centred", datePicker(puzzle), toy.asks === "blockers" && tools),
      besideSolid(isSolid && targetSolid(puzzle, [...hand.onBoard, ...coming]), plans),
      seamNote(sketch),
      isBlocking
        ? el(".row.centred.blocking", blockersNote(puzzle))
        : [turning(hand, isSolid), tray(hand)],
    ],
    panel: section(
      "Fit the pieces",
      note(
        "Drag a piece onto the board, or tap it and then its place. Tap one that is down to pick it up.",
      ),
      el(
        "p.note.for-keys",
        "R or the right button turns the piece in hand, and F flips it. The arrows move, and Space taps.",
      ),
      button("Make my pieces part of the puzzle", fix, { disabled: !hand.played.length }),
    ),
  };
}

/**
 * @param {Hand} hand
 * @param {boolean} isSolid
 */
function turning(hand, isSolid) {
  const [way, flip] = [hand.wayOf(), isSolid ? "⤵ Tip over" : "⇋ Flip"];
  const news = hand.state.isRefused ? "It does not fit there." : `Holding ${hand.held}`;
  return el(
    ".turning",
    button("↻ Turn", () => hand.turn("turn"), { disabled: !way }),
    button(flip, () => hand.turn("flip"), { disabled: typeof way?.flip !== "number" }),
    button("Put back", () => hand.take(""), { disabled: !way }),
    el("span.note", { role: "status" }, way && news),
  );
}
