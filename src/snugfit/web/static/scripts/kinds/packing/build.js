// Drawing a packing: its target, and each of its pieces.
import { shallowRef } from "vue";
import { spotsIn } from "../../board/grid.js";
import { current, transient, version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { choices, el, plural, section } from "../../dom.js";
import { memo } from "../../memo.js";
import { designSettings, designStage } from "./designing.js";
import { besideSolid, layers, solidOfBodies } from "./layers.js";
import { partsTray, TARGET } from "./parts.js";
import { pieceSettings, targetSettings } from "./settings.js";
import { frameRound, gridOf, paintOf, totals, withCells, withPiece, withTarget } from "./sketch.js";
import { bodiesOf, container, contentOf, seamNote, withRoom } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("../../board/gestures.js").Stroke} Stroke */

const COLOURS = [..."abcdef"];
/** @type {Record<string, string>} */
const ADVICE = {
  Cells: "Tap or drag to add cells. Start on one to take cells away.",
  Optional: "These cells may stay empty.",
  Colours: "A piece's coloured cell must lie on the same colour in the target, or on none.",
};

/** A piece's frame as it was when a drag began, so that the layers hold still under it. */
const heldFrame = shallowRef(/** @type {ReturnType<typeof frameRound> | null} */ (null));

const hand = transient({ document: "", part: TARGET, tool: "Cells", colour: COLOURS[0] });

/** @returns {import("../benches.js").View} */
export function build() {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const design = designStage();
  if (design) return { stage: design, panel: designSettings(sketch) };
  const part =
    hand.document === current()?.inTab.key && hand.part < sketch.pieces.length ? hand.part : TARGET;
  const hasLabels = Object.keys(sketch.labels).length > 0;
  const tools =
    part === TARGET
      ? ["Cells", "Optional", "Colours", ...(hasLabels ? ["Blockers"] : [])]
      : ["Cells", "Colours"];
  const tool = tools.includes(hand.tool) ? hand.tool : "Cells";
  // A solid with no pieces is most likely there to be cut up.
  const isUncut = sketch.size[2] > 1 && !sketch.pieces.length;
  return {
    stage: [
      running(sketch),
      part === TARGET ? targetStage(sketch, tool) : pieceStage(sketch, part, tool),
      part === TARGET && seamNote(sketch),
      partsTray(sketch, part, choose),
    ],
    panel: [
      isUncut && designSettings(sketch),
      section(
        part === TARGET ? "Draw the target" : "Draw the piece",
        datePicker(),
        choices("Tool", tools, tool, (to) => (hand.tool = to)),
        tool === "Colours" && choices("Colour", COLOURS, hand.colour, (to) => (hand.colour = to)),
        tool === "Blockers" ? blockersNote(sketch) : el("p.note", ADVICE[tool]),
        el("p.note.for-touch", "To drag, rest your finger for a moment first."),
        el("p.note.for-keys", "Keys: arrows move, Space taps, and Shift with arrows drags."),
      ),
      part === TARGET ? targetSettings(sketch) : pieceSettings(sketch, part, choose),
      !isUncut && part === TARGET && designSettings(sketch),
    ],
  };
}

/** @param {number} part */
function choose(part) {
  Object.assign(hand, { document: current()?.inTab.key, part });
}

/** @param {Sketch} sketch */
function running(sketch) {
  const { pieces, target } = totals(sketch);
  const range = (/** @type {number[]} */ [least, most]) => {
    if (most === Infinity)
      return least ? `${plural(least, "cell")} or more` : "any number of cells";
    return least === most ? plural(most, "cell") : `${least} to ${plural(most, "cell")}`;
  };
  if (!sketch.pieces.length) return el("p.totals", { role: "status" }, `Target: ${range(target)}`);
  const [short, over] = [target[0] - pieces[1], pieces[0] - target[1]];
  const verdict = short > 0 ? `${short} short` : over > 0 ? `${over} too many` : "they match";
  return el(
    "p.totals",
    { role: "status", class: short > 0 || over > 0 ? "off" : "even" },
    `Pieces: ${range(pieces)} · Target: ${range(target)} · `,
    el("strong", verdict),
  );
}

const targetSolid = memo((/** @type {Sketch} */ sketch, /** @type {any} */ walls) =>
  solidOfBodies(gridOf(sketch), withRoom(sketch, bodiesOf(sketch, sketch.placed), walls)),
);

/**
 * @param {Sketch} sketch
 * @param {string} tool
 */
function targetStage(sketch, tool) {
  const draw = (/** @type {Stroke} */ { id, keys }) =>
    edit((/** @type {Sketch} */ old) => {
      const [first] = keys;
      if (tool === "Colours") {
        const colour = old.colours[first] === hand.colour ? null : hand.colour;
        return {
          ...old,
          colours: withCells(
            old.colours,
            keys.filter((key) => old.cells[key]),
            colour,
          ),
        };
      }
      if (tool === "Optional")
        return withTarget(old, withCells(old.cells, keys, old.cells[first] === "+" ? "#" : "+"));
      return withTarget(old, withCells(old.cells, keys, old.cells[first] ? null : "#"));
    }, id);
  const grid = gridOf(sketch);
  const content = contentOf(sketch, bodiesOf(sketch, sketch.placed));
  const plans = layers(grid, spotsIn(grid, sketch.low, sketch.size), content, {
    name: "Target",
    onStroke: tool === "Blockers" ? block : draw,
  });
  const isSolid = sketch.size[2] > 1 || Object.keys(sketch.opening).length > 0;
  return besideSolid(isSolid && targetSolid(sketch, container()), plans);
}

const pieceSolid = memo((/** @type {Sketch} */ sketch, /** @type {number} */ index) => {
  const { name, cells } = sketch.pieces[index];
  return solidOfBodies(gridOf(sketch), [
    { name, label: "", colour: paintOf(sketch, index), keys: Object.keys(cells) },
  ]);
});

/**
 * @param {Sketch} sketch
 * @param {number} index
 * @param {string} tool
 */
function pieceStage(sketch, index, tool) {
  const [grid, piece] = [gridOf(sketch), sketch.pieces[index]];
  const [low, size] = heldFrame.value ?? frameRound(sketch, piece);
  const onStroke = (/** @type {Stroke} */ { id, keys, isDone }) => {
    heldFrame.value = isDone ? null : [low, size];
    edit((old) => withPiece(old, index, { cells: drawn(old.pieces[index].cells, keys, tool) }), id);
  };
  const content = (/** @type {string} */ key) =>
    key in piece.cells
      ? { fill: paintOf(sketch, index), text: piece.cells[key], group: 0, name: "filled" }
      : { look: "slot", name: "outside" };
  const plans = layers(grid, spotsIn(grid, low, size), content, {
    name: "Piece",
    onStroke,
  });
  return besideSolid(size[2] > 1 && pieceSolid(sketch, index), plans);
}

/**
 * A piece's cells after a stroke, whose first cell says whether it adds or takes away.
 * @param {import("./sketch.js").ByCell} cells
 * @param {string[]} keys
 * @param {string} tool
 */
function drawn(cells, keys, tool) {
  const own = keys.filter((key) => key in cells);
  const fresh = keys.filter((key) => !(key in cells));
  if (tool === "Colours") {
    return withCells(cells, own, cells[keys[0]] === hand.colour ? "" : hand.colour);
  }
  return keys[0] in cells ? withCells(cells, own, null) : withCells(cells, fresh, "");
}
