// What LITS and Hooks share: a player's work is a mark on some cells.
import { keyOf, keysOf, spotOf } from "../board/grid.js";

/** @param {string} key */
export function placeOf(key) {
  const [x, y] = spotOf(key);
  return `row ${y + 1}, column ${x + 1}`;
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
export function without(work, keys) {
  const others = Object.entries(work.marks ?? {}).filter(([key]) => !keys.has(key));
  return { marks: Object.fromEntries(others) };
}

/**
 * @param {Work} work
 * @param {Result} step
 */
export function withHint(work, step) {
  return { marks: { ...work.marks, ...marksOf([step]) } };
}

/**
 * The marks up to a step of an explanation, with what to ring and tint.
 * @param {Deduction[]} steps
 */
export function lastOf(steps) {
  const step = steps[steps.length - 1];
  return {
    marks: marksOf(steps),
    ringed: new Set(Object.keys(marksOf([step]))),
    tinted: keysOf(step.look),
  };
}

/**
 * @param {{ marks?: Mark[] }[]} steps
 * @returns {Marks}
 */
function marksOf(steps) {
  const marks = steps.flatMap((step) => step.marks ?? []);
  return Object.fromEntries(marks.map(({ cell, value }) => [keyOf([...cell, 0]), value]));
}
