// The clock of a building, which counts in moves or parts and their fractions.
import { onBeforeUnmount, reactive, watch } from "vue";

/** @typedef {ReturnType<typeof usePlayer>} Player */

const SECONDS = { move: 1.1, tile: 1.6, piece: 0.7, skip: 0.25, allPieces: 20 };

/**
 * The number of moves, or else of parts, that it takes to build.
 * @param {Solid} solid
 */
export const lengthOf = (solid) => solid.steps?.length || solid.parts.length;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * It starts, and starts again with each new solid, at the end.
 * @param {() => Solid} solid
 */
export function usePlayer(solid) {
  const state = reactive({ time: 0, goal: 0, isPlaying: false, wasMoved: false });
  let request = 0;

  /** @param {number} time */
  function seek(time) {
    cancelAnimationFrame(request);
    Object.assign(state, { time, goal: time, isPlaying: false, wasMoved: true });
  }

  /**
   * @param {number} goal
   * @param {number} seconds For the whole way.
   */
  function glide(goal, seconds) {
    seek(state.time);
    state.goal = goal;
    const [from, start] = [state.time, performance.now()];
    const tick = () => {
      const share = (performance.now() - start) / 1000 / seconds;
      if (!(share < 1)) return seek(goal);
      state.time = from + share * (goal - from);
      request = requestAnimationFrame(tick);
    };
    request = requestAnimationFrame(tick);
  }

  /** @param {1 | -1} way */
  function skip(way) {
    const from = state.isPlaying ? state.time : state.goal;
    const next = way > 0 ? Math.floor(from) + 1 : Math.ceil(from) - 1;
    const goal = Math.min(lengthOf(solid()), Math.max(0, next));
    if (prefersStillness()) seek(goal);
    else glide(goal, solid().steps?.length ? 0.7 * SECONDS.move : SECONDS.skip);
  }

  function playOrPause() {
    const [{ steps, tiled }, length] = [solid(), lengthOf(solid())];
    if (state.isPlaying) return seek(steps?.length ? state.time : Math.ceil(state.time));
    if (state.time === length) state.time = 0;
    const piece = Math.min(SECONDS.piece, SECONDS.allPieces / length);
    const each = steps?.length ? SECONDS.move : tiled ? SECONDS.tile : piece;
    glide(length, each * (length - state.time));
    state.isPlaying = true;
  }

  const restart = () => {
    seek(lengthOf(solid()));
    state.wasMoved = false;
  };
  watch(solid, restart, { immediate: true, flush: "sync" });
  onBeforeUnmount(() => cancelAnimationFrame(request));

  /** The move or part to speak of, from 1, or 0 before any. */
  const current = () => Math.ceil(state.isPlaying ? state.time : state.goal);
  return { state, seek, skip, playOrPause, current };
}
