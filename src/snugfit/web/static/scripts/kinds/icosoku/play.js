// Putting tiles on the ball by hand. The server says which tiles there are, and how they turn.
import { drawCells } from "../../board/drawing.js";
import { bounds, spotOf } from "../../board/grid.js";
import { button, el, group, note, section } from "../../dom.js";
import { moveFocus } from "../../keyboard.js";
import { kit } from "../../server.js";
import { dotsAt, faceBoard, keyOfFace, tilesOf } from "./net.js";

const RULES =
  "Cover the ball with the tiles, so that the dots round each peg add up to its number. A peg on a cut is drawn more than once.";
/** @type {{ held: number[] | null, area: number | null }} A tile's dots, and the chosen face. */
const EMPTY = { held: null, area: null };

/** @type {(hint: Result | undefined) => BallTile[]} */
export function hintedTiles(hint) {
  const { dots, marked = [] } = hint ?? {};
  return dots ? marked.map(([area]) => ({ area, dots })) : [];
}

/** @type {(puzzle: IcoSoku, advice: Advice) => View} */
export function play(puzzle, { ringed, hint }) {
  const hand = new TileHand(puzzle);
  const { area } = hand.state;
  /** @type {BoardListener} */
  const handlers = {
    onStroke({ keys, isSecondary, isDone }) {
      if (!isDone) return;
      const [at] = spotOf(keys[keys.length - 1]);
      if (isSecondary) hand.takeOff(at);
      else if (hand.held) hand.putOn(at);
      else hand.turn(at);
    },
    onType(typed, key) {
      if (typed.toLowerCase() === "r") hand.turn(spotOf(key)[0]);
      else if (typed === "Delete" || typed === "Backspace") hand.takeOff(spotOf(key)[0]);
      else if (typed === "Escape") hand.state.held = null;
      else return false;
      return true;
    },
  };
  const coming = hintedTiles(hint).map((tile) => ({ ...tile, isHinted: true }));
  const tiles = [...tilesOf(puzzle.sketch.placed), ...hand.played, ...coming];
  const selected = area !== null && hand.tileOn(area) ? keyOfFace(area) : null;
  const onChosen = (/** @type {"turn" | "takeOff"} */ act) => () =>
    area !== null && hand[act](area);
  return {
    stage: [
      faceBoard(puzzle.sketch.pegs, tiles, { ringed, selected, ...handlers }),
      el(
        ".row.centred",
        button("↻ Turn", onChosen("turn"), { disabled: !selected }),
        button("Take it off", onChosen("takeOff"), { disabled: !selected }),
      ),
      tray(hand),
    ],
    panel: section(
      "Fit the tiles",
      note("Tap a tile, and then its face. Tap one that is on the ball to turn it."),
      el(
        "p.note.for-keys",
        "The arrows move, and Space taps. R turns a tile, and Delete or the right button takes it off.",
      ),
      note(RULES),
    ),
  };
}

/** @param {TileHand} hand */
function tray(hand) {
  const cards = hand.stock.map(({ turns: [dots] }, key) => {
    const [left, isHeld] = [hand.copiesLeft(dots), hand.held === dots];
    const caption = dots.join(" ") + (left > 1 ? ` ×${left}` : "");
    const take = () => {
      hand.state.held = isHeld ? null : dots;
      void moveFocus(".board .live");
    };
    const attributes = { key, disabled: left < 1, "aria-pressed": isHeld };
    return button([icon(dots), el("span", caption)], take, {
      ...attributes,
      "aria-label": `Tile ${caption}`,
    });
  });
  return group(".tray.tiles", "Tiles", cards);
}

/** @param {number[]} dots */
function icon(dots) {
  const [outline] = kit.kinds.icosoku.net;
  const [[left, top], [right, bottom]] = bounds(outline);
  const tile = { key: "", name: "", outline, fill: kit.colours[0], group: 0 };
  const marks = dots.flatMap((count, k) => dotsAt(outline, k, count));
  const viewBox = [left - 0.1, top - 0.1, right - left + 0.2, bottom - top + 0.2].join(" ");
  const shapes = [drawCells([tile]), drawCells(marks)];
  return el("span.icon", el("svg", { viewBox, "aria-hidden": true }, shapes));
}

/** @type {(a: number[], b: number[]) => boolean} */
const isSame = (a, b) => a.join() === b.join();

/** The tile that a player holds, and what can be done with those on the ball. */
class TileHand {
  /** @param {IcoSoku} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.state = puzzle.state(EMPTY, puzzle.version.puzzleId);
    this.stock = puzzle.aids.stock ?? [];
  }

  get played() {
    return this.puzzle.version.work.tiles ?? [];
  }

  /** The held tile's dots, unless a hint or Redo has used the last of its kind. */
  get held() {
    const { held } = this.state;
    return held && this.copiesLeft(held) > 0 ? this.#kindOf(held)?.turns[0] : undefined;
  }

  /** @param {number[]} dots */
  copiesLeft(dots) {
    const kind = this.#kindOf(dots);
    const used = this.played.filter((tile) => this.#kindOf(tile.dots) === kind);
    return (kind?.copies ?? 0) - used.length;
  }

  /** @param {number} area */
  tileOn(area) {
    return this.played.find((tile) => tile.area === area);
  }

  /** @param {number} area Any tile of the player's that is there goes back to the tray. */
  putOn(area) {
    if (this.puzzle.sketch.placed.some((tile) => tile.area === area)) return;
    this.#set(area, this.held);
    this.state.held = null;
  }

  /** @param {number} area */
  turn(area) {
    const dots = this.tileOn(area)?.dots;
    const turns = dots && this.#kindOf(dots)?.turns;
    if (!turns) return;
    this.#set(area, turns[(turns.findIndex((each) => isSame(each, dots)) + 1) % turns.length]);
  }

  /** @param {number} area */
  takeOff(area) {
    if (this.tileOn(area)) this.#set(area, undefined);
  }

  /**
   * The latest tile comes last, since a check blames the earlier ones only if it must.
   * @param {number} area
   * @param {number[] | undefined} dots
   */
  #set(area, dots) {
    const others = this.played.filter((tile) => tile.area !== area);
    this.puzzle.play(() => ({ tiles: dots ? [...others, { area, dots }] : others }));
    this.state.area = area;
  }

  /** @param {number[]} dots */
  #kindOf(dots) {
    return this.stock.find(({ turns }) => turns.some((each) => isSame(each, dots)));
  }
}
