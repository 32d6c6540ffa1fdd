// The piece that a player holds, and where it would land.
import { reactive } from "vue";
import { keyOf, moved, spotOf, tileAt } from "../../board/grid.js";
import { version } from "../../document/documents.js";
import { play } from "../../document/history.js";
import { taskFor } from "../../document/tasks.js";
import { gridOf } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("./sketch.js").Placement} Placement */
/** @typedef {import("../../board/grid.js").Spot} Spot */
/** @typedef {{ cells: Record<string, string>, turn: number, flip: number | null }} Way */

export const hand = reactive({
  stamp: "",
  name: "",
  /** @type {Record<string, number>} Each piece stays as it was last turned. */
  ways: {},
  /** @type {number | null} Which of its cells it is held by. */
  grip: null,
  /** @type {string | null} */
  over: null,
  isFromTray: false,
  /** Whether it did not fit where it was last let go. */
  isRefused: false,
});

/** @returns {Placement[]} */
export const played = () => version().work.pieces ?? [];

export const heldName = () =>
  hand.stamp === version().stamp && copiesLeft(hand.name) > 0 ? hand.name : "";

/** @param {string} name */
export function copiesLeft(name) {
  /** @type {Sketch} */
  const { pieces, placed } = version().sketch;
  const used = [...placed, ...played()].filter((each) => each.name === name).length;
  return (pieces.find((piece) => piece.name === name)?.most ?? 0) - used;
}

/**
 * The server says how a piece can be turned, so there is no way until it has answered.
 * @param {string} name
 * @returns {Way | undefined}
 */
export function wayOf(name) {
  const ways = waysOf(name);
  return ways[
    hand.stamp === version().stamp && Object.hasOwn(hand.ways, name) ? hand.ways[name] : 0
  ];
}

/** @param {string} name None puts it down. */
export function take(name) {
  if (hand.stamp !== version().stamp) hand.ways = {};
  Object.assign(hand, { stamp: version().stamp, name, grip: null, isRefused: false });
}

/** @param {"turn" | "flip"} how */
export function turn(how) {
  const next = wayOf(heldName())?.[how];
  if (typeof next !== "number") return;
  hand.ways[hand.name] = next;
  Object.assign(hand, { grip: null, isRefused: false });
}

/**
 * Pick up the piece on a cell, as it lies.
 * @param {string} key
 */
export function lift(key) {
  const piece = played().find(({ keys }) => keys.includes(key));
  if (!piece) return false;
  take(piece.name);
  waysOf(piece.name).forEach((way, index) => {
    const grip = landings(way, key).findIndex((keys) =>
      keys?.every((each) => piece.keys.includes(each)),
    );
    if (grip < 0) return;
    hand.ways[piece.name] = index;
    hand.grip = grip;
  });
  play(() => ({ pieces: played().filter((each) => each !== piece) }));
  return true;
}

/**
 * Where the held piece would go, with one of its cells on this one: the nearest to its grip that fits.
 * @param {string | null} key
 */
export function landing(key) {
  const way = wayOf(heldName());
  if (!key || !way) return undefined;
  /** @type {Sketch} */
  const { cells, placed } = version().sketch;
  const taken = new Set([...placed, ...played()].flatMap(({ keys }) => keys));
  const isFree = (/** @type {string} */ each) => cells[each] && !taken.has(each);
  const spots = Object.keys(way.cells).map(spotOf);
  const middle = [0, 1, 2].map(
    (axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length,
  );
  const grip = hand.grip === null ? middle : spots[hand.grip];
  const choices = landings(way, key)
    .flatMap((keys, at) =>
      keys ? [{ keys, far: Math.hypot(...spots[at].map((n, axis) => n - grip[axis])) }] : [],
    )
    .sort((a, b) => a.far - b.far)
    .map(({ keys }) => ({ keys, fits: new Set(keys.filter(isFree)).size === keys.length }));
  return choices.find(({ fits }) => fits) ?? choices[0];
}

/** @param {string} key */
export function putDown(key) {
  const [name, where] = [heldName(), landing(key)];
  if (!where?.fits) return false;
  play(() => ({ pieces: [...played(), { name, keys: where.keys }] }));
  Object.assign(hand, { name: "", grip: null });
  return true;
}

/**
 * @param {string} name
 * @returns {Way[]}
 */
function waysOf(name) {
  const ways = taskFor("describe")?.result?.aids?.ways ?? {};
  return Object.hasOwn(ways, name) ? ways[name] : [];
}

/**
 * For each of a way's cells: the piece's keys with that one on `key`, if it can slide there.
 * @param {Way} way
 * @param {string} key
 */
function landings(way, key) {
  const [grid, there, spots] = [
    gridOf(version().sketch),
    spotOf(key),
    Object.keys(way.cells).map(spotOf),
  ];
  /** @type {Record<string, string>} Where the spots past a joined edge come back in. */
  const beyond = taskFor("describe")?.result?.aids?.beyond ?? {};
  return spots.map((spot) => {
    if (tileAt(grid, spot)?.shape !== tileAt(grid, there)?.shape) return undefined;
    const keys = spots.map((each) => keyOf(moved(each, moved(there, spot, -1))));
    return keys.map((each) => beyond[each] ?? each);
  });
}
