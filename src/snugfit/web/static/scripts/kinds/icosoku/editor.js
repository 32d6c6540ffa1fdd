// IcoSoku on the page: the unfolded ball, beside the ball itself.
import { h } from "vue";
import { el } from "../../dom.js";
import { Viewer } from "../../solid/viewer.js";
import { build } from "./build.js";
import { ball, keyOfFace, pegBoard } from "./net.js";
import { hintedTiles, play } from "./play.js";

/** @type {Editor<IcoSokuSketch, Shown & { tiles: IcoSokuSketch["placed"], solid: Solid }>} */
export const icosoku = {
  build,
  play,

  thumbnail: (sketch) => pegBoard(sketch),

  withHint: ({ tiles = [] }, hint) => ({ tiles: [...tiles, ...hintedTiles(hint)] }),

  without: ({ tiles = [] }, keys) => ({
    tiles: tiles.filter(({ area }) => !keys.has(keyOfFace(area))),
  }),

  show(puzzle, shown, ringed, isAlone) {
    const { sketch } = puzzle;
    if (!shown) return el(".beside", pegBoard(sketch, { ringed }), ball(puzzle));
    const solved = pegBoard({ ...sketch, placed: shown.tiles }, { ringed });
    if (!isAlone) return solved;
    return el(".beside.controls", solved, h(Viewer, { solid: shown.solid, controls: true }));
  },
};
