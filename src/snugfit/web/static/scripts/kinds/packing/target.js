// The target as it is shown in every mode: its cells, labels and colours, with pieces on it.
import { spotOf } from "../../board/grid.js";
import { el } from "../../dom.js";
import { kit } from "../../server.js";
import { icon } from "./icon.js";
import { solidOfScene } from "./layers.js";
import { gridOf, paintOf, withCells } from "./sketch.js";

const TARGET_PAINT = "#b9c4cf";

/** @param {PackingSketch} sketch */
export function targetIcon(sketch) {
  return icon(gridOf(sketch), withCells({}, Object.keys(sketch.cells), ""), TARGET_PAINT);
}

/** @param {PackingSketch} sketch */
export function targetSpots({ cells, labels }) {
  const spots = Object.keys({ ...cells, ...labels }).map(spotOf);
  return spots.sort((a, b) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
}

/**
 * @param {PackingSketch} sketch
 * @param {Placement[]} placements
 */
export function bodiesOf(sketch, placements) {
  return placements.map(({ name, keys }) => {
    const index = sketch.pieces.findIndex((piece) => piece.name === name);
    return { name, keys, colour: paintOf(sketch, index), label: name.length <= 3 ? name : name[0] };
  });
}

/**
 * A solid of some pieces, the room that they leave, and any container.
 * @param {Packing} puzzle
 */
export function targetSolid(puzzle, placements = puzzle.sketch.placed) {
  const [sketch, { container = [] }] = [puzzle.sketch, puzzle.aids];
  const bodies = bodiesOf(sketch, placements);
  const covered = new Set(bodies.flatMap(({ keys }) => keys));
  const keys = Object.keys(sketch.cells).filter((key) => !covered.has(key));
  const room = {
    name: "target",
    label: "",
    colour: TARGET_PAINT,
    keys,
    isGlass: bodies.length > 0,
  };
  return solidOfScene(puzzle, { bodies: [...bodies, room, ...container] });
}

/** @param {PackingSketch} sketch */
export function seamNote({ wrap }) {
  const others = wrap === "xy" ? ", and so are the top and bottom" : "";
  return wrap ? el("p.note.seam", `The left and right edges are joined${others}.`) : null;
}

/**
 * @param {PackingSketch} sketch
 * @param {Block[]} bodies
 * @returns {Content}
 */
export function contentOf({ cells, labels, colours }, bodies) {
  const owners = new Map(bodies.flatMap((body, index) => body.keys.map((key) => [key, index])));
  return (key) => {
    const [owner, label, colour] = [owners.get(key), labels[key], colours[key]];
    if (owner !== undefined && !bodies[owner].isGlass) {
      const { colour: fill, label: text, name } = bodies[owner];
      return { fill, text, name, look: "piece", group: owner };
    }
    if (!cells[key])
      return label
        ? { look: "blocked", text: label, ink: "on-peg", name: `${label}, blocked` }
        : { look: "slot", name: "outside" };
    const isOptional = cells[key] === "+";
    const words = [label, isOptional ? "optional" : "empty", colour && `colour ${colour}`];
    const own = colour
      ? { look: "washed", fill: kit.colours[colour.charCodeAt(0) % 16], corner: colour }
      : { look: isOptional ? "optional" : "room" };
    const text = label ?? (isOptional ? "○" : undefined);
    return { ...own, text, name: words.filter(Boolean).join(", "), group: "room", ink: "faint" };
  };
}
