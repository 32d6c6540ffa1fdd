// Drawing a packing: its target, and each of its pieces.
import { drawingNotes } from "../../board/board.js";
import { spotOf, spotsIn } from "../../board/grid.js";
import { button, choices, el, note, plural, section } from "../../dom.js";
import { designSettings, designStage } from "./designing.js";
import { besideSolid, layers, solidOfScene } from "./layers.js";
import { partsTray, TARGET } from "./parts.js";
import { pieceSettings, targetSettings } from "./settings.js";
import {
  frameRound,
  gridOf,
  hasBox,
  paintOf,
  totals,
  withCells,
  withPiece,
  withTarget,
} from "./sketch.js";
import { bodiesOf, contentOf, seamNote, targetSolid } from "./target.js";
import { block, blockersNote, datePicker } from "./toys.js";

const COLOURS = [..."abcdef"];
/** @type {Record<string, string>} */
const ADVICE = {
  Cells: "Tap or drag to add cells. Start on one to take cells away.",
  Optional: "These cells may stay empty.",
  Colours: "A piece's coloured cell must lie on the same colour in the target, or on none.",
};
const CHOSEN = {
  part: TARGET,
  tool: "Cells",
  colour: COLOURS[0],
};
const ROOM = { times: 0 }; // that more has been asked for

/** @param {Packing} puzzle */
export function build(puzzle) {
  const [sketch, chosen] = [puzzle.sketch, puzzle.state(CHOSEN)];
  const design = designStage(puzzle);
  if (design) return { stage: design, panel: designSettings(puzzle) };
  const part = chosen.part < sketch.pieces.length ? chosen.part : TARGET;
  const choose = (/** @type {number} */ to) => (chosen.part = to);
  const hasLabels = Object.keys(sketch.labels).length > 0;
  const tools =
    part === TARGET
      ? ["Cells", "Optional", "Colours", ...(hasLabels ? ["Blockers"] : [])]
      : ["Cells", "Colours"];
  const tool = tools.includes(chosen.tool) ? chosen.tool : "Cells";
  // A solid with no pieces is most likely there to be cut up. Asked once, so that no panel jumps.
  const wasUncut = puzzle.cached("uncut", "", () => sketch.size[2] > 1 && !sketch.pieces.length);
  const isUncut = wasUncut && part === TARGET;
  return {
    stage: [
      totalsLine(sketch),
      el(".easel", part === TARGET ? targetStage(puzzle, tool) : pieceStage(puzzle, part, tool)),
      part === TARGET && seamNote(sketch),
      partsTray(puzzle, part, choose),
    ],
    panel: [
      isUncut && designSettings(puzzle),
      section(
        part === TARGET ? "Draw the target" : "Draw the piece",
        datePicker(puzzle),
        choices("Tool", tools, tool, (to) => (chosen.tool = to)),
        tool === "Colours" &&
          choices("Colour", COLOURS, chosen.colour, (to) => (chosen.colour = to)),
        tool === "Blockers" ? blockersNote(puzzle) : note(ADVICE[tool]),
        drawingNotes(),
      ),
      part === TARGET ? targetSettings(puzzle) : pieceSettings(puzzle, part, choose),
      !isUncut && part === TARGET && designSettings(puzzle),
    ],
  };
}

/** @param {PackingSketch} sketch */
function totalsLine(sketch) {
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

/**
 * @param {Packing} puzzle
 * @param {string} tool
 */
function targetStage(puzzle, tool) {
  const [sketch, chosen] = [puzzle.sketch, puzzle.state(CHOSEN)];
  const draw = (/** @type {Stroke} */ { id, keys }) =>
    puzzle.edit((old) => {
      const [first] = keys;
      if (tool === "Colours") {
        const colour = old.colours[first] === chosen.colour ? null : chosen.colour;
        const own = keys.filter((key) => old.cells[key]);
        return { ...old, colours: withCells(old.colours, own, colour) };
      }
      if (tool === "Optional")
        return withTarget(old, withCells(old.cells, keys, old.cells[first] === "+" ? "#" : "+"));
      return withTarget(old, withCells(old.cells, keys, old.cells[first] ? null : "#"));
    }, id);
  const grid = gridOf(sketch);
  const content = contentOf(sketch, bodiesOf(sketch, sketch.placed));
  const plans = layers(puzzle, spotsIn(grid, sketch.low, sketch.size), content, {
    name: "Target",
    onStroke: tool === "Blockers" ? (stroke) => block(puzzle, stroke) : draw,
  });
  const isSolid = sketch.size[2] > 1 || hasBox(sketch);
  return besideSolid(isSolid && targetSolid(puzzle), plans);
}

/**
 * @param {Packing} puzzle
 * @param {number} index
 * @param {string} tool
 */
function pieceStage(puzzle, index, tool) {
  const [sketch, chosen] = [puzzle.sketch, puzzle.state(CHOSEN)];
  const [grid, piece, paint] = [gridOf(sketch), sketch.pieces[index], paintOf(sketch, index)];
  const [room, wanted] = [puzzle.state(ROOM), frameRound(sketch, piece)];
  // The frame holds still under the pointer, unless the piece has left it by other means.
  const key = [index, sketch.pieces.length, sketch.grid, sketch.size, room.times].join();
  const held = puzzle.cached("frame", key, () => ({ frame: wanted }));
  if (!isWithin(held.frame, Object.keys(piece.cells).map(spotOf))) held.frame = wanted;
  const [low, size] = held.frame;
  const isRoomy = isWithin(held.frame, spotsIn(grid, ...wanted));
  const onStroke = (/** @type {Stroke} */ { id, keys }) => {
    const colour = tool === "Colours" ? chosen.colour : undefined;
    puzzle.edit(
      (old) => withPiece(old, index, { cells: drawn(old.pieces[index].cells, keys, colour) }),
      id,
    );
  };
  const content = (/** @type {string} */ key) =>
    key in piece.cells
      ? { fill: paint, text: piece.cells[key], group: 0, name: "filled" }
      : { look: "slot", name: "outside" };
  const plans = layers(puzzle, spotsIn(grid, low, size), content, { name: "Piece", onStroke });
  const body = { name: piece.name, label: "", colour: paint, keys: Object.keys(piece.cells) };
  return [
    besideSolid(size[2] > 1 && solidOfScene(puzzle, { bodies: [body] }), plans),
    el(
      ".row.centred",
      button("More room", () => room.times++, { disabled: isRoomy }),
    ),
  ];
}

/** @type {(frame: [Spot, Spot], spots: Spot[]) => boolean} */
function isWithin([low, size], spots) {
  return spots.every((spot) => spot.every((n, k) => n >= low[k] && n < low[k] + size[k]));
}

/**
 * A piece's cells after a stroke, whose first cell says whether it adds or takes away.
 * @param {ByCell} cells
 * @param {string[]} keys
 * @param {string} [colour] To paint with, instead of drawing.
 */
function drawn(cells, keys, colour) {
  const own = keys.filter((key) => key in cells);
  const fresh = keys.filter((key) => !(key in cells));
  if (colour) return withCells(cells, own, cells[keys[0]] === colour ? "" : colour);
  return keys[0] in cells ? withCells(cells, own, null) : withCells(cells, fresh, "");
}
