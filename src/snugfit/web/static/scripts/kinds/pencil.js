// What pencil puzzles share: a player's work is a mark on some cells.
import { keyOf, keysOf } from "../board/grid.js";

/**
 * The part of an editor that is the same for every pencil puzzle.
 * @template Sketch
 * @param {(puzzle: Puzzle<Sketch>, marks: Marks, props: Partial<BoardProps>) => Child} drawMarks
 * @returns {Omit<Editor<Sketch>, "show">}
 */
export function pencilEditor(drawMarks) {
  return {
    checksUniqueness: true,
    without,
    withHint: (work, hint) => ({ marks: { ...work.marks, ...marksOf([hint]) } }),
    showStep(puzzle, steps) {
      const last = steps[steps.length - 1];
      const ringed = keysOf(last.marks.map(({ cell }) => cell));
      return drawMarks(puzzle, marksOf(steps), { ringed, tinted: keysOf(last.look) });
    },
  };
}

/**
 * A stroke that starts on the brush's own mark rubs out instead.
 * @param {Puzzle} puzzle
 * @param {{ id?: string, keys: string[] }} stroke
 * @param {string | number | null} mark
 */
export function markCells(puzzle, { id, keys }, mark) {
  if (!keys.length) return;
  puzzle.play((work) => {
    if (mark === null || work.marks?.[keys[0]] === mark) return without(work, new Set(keys));
    return { marks: { ...work.marks, ...Object.fromEntries(keys.map((key) => [key, mark])) } };
  }, id);
}

/**
 * @param {Work} work
 * @param {Set<string>} keys
 */
function without(work, keys) {
  const others = Object.entries(work.marks ?? {}).filter(([key]) => !keys.has(key));
  return { marks: Object.fromEntries(others) };
}

/** @param {Partial<Deduction>[]} steps */
function marksOf(steps) {
  const marks = steps.flatMap((step) => step.marks ?? []);
  return Object.fromEntries(marks.map(({ cell, value }) => [keyOf([...cell, 0]), value]));
}
