// Drawing a packing: its target, and each of its pieces.
import { reactive } from "vue";
import { spotsIn } from "../../board/grid.js";
import { current, version } from "../../document/documents.js";
import { edit } from "../../document/history.js";
import { button, choices, el, plural, section, select } from "../../dom.js";
import { memo } from "../../memo.js";
import { Errand } from "../../pages/errand.js";
import { icon } from "./icon.js";
import { besideSolid, layers, solidOfBodies } from "./layers.js";
import { pieceSettings, targetSettings } from "./settings.js";
import {
  frameRound,
  gridOf,
  paintOf,
  totals,
  withCells,
  withPiece,
  withPiecesAdded,
  withTarget,
} from "./sketch.js";
import { bodiesOf, container, contentOf, TARGET_PAINT, withRoom } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("../../board/gestures.js").Stroke} Stroke */

const TARGET = -1;
const COLOURS = [..."abcdef"];
const MOST_ICONS = 400;
/** @type {Record<string, string>} */
const ADVICE = {
  Cells: "Tap or drag to add cells. Start on one to take cells away.",
  Optional: "These cells may stay empty.",
  Colours: "A piece's coloured cell must lie on the same colour in the target, or on none.",
};

const hand = reactive({ document: "", part: TARGET, tool: "Cells", colour: COLOURS[0] });
const fetching = new Errand();

/** @returns {import("../benches.js").View} */
export function build() {
  /** @type {Sketch} */
  const sketch = version().sketch;
  const part =
    hand.document === current()?.id && hand.part < sketch.pieces.length ? hand.part : TARGET;
  const hasLabels = Object.keys(sketch.labels).length > 0;
  const tools =
    part === TARGET
      ? ["Cells", "Optional", "Colours", ...(hasLabels ? ["Blockers"] : [])]
      : ["Cells", "Colours"];
  const tool = tools.includes(hand.tool) ? hand.tool : "Cells";
  return {
    stage: [
      running(sketch),
      part === TARGET ? targetStage(sketch, tool) : pieceStage(sketch, part, tool),
      tray(sketch, part),
    ],
    panel: [
      section(
        part === TARGET ? "Draw the target" : "Draw the piece",
        datePicker(),
        choices("Tool", tools, tool, (to) => (hand.tool = to)),
        tool === "Colours" && choices("Colour", COLOURS, hand.colour, (to) => (hand.colour = to)),
        tool === "Blockers" ? blockersNote(sketch) : el("p.note", ADVICE[tool]),
        el("p.note.for-touch", "To drag, rest your finger for a moment first."),
      ),
      part === TARGET ? targetSettings(sketch) : pieceSettings(sketch, part, choose),
    ],
  };
}

/** @param {number} part */
function choose(part) {
  Object.assign(hand, { document: current()?.id, part });
}

/** @param {Sketch} sketch */
function running(sketch) {
  const { pieces, target } = totals(sketch);
  const range = (/** @type {number[]} */ [least, most]) =>
    least === most ? plural(most, "cell") : `${least} to ${plural(most, "cell")}`;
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
  return besideSolid(isSolid ? targetSolid(sketch, container()) : null, plans);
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
  const onStroke = (/** @type {Stroke} */ { id, keys }) =>
    edit((/** @type {Sketch} */ old) => {
      const { cells } = old.pieces[index];
      const [own, fresh] = [
        keys.filter((key) => key in cells),
        keys.filter((key) => !(key in cells)),
      ];
      if (tool === "Colours")
        return withPiece(old, index, {
          cells: withCells(cells, own, cells[keys[0]] === hand.colour ? "" : hand.colour),
        });
      return withPiece(old, index, {
        cells: keys[0] in cells ? withCells(cells, own, null) : withCells(cells, fresh, ""),
      });
    }, id);
  const [grid, piece] = [gridOf(sketch), sketch.pieces[index]];
  const [low, size] = frameRound(sketch, piece);
  const content = (/** @type {string} */ key) =>
    key in piece.cells
      ? { fill: paintOf(sketch, index), text: piece.cells[key], group: 0, name: "filled" }
      : { look: "slot", name: "outside" };
  const plans = layers(grid, spotsIn(grid, low, size), content, {
    name: "Piece",
    onStroke,
    cellSize: size[2] > 1 ? 34 : 52,
  });
  return besideSolid(size[2] > 1 ? pieceSolid(sketch, index) : null, plans);
}

/**
 * @param {Sketch} sketch
 * @param {number} part
 */
function tray(sketch, part) {
  const grid = gridOf(sketch);
  const card = (
    /** @type {number} */ index,
    /** @type {string} */ caption,
    /** @type {import("../../dom.js").Child} */ picture,
    label = caption,
  ) =>
    button([picture, el("span", caption)], () => choose(index), {
      "aria-pressed": index === part,
      "aria-label": label,
      key: index,
    });
  const pieces = sketch.pieces.map(({ name, cells, least, most }, index) => {
    const count = least === most ? (most === 1 ? "" : ` ×${most}`) : ` ×${least}–${most}`;
    return card(
      index,
      name + count,
      index < MOST_ICONS && icon(grid, cells, paintOf(sketch, index)),
      `Piece ${name}${count}`,
    );
  });
  const add = () => {
    edit((old) =>
      withPiecesAdded(old, [{ name: "", cells: {}, least: 1, most: 1, paint: "", groups: {} }]),
    );
    choose(sketch.pieces.length);
  };
  const addSet = async (/** @type {string} */ name) => {
    const result = await fetching.run({
      question: "parts",
      name,
      puzzle: { kind: "packing", sketch: { grid: grid.name } },
    });
    if (result && version().sketch === sketch) edit((old) => withPiecesAdded(old, result.parts));
  };
  const blank = withCells({}, Object.keys(sketch.cells), "");
  return [
    el(
      ".tray",
      { role: "group", "aria-label": "Parts" },
      card(TARGET, "Target", icon(grid, blank, TARGET_PAINT)),
      pieces,
    ),
    el(
      ".row.centred",
      button("+ Add a piece", add),
      grid.sets.length > 0 &&
        select("Add a standard set", [["", "+ Add a standard set…"], ...grid.sets], "", addSet),
    ),
    fetching.view("Fetching"),
  ];
}
