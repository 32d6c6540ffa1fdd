// The piece that a player holds, and where it would land.
import { keyOf, spotOf, tileAt } from "../../board/grid.js";
import { distance, middleOf, minus, plus } from "../../solid/vectors.js";
import { gridOf } from "./sketch.js";

const EMPTY = {
  name: "",
  /** @type {Map<string, number>} Each piece stays as it was last turned. */
  ways: new Map(),
  /** @type {number | null} Which of its cells it is held by. */
  grip: null,
  /** @type {string | null} */
  over: null,
  isFromTray: false,
  /** Whether it did not fit where it was last let go. */
  isRefused: false,
  /** The last stroke to have reached the board, and whether it picked a piece up. */
  stroke: { id: "", hasLifted: false },
};

/** It is emptied by any edit to the puzzle. */
export class Hand {
  /** @param {Packing} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.state = puzzle.state(EMPTY, puzzle.version.puzzleId);
  }

  get played() {
    return this.puzzle.version.work.pieces ?? [];
  }

  /** The pieces that are given, and those that have been played. */
  get onBoard() {
    return [...this.puzzle.sketch.placed, ...this.played];
  }

  /** The name of the piece that is held, if any. */
  get held() {
    return this.copiesLeft(this.state.name) > 0 ? this.state.name : "";
  }

  /** @param {string} name */
  copiesLeft(name) {
    const used = this.onBoard.filter((each) => each.name === name).length;
    return (this.puzzle.sketch.pieces.find((piece) => piece.name === name)?.most ?? 0) - used;
  }

  /** The server says how a piece can be turned, so there is no way until it has answered. */
  wayOf(name = this.held) {
    return this.#waysOf(name).at(this.state.ways.get(name) ?? 0);
  }

  /** @param {string} name None puts it down. */
  take(name) {
    Object.assign(this.state, { name, grip: null, isRefused: false });
  }

  /** @param {"turn" | "flip"} how */
  turn(how) {
    const next = this.wayOf()?.[how];
    if (typeof next !== "number") return;
    this.state.ways.set(this.held, next);
    this.take(this.held);
  }

  /**
   * Pick up the piece on a cell, as it lies.
   * @param {string} key
   */
  lift(key) {
    const piece = this.played.find(({ keys }) => keys.includes(key));
    if (!piece) return false;
    this.take(piece.name);
    this.#waysOf(piece.name).forEach((way, index) => {
      const grip = this.#landings(way, key).findIndex((keys) =>
        keys?.every((each) => piece.keys.includes(each)),
      );
      if (grip < 0) return;
      this.state.ways.set(piece.name, index);
      this.state.grip = grip;
    });
    this.puzzle.play(() => ({ pieces: this.played.filter((each) => each !== piece) }));
    return true;
  }

  /**
   * Where the held piece would go, with one of its cells on this one: the nearest to its grip that fits.
   * @param {string | null} key
   */
  landing(key) {
    const way = this.wayOf();
    if (!key || !way) return undefined;
    const taken = new Set(this.onBoard.flatMap(({ keys }) => keys));
    const isFree = (/** @type {string} */ at) => this.puzzle.sketch.cells[at] && !taken.has(at);
    const spots = Object.keys(way.cells).map(spotOf);
    const grip = this.state.grip === null ? middleOf(spots) : spots[this.state.grip];
    const choices = this.#landings(way, key)
      .flatMap((keys, at) => (keys ? [{ keys, far: distance(spots[at], grip) }] : []))
      .sort((a, b) => a.far - b.far)
      .map(({ keys }) => ({ keys, fits: new Set(keys.filter(isFree)).size === keys.length }));
    return choices.find(({ fits }) => fits) ?? choices.at(0);
  }

  /** @param {string | null} key */
  putDown(key) {
    const [name, where] = [this.held, this.landing(key)];
    this.state.isRefused = Boolean(key && name);
    if (!where?.fits) return;
    this.puzzle.play(() => ({ pieces: [...this.played, { name, keys: where.keys }] }));
    this.take("");
  }

  /** @param {Stroke} stroke Which picks up the piece that it starts on, and then lets go. */
  follow({ id, keys, isSecondary, isDone }) {
    const { state } = this;
    if (state.stroke.id !== id) {
      state.stroke = { id, hasLifted: this.lift(keys[0]) };
      if (isSecondary) this.turn("turn");
      Object.assign(state, { over: keys[0], isRefused: false });
    }
    if (!isDone || isSecondary) return;
    if (keys.length > 1) this.putDown(state.over);
    else if (!state.stroke.hasLifted) this.putDown(keys[0]);
  }

  /**
   * Act on a key, and say whether it means anything.
   * @param {string} typed
   */
  type(typed) {
    const key = typed.toLowerCase();
    if (key === "r") this.turn("turn");
    else if (key === "f") this.turn("flip");
    else if (key === "escape") this.take("");
    else return false;
    return true;
  }

  /** @param {string} name */
  #waysOf(name) {
    const { ways = {} } = this.puzzle.aids;
    return Object.hasOwn(ways, name) ? ways[name] : [];
  }

  /**
   * For each of a way's cells: the piece's keys with that one on `key`, if it can slide there.
   * @param {Way} way
   * @param {string} key
   */
  #landings(way, key) {
    const [grid, there] = [gridOf(this.puzzle.sketch), spotOf(key)];
    const [spots, { beyond = {} }] = [Object.keys(way.cells).map(spotOf), this.puzzle.aids];
    return spots.map((spot) => {
      if (tileAt(grid, spot)?.shape !== tileAt(grid, there)?.shape) return undefined;
      const keys = spots.map((each) => keyOf(plus(each, minus(there, spot))));
      return keys.map((each) => beyond[each] ?? each);
    });
  }
}
