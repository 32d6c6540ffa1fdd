// IcoSoku on the page: the pegs on the unfolded ball, beside the ball itself.
import { h } from "vue";
import { board } from "../board/board.js";
import { button, choices, el, note, section } from "../dom.js";
import { kit } from "../server.js";
import { Viewer } from "../solid/viewer.js";

/** @typedef {{ pegs: number[], placed: { area: number, dots: Record<string, number> }[] }} Sketch */

const PEG = 0.46;
const PEG_SIDES = 24;
const PLACES = [
  "top",
  ...["upper", "lower"].flatMap((ring) => [1, 2, 3, 4, 5].map((n) => `${ring} ring ${n}`)),
  "bottom",
];
const TOOL = { vertex: 0 };

/** @type {Editor<Sketch, Shown & { tiles: Sketch["placed"], solid: Solid }>} */
export const icosoku = {
  thumbnail: (sketch) => net(sketch, new Set()),

  build(puzzle) {
    const [{ pegs }, tool] = [puzzle.sketch, puzzle.state(TOOL)];
    const put = (/** @type {number} */ peg) => {
      const later = pegs.indexOf(peg, tool.vertex);
      const from = later < 0 ? pegs.indexOf(peg) : later;
      puzzle.set({ placed: [], pegs: pegs.with(from, pegs[tool.vertex]).with(tool.vertex, peg) });
      tool.vertex = (tool.vertex + 1) % pegs.length;
    };
    const onPeg = (/** @type {string} */ key) => (tool.vertex = Number(key.split(" ")[1]));
    const shuffle = () => {
      const order = pegs.map((peg) => [Math.random(), peg]).sort(([a], [b]) => a - b);
      puzzle.set({ placed: [], pegs: order.map(([, peg]) => peg) });
    };
    const numbers = [...new Set(pegs)].sort((a, b) => a - b);
    return {
      stage: el(".beside", net(puzzle.sketch, new Set(), tool.vertex, onPeg), ball(puzzle)),
      panel: section(
        "Pegs",
        note(
          "Hold your ball with any peg on top. Enter it, then the upper ring anticlockwise as seen from above, then the lower ring, which starts between the first two pegs of the upper.",
        ),
        el("p", "Which peg is at the ", el("strong", PLACES[tool.vertex]), "?"),
        choices("Peg", numbers, pegs[tool.vertex], put),
        button("Shuffle", shuffle),
      ),
    };
  },

  show(puzzle, shown, ringed, isAlone) {
    const { sketch } = puzzle;
    if (!shown) return el(".beside", net(sketch, ringed), ball(puzzle));
    const solved = net({ ...sketch, placed: shown.tiles }, ringed);
    if (!isAlone) return solved;
    return el(".beside.controls", solved, h(Viewer, { solid: shown.solid, controls: true }));
  },
};

/** @param {Puzzle} puzzle */
function ball({ aids: { solid } }) {
  return solid && h(Viewer, { solid, key: "ball" });
}

/**
 * @param {Sketch} sketch
 * @param {Set<string>} ringed
 * @param {number} [chosen] The vertex whose peg is being entered.
 * @param {(key: string) => unknown} [onPeg]
 */
function net(sketch, ringed, chosen, onPeg) {
  const { net: faces, areas } = kit.kinds.icosoku;
  /** @type {Map<string, Cell>} */
  const pegs = new Map();
  /** @type {Cell[]} */
  const dots = [];
  const triangles = faces.map((corners, area) => {
    const tile = sketch.placed.find((each) => each.area === area);
    corners.forEach((corner, k) => {
      const vertex = areas[area][k];
      const key = `peg ${vertex} ${corner.map((n) => n.toFixed(1))}`;
      const text = `${sketch.pegs[vertex]}`;
      const look = vertex === chosen ? "chosen-peg" : "peg";
      const name = `${PLACES[vertex]}: peg ${text}`;
      pegs.set(key, { key, outline: disc(corner, PEG), text, look, ink: "on-peg", name });
      dots.push(...dotsAt(corners, k, tile?.dots[vertex] ?? 0));
    });
    const isInBand = area >= 5 && area < 15;
    const fill = tile && kit.colours[isInBand ? 3 + (area % 2) : [0, 1, 0, 1, 2][area % 5]];
    const [key, name] = [`${area},0,0`, `face ${area + 1}`];
    return { key, outline: corners, fill, look: "room", group: area, name };
  });
  return board({
    name: "The ball, unfolded",
    backdrop: [triangles, dots],
    cells: [...pegs.values()],
    ringed,
    onStroke: onPeg && (({ keys }) => onPeg(keys[keys.length - 1])),
    onWalk: onPeg,
    cellSize: 46,
  });
}

/**
 * In a row across corner k of a face. Many are written as a number instead.
 * @param {Point[]} corners
 * @param {number} k
 * @param {number} count
 * @returns {Cell[]}
 */
function dotsAt(corners, k, count) {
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
