// Packings on the page.
import { keyOf } from "../../board/grid.js";
import { version } from "../../document/documents.js";
import { taskFor } from "../../document/tasks.js";
import { el } from "../../dom.js";
import { memo } from "../../memo.js";
import { build } from "./build.js";
import { icon } from "./icon.js";
import { besideSolid, layers, solidOfBodies } from "./layers.js";
import { play } from "./play.js";
import { gridOf, paintOf } from "./sketch.js";
import {
  bodiesOf,
  container,
  contentOf,
  seamNote,
  targetIcon,
  targetSpots,
  withRoom,
} from "./target.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {{ pieces?: import("./sketch.js").Placement[] }} Work */

const PIECES_IN_THUMBNAIL = 6;

const solid = memo(
  (/** @type {Sketch} */ sketch, /** @type {any} */ shown, /** @type {any} */ walls) =>
    solidOfBodies(
      gridOf(sketch),
      shown?.bodies ?? withRoom(sketch, bodiesOf(sketch, sketch.placed), walls),
      shown?.steps,
    ),
);

/** @type {import("../benches.js").Bench} */
export const packing = {
  build,
  play,
  surveys: true,
  whyUnplayable() {
    const ways = taskFor("describe")?.result?.aids?.ways;
    return ways && !Object.keys(ways).length ? "Its pieces are too large to handle." : undefined;
  },
  challenge: "A card for this puzzle: a few pieces are given, and the rest go in just one way.",

  thumbnail(/** @type {Sketch} */ sketch) {
    const pieces = sketch.pieces
      .slice(0, PIECES_IN_THUMBNAIL)
      .map(({ cells }, index) => icon(gridOf(sketch), cells, paintOf(sketch, index)));
    return [targetIcon(sketch), el(".few", pieces)];
  },

  withHint: (/** @type {Work} */ { pieces = [] }, { value, marked = [] }) => ({
    pieces: [...pieces, { name: value, keys: marked.map(keyOf) }],
  }),

  without: (/** @type {Work} */ { pieces = [] }, cells) => ({
    pieces: pieces.filter(({ keys }) => !keys.some((key) => cells.has(key))),
  }),

  show(shown, ringed, isAlone = true) {
    /** @type {Sketch} */
    const sketch = shown?.sketch ?? version().sketch;
    const bodies = (shown?.bodies ?? bodiesOf(sketch, sketch.placed)).map(
      (/** @type {any} */ body) => ({ ...body, isGlass: false }),
    );
    const plans = layers(gridOf(sketch), targetSpots(sketch), contentOf(sketch, bodies), {
      name: shown ? "Solution" : "Target",
      ringed,
    });
    const isSolid = isAlone && (sketch.size[2] > 1 || shown?.steps.length > 0);
    const views = besideSolid(
      isSolid && solid(sketch, shown, shown ? undefined : container()),
      plans,
      Boolean(shown),
    );
    return [views, seamNote(sketch)];
  },
};
