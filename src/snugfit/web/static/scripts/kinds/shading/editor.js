// What every genre shares in which a player shades cells. A family of genres draws its own board.
import { spotOf } from "../../board/grid.js";
import { button, checkbox, choices, el, note, row, section, stepper } from "../../dom.js";
import { kit } from "../../server.js";
import { markCells, pencilEditor } from "../pencil.js";

const MARKS = { shaded: "■ Shade", unshaded: "• Keep white" };
const CHOSEN = { mark: "shaded" };
const WANTED = { grade: "any", symmetric: false };

/** @param {Puzzle} puzzle */
const genreOf = (puzzle) => /** @type {Genre} */ (puzzle.kind);

/**
 * @template Sketch
 * @param {(puzzle: Puzzle<Sketch>, content: Content, props: Partial<BoardProps>) => Child} draw
 * @param {(sketch: Sketch, key: string) => unknown} takesMarks
 * @returns {Editor<Sketch, Shown & { grid: string[] }>}
 */
export function shadingEditor(draw, takesMarks) {
  /** @type {(puzzle: Puzzle<Sketch>, marks: Marks, props: Partial<BoardProps>) => Child} */
  const drawMarks = (puzzle, marks, props) => draw(puzzle, (key) => lookOf(marks[key]), props);
  return {
    ...pencilEditor(drawMarks),

    play(puzzle, { ringed, tinted }) {
      const chosen = puzzle.state(CHOSEN);
      const { sketch, work } = puzzle.version;
      const onStroke = (/** @type {Stroke} */ { id, keys, isSecondary }) => {
        const mark = isSecondary === (chosen.mark === "shaded") ? "unshaded" : "shaded";
        markCells(puzzle, { id, keys: keys.filter((key) => takesMarks(sketch, key)) }, mark);
      };
      return {
        stage: drawMarks(puzzle, work.marks ?? {}, { ringed, tinted, onStroke }),
        panel: section(
          "Shade the cells",
          choices("Mark", Object.entries(MARKS), chosen.mark, (to) => (chosen.mark = to)),
          el("p.note.for-keys", "The right button, or Shift with Space, makes the other mark."),
          el("p.note.for-touch", "To drag, rest your finger for a moment first."),
          note(genreOf(puzzle).rules),
        ),
      };
    },

    show(puzzle, shown, ringed) {
      const lettered = (/** @type {string} */ key) => {
        const [x, y] = spotOf(key);
        const letter = shown?.grid[y][x] ?? ".";
        if (letter === "." || letter === "#") return lookOf(letter === "#" ? "shaded" : undefined);
        return { text: letter, fill: kit.colours[genreOf(puzzle).letters.indexOf(letter)] };
      };
      return draw(puzzle, lettered, { ringed });
    },
  };
}

/**
 * @param {string | number | undefined} mark
 * @returns {Partial<Cell>}
 */
export function lookOf(mark) {
  if (mark === "shaded") return { look: "shaded", name: "shaded" };
  return mark === "unshaded" ? { text: "•", name: "white" } : {};
}

/**
 * @template Sketch
 * @param {Puzzle<Sketch>} puzzle
 * @param {[number, number]} size
 * @param {(sketch: Sketch, width: number, height: number) => Sketch} resized
 */
export function sizeSteppers(puzzle, [width, height], resized) {
  const range = /** @type {[number, number]} */ ([1, genreOf(puzzle).longest]);
  return row(
    stepper("Width", width, range, (n) => puzzle.edit((old) => resized(old, n, height))),
    stepper("Height", height, range, (n) => puzzle.edit((old) => resized(old, width, n))),
  );
}

/**
 * Completing what has been drawn to a puzzle with one solution.
 * @param {Puzzle} puzzle
 * @param {string} words What stays.
 */
export function completion(puzzle, words) {
  const [request, wanted] = [puzzle.generating, puzzle.state(WANTED)];
  const complete = async () => {
    const { kind, sketch, puzzleId } = puzzle.version;
    const made = await request.run({
      question: "complete",
      puzzle: { kind, sketch },
      difficulty: wanted.grade === "any" ? null : wanted.grade,
      symmetric: wanted.symmetric,
    });
    // It must not replace what has been drawn meanwhile.
    if (made && puzzle.version.puzzleId === puzzleId) {
      puzzle.edit(
        () => made.sketch,
        undefined,
        () => made.title ?? "",
      );
      scrollTo(0, 0); // The button may be far below the board.
    }
  };
  return section(
    "Complete",
    note(`${words} The rest is made anew each time, so that there is one solution.`),
    choices("Difficulty", ["any", ...kit.grades], wanted.grade, (to) => (wanted.grade = to)),
    checkbox("Symmetric", wanted.symmetric, (to) => (wanted.symmetric = to)),
    button("Complete it", complete, { disabled: request.isRunning }),
    request.view("Completing"),
  );
}
