// Entering an IcoSoku's pegs, one after another.
import { button, choices, el, note, section } from "../../dom.js";
import { ball, pegBoard, PLACES } from "./net.js";

/** @type {Record<string, number>} By `puzzleId`, so that Undo returns to the vertex too. */
const CHOSEN = {};
/** @type {{ peg: number | null }} One that was pressed although it has been entered elsewhere. */
const REPEAT = { peg: null };

/** @type {(puzzle: IcoSoku) => View} */
export function build(puzzle) {
  const { sketch, puzzleId } = puzzle.version;
  const [{ pegs, entered = [] }, chosen] = [sketch, puzzle.state(CHOSEN)];
  const vertex = chosen[puzzleId] ?? ((entered.at(-1) ?? -1) + 1) % pegs.length;
  const repeat = puzzle.state(REPEAT, `${puzzleId} ${vertex}`);
  const moveFrom = (/** @type {number} */ from) =>
    puzzle.set({
      placed: [],
      pegs: pegs.with(from, pegs[vertex]).with(vertex, pegs[from]),
      entered: [...entered.filter((at) => at !== from && at !== vertex), vertex],
    });
  const put = (/** @type {number} */ peg) => {
    const spare = pegs.findIndex((each, at) => each === peg && !entered.includes(at));
    if (peg === pegs[vertex]) moveFrom(vertex);
    else if (spare >= 0) moveFrom(spare);
    else repeat.peg = peg;
  };
  const onWalk = (/** @type {string} */ key) => (chosen[puzzleId] = Number(key.split(" ")[1]));
  const onStroke = (/** @type {Stroke} */ { keys }) => onWalk(keys[keys.length - 1]);
  const shuffle = () => {
    const order = pegs.map((peg) => [Math.random(), peg]).sort(([a], [b]) => a - b);
    puzzle.set({ placed: [], entered: [], pegs: order.map(([, peg]) => peg) });
  };
  const numbers = [...new Set(pegs)].sort((a, b) => a - b);
  const earlier = pegs.findIndex((peg) => peg === repeat.peg);
  return {
    stage: el(".beside", pegBoard(sketch, { onStroke, onWalk }, vertex), ball(puzzle)),
    panel: section(
      "Pegs",
      note(
        "Hold your ball with any peg on top. Enter it, then the upper ring anticlockwise as seen from above, then the lower ring, which starts between the first two pegs of the upper.",
      ),
      el("p", "Which peg is at the ", el("strong", PLACES[vertex]), "?"),
      choices("Peg", numbers, pegs[vertex], put),
      earlier >= 0 &&
        el(
          ".outcome.bad",
          { role: "alert" },
          el("p", `You have already put peg ${repeat.peg} at the ${PLACES[earlier]}.`),
          button("Move it here", () => moveFrom(earlier)),
        ),
      button("Shuffle", shuffle),
    ),
  };
}
