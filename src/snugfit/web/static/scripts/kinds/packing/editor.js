// Packings on the page.
import { keyOf } from "../../board/grid.js";
import { el } from "../../dom.js";
import { build } from "./build.js";
import { Hand } from "./hand.js";
import { icon } from "./icon.js";
import { besideSolid, layers, solidOfScene } from "./layers.js";
import { play } from "./play.js";
import { gridOf, paintOf } from "./sketch.js";
import { bodiesOf, contentOf, seamNote, targetIcon, targetSpots, targetSolid } from "./target.js";

const PIECES_IN_THUMBNAIL = 6;
const MOST_IN_LEGEND = 60;

/** @type {Editor<PackingSketch, ShownPacking>} */
export const packing = {
  build,
  play,
  // A mouse's hand is on the piece, wherever the keyboard's focus is.
  onKey: (puzzle, key) => puzzle.document.mode === "play" && new Hand(puzzle).type(key),

  whyUnplayable({ aids: { ways } }) {
    return ways && !Object.keys(ways).length ? "Its pieces are too large to handle." : undefined;
  },

  thumbnail(sketch) {
    const pieces = sketch.pieces
      .slice(0, PIECES_IN_THUMBNAIL)
      .map(({ cells }, index) => icon(gridOf(sketch), cells, paintOf(sketch, index)));
    return [targetIcon(sketch), el(".few", pieces)];
  },

  withHint: ({ pieces = [] }, { value = "", marked = [] }) => ({
    pieces: [...pieces, { name: value, keys: marked.map(keyOf) }],
  }),

  without: ({ pieces = [] }, cells) => ({
    pieces: pieces.filter(({ keys }) => !keys.some((key) => cells.has(key))),
  }),

  show(puzzle, shown, ringed, isAlone) {
    const sketch = shown?.sketch ?? puzzle.sketch;
    const kept = puzzle.problem.options.keep ? (puzzle.version.work.pieces ?? []) : [];
    const placed = [...sketch.placed, ...kept];
    const bodies = shown?.bodies ?? bodiesOf(sketch, placed);
    const opaque = bodies.map((body) => ({ ...body, isGlass: false }));
    const props = { name: shown ? "Solution" : "Target", ringed, grid: gridOf(sketch) };
    const plans = layers(puzzle, targetSpots(sketch), contentOf(sketch, opaque), props);
    const isSolid = isAlone && (sketch.size[2] > 1 || Boolean(shown?.steps.length));
    const solid = isSolid && (shown ? solidOfScene(puzzle, shown) : targetSolid(puzzle, placed));
    return [besideSolid(solid, plans, Boolean(shown)), seamNote(sketch), shown && legend(bodies)];
  },
};

/**
 * The names of the pieces that a solution shows by other letters.
 * @param {Block[]} bodies
 */
function legend(bodies) {
  const lettered = bodies.filter(({ name, label }) => label && label !== name);
  if (!lettered.length || lettered.length > MOST_IN_LEGEND) return null;
  const entries = [...Map.groupBy(lettered, ({ name }) => name)].map(
    ([name, copies]) => `${copies.map(({ label }) => label).join(" ")} = ${name}`,
  );
  return el("p.note.legend", entries.join(" · "));
}
