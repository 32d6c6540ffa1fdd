// The ball, unfolded, with its pegs and tiles.
import { h } from "vue";
import { board } from "../../board/board.js";
import { kit } from "../../server.js";
import { Viewer } from "../../solid/viewer.js";

const NAME = "The ball, unfolded";
const PEG = 0.46;
const PEG_SIDES = 24;
const RING = 0.3; // It fits between a tile's dots.
export const PLACES = [
  "top",
  ...["upper", "lower"].flatMap((ring) => [1, 2, 3, 4, 5].map((n) => `${ring} ring ${n}`)),
  "bottom",
];

/** @param {number} area */
export const keyOfFace = (area) => `${area},0,0`;

/** @type {(placed: IcoSokuSketch["placed"]) => BallTile[]} */
export function tilesOf(placed) {
  const { areas } = kit.kinds.icosoku;
  return placed.map(({ area, dots }) => ({ area, dots: areas[area].map((at) => dots[at]) }));
}

/** @param {Puzzle} puzzle */
export function ball({ aids: { solid } }) {
  return solid && h(Viewer, { solid, key: "ball" });
}

/**
 * A board whose cells are the pegs.
 * @param {IcoSokuSketch} sketch
 * @param {Partial<BoardProps>} [props]
 * @param {number} [chosen] The vertex whose peg is being entered.
 */
export function pegBoard({ pegs, placed }, props, chosen) {
  const [tiles, cells] = [tilesOf(placed), pegCells(pegs, chosen)];
  const backdrop = [faceCells(pegs, tiles), dotCells(tiles)];
  return board({ name: NAME, backdrop, cells, cellSize: 46, ...props });
}

/**
 * A board whose cells are the faces. They are clear, so that the dots and pegs show through.
 * @param {number[]} pegs
 * @param {BallTile[]} tiles
 * @param {Partial<BoardProps>} props
 */
export function faceBoard(pegs, tiles, { selected, ...props }) {
  const [faces, corners] = [faceCells(pegs, tiles), pegCells(pegs)];
  // Its outline goes under the pegs, whose numbers it would cross.
  const outlined = faces
    .filter(({ key }) => key === selected)
    .map(({ outline }) => ({ key: "", name: "", outline, look: "selected" }));
  return board({
    name: NAME,
    backdrop: [faces.map((face) => ({ ...face, key: "" })), outlined, dotCells(tiles), corners],
    cells: faces.map(({ key, outline, name }) => ({
      key,
      outline,
      name,
      ring: RING,
      look: "bare",
    })),
    frame: corners.flatMap(({ outline }) => outline),
    cellSize: 87,
    ...props,
  });
}

/** @type {(pegs: number[], tiles: BallTile[]) => Cell[]} */
function faceCells(pegs, tiles) {
  const { net, areas } = kit.kinds.icosoku;
  return net.map((outline, area) => {
    const tile = tiles.find((each) => each.area === area);
    const isInBand = area >= 5 && area < 15;
    const fill = tile && kit.colours[isInBand ? 3 + (area % 2) : [0, 1, 0, 1, 2][area % 5]];
    const content = tile && !tile.isHinted ? `dots ${tile.dots.join(" ")}` : "empty";
    const name = `pegs ${areas[area].map((vertex) => pegs[vertex]).join(" ")}: ${content}`;
    const look = tile?.isHinted ? "hinted" : "room";
    return { key: keyOfFace(area), outline, fill, look, group: area, name, ring: RING };
  });
}

/** @param {BallTile[]} tiles */
function dotCells(tiles) {
  const { net } = kit.kinds.icosoku;
  return tiles.flatMap(({ area, dots }) => dots.flatMap((count, k) => dotsAt(net[area], k, count)));
}

/**
 * A peg on a cut is drawn more than once.
 * @param {number[]} pegs
 * @param {number} [chosen]
 */
function pegCells(pegs, chosen) {
  const { net, areas } = kit.kinds.icosoku;
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  net.forEach((corners, area) =>
    corners.forEach((corner, k) => {
      const vertex = areas[area][k];
      const key = `peg ${vertex} ${corner.map((n) => n.toFixed(1))}`;
      const text = `${pegs[vertex]}`;
      const look = vertex === chosen ? "chosen-peg" : "peg";
      const name = `${PLACES[vertex]}: peg ${text}`;
      cells.set(key, { key, outline: disc(corner, PEG), text, look, ink: "on-peg", name });
    }),
  );
  return [...cells.values()];
}

/**
 * In a row across corner k of a face. Many are written as a number instead.
 * @param {Point[]} corners
 * @param {number} k
 * @param {number} count
 * @returns {Cell[]}
 */
export function dotsAt(corners, k, count) {
  const at = (/** @type {number} */ sideways) => {
    const weights = [0.6, 0.2 + sideways, 0.2 - sideways];
    const along = (/** @type {number} */ axis) =>
      weights.reduce((sum, w, n) => sum + w * corners[(k + n) % 3][axis], 0);
    return /** @type {Point} */ ([along(0), along(1)]);
  };
  const blank = { key: "", name: "" };
  const number = { ...blank, look: "bare", ink: "on-light", text: `${count}` };
  if (count > 3) return [{ ...number, outline: disc(at(0), 0.4) }];
  return Array.from({ length: count }, (_, dot) => {
    return { ...blank, outline: disc(at(0.09 * (dot - (count - 1) / 2)), 0.1), look: "dot" };
  });
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @returns {Point[]}
 */
function disc([x, y], radius) {
  const angles = Array.from({ length: PEG_SIDES }, (_, n) => (2 * Math.PI * n) / PEG_SIDES);
  return angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
}
