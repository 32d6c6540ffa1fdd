// A shape of any grid, as a board for each of its layers and as a solid.
import { h } from "vue";
import { board } from "../../board/board.js";
import { bounds, keyOf, outlineAt, spotOf } from "../../board/grid.js";
import { transient } from "../../document/documents.js";
import { el, stepper } from "../../dom.js";
import { solidOf } from "../../solid/bodies.js";
import { Viewer } from "../../solid/viewer.js";

/** @typedef {import("../../board/grid.js").Spot} Spot */
/** @typedef {import("../../board/grid.js").Grid} Grid */
/** @typedef {import("../../board/shapes.js").Cell} Cell */
/** @typedef {{ name: string, label: string, colour: string, keys: string[], isGlass?: boolean }} Body */

const MOST_AT_ONCE = 2500; // cells. With more, the layers are shown one at a time.
const MOST_SOLID = 20_000;
const LARGEST_CELL = 62; // pixels
const LAYER_CELLS = [14, 42];
const ROOM_FOR_LAYERS = 125_000; // square pixels
const GLASS = 0.14;

const chosen = transient({ layer: 1 });

/**
 * @param {Grid} grid
 * @param {Spot[]} spots
 * @param {(key: string) => Partial<Cell>} content
 * @param {Omit<import("../../board/board.js").Props, "cells"> & { isNumbered?: boolean }} given
 */
export function layers(grid, spots, content, { isNumbered, ...props }) {
  if (!spots.length) return null;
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
 * @param {(key: string) => Partial<Cell>} content
 * @returns {Cell}
 */
export function cellAt(grid, spot, content) {
  const [key, [x, y]] = [keyOf(spot), spot];
  const own = content(key);
  return {
    key,
    outline: outlineAt(grid, spot),
    ...own,
    name: `row ${y + 1}, column ${x + 1}: ${own.name}`,
  };
}

/**
 * @param {Grid} grid
 * @param {Body[]} bodies
 * @param {any[]} [steps]
 */
export function solidOfBodies(grid, bodies, steps) {
  const parts = bodies
    .filter(({ keys }) => keys.length)
    .map(({ keys, isGlass, ...rest }) => ({
      ...rest,
      spots: keys.map(spotOf),
      opacity: isGlass ? GLASS : 1,
    }));
  const cells = parts.reduce((sum, { spots }) => sum + spots.length, 0);
  return cells && cells <= MOST_SOLID ? solidOf(grid, parts, steps) : null;
}

/**
 * @param {ReturnType<typeof solidOfBodies> | false} solid False for a flat shape. Otherwise room
 *   is kept for it even while there is none, so that a first stroke does not move the layers.
 * @param {import("../../dom.js").Child} plans
 * @param {boolean} [controls]
 */
export function besideSolid(solid, plans, controls = false) {
  if (solid === false) return plans;
  return el(
    ".beside",
    { class: { controls } },
    plans,
    solid && h(Viewer, { solid, controls, key: "solid" }),
  );
}
