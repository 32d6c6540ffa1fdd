// A Solid in three dimensions, to turn, pull apart and step through.
import { defineComponent, onBeforeUnmount, onMounted, ref, shallowRef, watchEffect } from "vue";
import { button, el, plural, withValue } from "../dom.js";
import { lengthOf, usePlayer } from "./player.js";

/** @typedef {import("./player.js").Player} Player */

const NO_WEBGL = "The 3D view needs WebGL, which this browser lacks or has turned off.";
const NOT_LOADED = "The 3D view could not be loaded. Reload the page to try again.";
const HELP =
  "Drag or use the arrow keys to turn it. A pinch, + and − zoom. A double click or Home resets it.";

export const Viewer = defineComponent({
  props: {
    solid: { type: /** @type {import("vue").PropType<Solid>} */ (Object), required: true },
    controls: Boolean,
    spins: Boolean,
  },
  setup(props) {
    const canvas = ref(/** @type {HTMLCanvasElement | null} */ (null));
    const stage = shallowRef(/** @type {import("./stage.js").Stage | null} */ (null));
    const [error, apart] = [ref(""), ref(0)];
    const solid = () => props.solid;
    const player = usePlayer(solid);

    onMounted(async () => {
      const loaded = await import("./stage.js").catch(() => null);
      try {
        if (!loaded) error.value = NOT_LOADED;
        else if (canvas.value) stage.value = new loaded.Stage(canvas.value);
      } catch {
        error.value = NO_WEBGL;
      }
    });
    onBeforeUnmount(() => stage.value?.dispose());
    watchEffect(() => {
      const { time, wasMoved } = player.state;
      const picked = solid().tiled && wasMoved && player.current() ? player.current() - 1 : null;
      const moment = { time, picked, apart: props.controls ? apart.value / 100 : 0 };
      stage.value?.show(solid(), moment, props.spins);
    });

    const onExplode = withValue((value) => (apart.value = Number(value)));
    const view = { ref: canvas, tabindex: 0, role: "img", "aria-label": "3D view", title: HELP };
    return () =>
      el(
        ".viewer",
        error.value
          ? el("p.viewer-error", { role: "status" }, error.value)
          : el(".viewer-stage", el("canvas", view)),
        props.controls &&
          (solid().parts.length > 1 || Boolean(solid().steps?.length)) &&
          el(
            ".viewer-controls",
            scrubber(solid(), player),
            !error.value && slider("Explode", { step: 2, value: apart.value, onInput: onExplode }),
          ),
      );
  },
});

/**
 * @param {Solid} solid
 * @param {Player} player
 */
function scrubber(solid, player) {
  const [{ time, goal, isPlaying }, length] = [player.state, lengthOf(solid)];
  const [hasMoves, words] = [Boolean(solid.steps?.length), caption(solid, player)];
  /** @param {KeyboardEvent} event A key goes a whole move, where a drag may stop within one. */
  const onKeydown = (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    player.skip(["ArrowRight", "ArrowUp"].includes(event.key) ? 1 : -1);
  };
  // A button that was truly disabled would drop the keyboard's focus.
  const isAt = (/** @type {number} */ end) => ({ "aria-disabled": !isPlaying && goal === end });
  return [
    el("p.viewer-caption", { "aria-live": isPlaying ? "off" : "polite" }, words),
    el(
      ".viewer-buttons",
      button("Back", () => player.skip(-1), isAt(0)),
      button(isPlaying ? "Pause" : "Play", player.playOrPause),
      button("Forward", () => player.skip(1), isAt(length)),
    ),
    slider(hasMoves ? "Moves" : "Pieces", {
      max: length,
      step: hasMoves ? 0.01 : 1,
      value: hasMoves ? time : player.current(),
      "aria-valuetext": words,
      onInput: withValue((value) => player.seek(Number(value))),
      onKeydown,
    }),
  ];
}

/**
 * @param {Solid} solid
 * @param {Player} player
 */
function caption({ parts, steps, tiled }, player) {
  const count = player.current();
  if (steps?.length) {
    const number = Math.max(1, count);
    return `Step ${number} of ${steps.length}: ${steps[number - 1].words.replace(/\.$/, "")}.`;
  }
  const tally = `${count.toLocaleString("en")} of ${plural(parts.length, tiled ? "tile" : "piece")}`;
  if (!count || !player.state.wasMoved) return tally;
  return `${tally}${tiled ? ":" : "; the last is"} ${parts[count - 1].name}.`;
}

/**
 * @param {string} name
 * @param {Values} attributes
 */
function slider(name, attributes) {
  const input = el("input", { type: "range", min: 0, max: 100, "aria-label": name, ...attributes });
  return el("label.viewer-slider", el("span", name), input);
}
