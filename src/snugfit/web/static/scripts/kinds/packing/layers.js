// A shape of any grid, as a board for each of its layers and as a solid.
import { h } from "vue";
import { board } from "../../board/board.js";
import { bounds, keyOf, outlineAt, placeOf, spotOf } from "../../board/grid.js";
import { el, stepper } from "../../dom.js";
import { solidOf } from "../../solid/bodies.js";
import { Viewer } from "../../solid/viewer.js";
import { gridOf } from "./sketch.js";

const MOST_AT_ONCE = 2500; // cells. With more, the layers are shown one at a time.
const MOST_SOLID = 20_000;
const LARGEST_CELL = 62; // pixels
const LAYER_CELLS = [14, 42];
const ROOM_FOR_LAYERS = 125_000; // square pixels
const CHOSEN = { layer: 1 };

/**
 * @param {Packing} puzzle
 * @param {Spot[]} spots
 * @param {Content} content
 * @param {Omit<BoardProps, "cells"> & { isNumbered?: boolean, grid?: Grid }} given
 */
export function layers(puzzle, spots, content, given) {
  const { isNumbered, grid = gridOf(puzzle.sketch), ...props } = given;
  if (!spots.length) return null;
  const chosen = puzzle.state(CHOSEN);
  const every = [...new Set(spots.map((spot) => spot[2]))].sort((a, b) => a - b);
  const isCrowded = every.length > 1 && spots.length > MOST_AT_ONCE;
  const number = Math.min(chosen.layer, every.length);
  const shown = isCrowded ? [every[number - 1]] : every;
  const whole = frameOf(grid, spots);
  const plans = shown.map((z) => {
    const own = spots.filter((spot) => spot[2] === z);
    // Balls rest between those below, so nothing is gained by lining their layers up.
    return { z, own, frame: grid.name === "sphere" ? frameOf(grid, own) : whole };
  });
  const cellSize = plans.length > 1 ? fittingSize(plans.map(({ frame }) => frame)) : LARGEST_CELL;
  const canNumber = grid.name === "square" && every.length === 1 && !whole[0].some(Boolean);
  const boards = plans.map(({ z, own, frame }) => {
    const drawn = board({
      cellSize,
      ...props,
      name: every.length > 1 ? `${props.name}, layer ${z + 1}` : props.name,
      cells: own.map((spot) => cellAt(grid, spot, content)),
      frame,
      ghost: props.ghost?.filter(({ key }) => spotOf(key)[2] === z),
      numbered: isNumbered && canNumber ? whole[1] : undefined,
    });
    if (every.length === 1) return drawn;
    const end = z === every[0] ? " (top)" : z === every.at(-1) ? " (bottom)" : "";
    return el("figure", { key: z }, drawn, el("figcaption", `Layer ${z + 1}${end}`));
  });
  return el(
    ".layers",
    { class: { several: boards.length > 1 } },
    isCrowded && stepper("Layer", number, [1, every.length], (n) => (chosen.layer = n)),
    boards,
  );
}

/**
 * @param {Grid} grid
 * @param {Spot[]} spots
 */
function frameOf(grid, spots) {
  return bounds(spots.flatMap((spot) => bounds(outlineAt(grid, spot))));
}

/**
 * A size of cell at which all the layers are in view together.
 * @param {number[][][]} frames
 */
function fittingSize(frames) {
  const areas = frames.map(([low, high]) => (high[0] - low[0] + 1) * (high[1] - low[1] + 1));
  const size = Math.sqrt(ROOM_FOR_LAYERS / areas.reduce((sum, area) => sum + area));
  return Math.min(LAYER_CELLS[1], Math.max(LAYER_CELLS[0], size));
}

/**
 * @param {Grid} grid
 * @param {Spot} spot
 * @param {Content} content
 */
export function cellAt(grid, spot, content) {
  const own = content(keyOf(spot));
  const name = `${placeOf(spot)}: ${own.name}`;
  return { key: keyOf(spot), outline: outlineAt(grid, spot), ...own, name };
}

/**
 * The same solid is given again while its bodies stay the same, so that its view is left alone.
 * @param {Packing} puzzle
 * @param {{ bodies: Block[], steps?: Step[], sketch?: PackingSketch }} scene
 */
export function solidOfScene(puzzle, { bodies, steps, sketch = puzzle.sketch }) {
  const present = bodies.filter(({ keys }) => keys.length);
  const cells = present.reduce((sum, { keys }) => sum + keys.length, 0);
  if (!cells || cells > MOST_SOLID) return null;
  const key = JSON.stringify([sketch.grid, present, steps]);
  return puzzle.cached("solid", key, () => solidOf(gridOf(sketch), present, steps));
}

/**
 * @param {Solid | null | false} solid False for a flat shape. Otherwise room
 *   is kept for it even while there is none, so that a first stroke does not move the layers.
 * @param {Child} plans
 * @param {boolean} [controls]
 */
export function besideSolid(solid, plans, controls = false) {
  if (solid === false) return plans;
  const viewer = solid && h(Viewer, { solid, controls, key: "solid" });
  return el(".beside", { class: { controls } }, plans, viewer);
}
