// A shape of any grid, as a board for each of its layers and as a solid.
import { h, reactive } from "vue";
import { board } from "../../board/board.js";
import { bounds, keyOf, outlineAt, spotOf } from "../../board/grid.js";
import { el, stepper } from "../../dom.js";
import { solidOf } from "../../solid/bodies.js";
import { Viewer } from "../../solid/viewer.js";

/** @typedef {import("../../board/grid.js").Spot} Spot */
/** @typedef {import("../../board/grid.js").Grid} Grid */
/** @typedef {import("../../board/shapes.js").Cell} Cell */
/** @typedef {{ name: string, label: string, colour: string, keys: string[], isGlass?: boolean }} Body */

const MOST_AT_ONCE = 2500; // cells. With more, the layers are shown one at a time.
const MOST_SOLID = 20_000;
const GLASS = 0.14;

const chosen = reactive({ layer: 1 });

/**
 * @param {Grid} grid
 * @param {Spot[]} spots
 * @param {(key: string) => Partial<Cell>} content
 * @param {Omit<import("../../board/board.js").Props, "cells">} props
 */
export function layers(grid, spots, content, props) {
  if (!spots.length) return null;
  const every = [...new Set(spots.map((spot) => spot[2]))].sort((a, b) => a - b);
  const isCrowded = every.length > 1 && spots.length > MOST_AT_ONCE;
  const number = Math.min(chosen.layer, every.length);
  const frame = bounds(spots.flatMap((spot) => bounds(outlineAt(grid, spot))));
  const boards = (isCrowded ? [every[number - 1]] : every).map((z) => {
    const name = every.length > 1 ? `${props.name}, layer ${z + 1}` : props.name;
    const cells = spots.filter((spot) => spot[2] === z).map((spot) => cellAt(grid, spot, content));
    const ghost = props.ghost?.filter(({ key }) => spotOf(key)[2] === z);
    const isFlatSquares = grid.name === "square" && every.length === 1 && !frame[0].some(Boolean);
    /** @type {[number, number] | undefined} */
    const numbered = isFlatSquares && props.numbered ? frame[1] : undefined;
    const drawn = board({
      cellSize: every.length > 1 ? 40 : 62,
      ...props,
      name,
      cells,
      frame,
      ghost,
      numbered,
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
 * @param {ReturnType<typeof solidOfBodies>} solid
 * @param {import("../../dom.js").Child} plans
 * @param {boolean} [controls]
 */
export function besideSolid(solid, plans, controls = false) {
  return el(
    ".beside",
    { class: { controls } },
    plans,
    solid && h(Viewer, { solid, controls, key: "solid" }),
  );
}
