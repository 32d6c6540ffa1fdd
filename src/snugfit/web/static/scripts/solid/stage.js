// The canvas and its scene, which is drawn only when something has changed and it is on screen.
import * as THREE from "three";
import { listenForTurning } from "./handling.js";
import { Model } from "./model.js";
import { Orbit } from "./orbit.js";
import { prefersStillness } from "./player.js";

const SPIN_PER_SECOND = 0.25;

export class Stage {
  #renderer;
  #observers;
  #scene = new THREE.Scene();
  #orbit = new Orbit();
  /** @type {{ solid: Solid, moment: Moment, spins: boolean, model: Model | null } | null} */
  #shown = null;
  #isOnScreen = true;
  #wasHandled = false;
  #request = 0;
  /** When the last frame of a movement was drawn, or 0 at rest. */
  #drawnAt = 0;
  /** @type {Model | null} */
  #stale = null;

  /**
   * It throws if there is no WebGL.
   * @param {HTMLCanvasElement} canvas
   */
  constructor(canvas) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
    // The lamp goes with the camera, so that no side is ever in the dark.
    const [lamp, camera] = [new THREE.DirectionalLight(0xffffff, 1.75), this.#orbit.camera];
    lamp.position.set(-0.5, 0.95, 1);
    camera.add(lamp, lamp.target);
    this.#scene.add(camera, new THREE.AmbientLight(0xffffff, 1.65));

    listenForTurning(canvas, this.#orbit, () => {
      this.#wasHandled = true;
      this.#redraw();
    });
    canvas.addEventListener("webglcontextrestored", () => this.#redraw());
    this.#observers = [
      new ResizeObserver(() => this.#resize(canvas.clientWidth, canvas.clientHeight)),
      new IntersectionObserver((entries) => {
        this.#isOnScreen = entries[entries.length - 1].isIntersecting;
        this.#redraw();
      }),
    ];
    for (const observer of this.#observers) observer.observe(canvas);
  }

  /**
   * @param {Solid} solid
   * @param {Moment} moment
   * @param {boolean} spins Until someone turns it by hand.
   */
  show(solid, moment, spins) {
    const last = this.#shown;
    if (last?.solid.tiled && !solid.tiled) this.#orbit.reset();
    if (moment.picked !== null && moment.picked !== last?.moment.picked) {
      this.#orbit.face(solid.parts[moment.picked].centre);
    }
    if (last?.solid !== solid) this.#stale ??= last?.model ?? null;
    this.#shown = { solid, moment, spins, model: last?.solid === solid ? last.model : null };
    this.#redraw();
  }

  dispose() {
    cancelAnimationFrame(this.#request);
    for (const observer of this.#observers) observer.disconnect();
    for (const model of [this.#stale, this.#shown?.model]) model?.dispose();
    this.#shown = null;
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    if (!width || !height) return;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(2, devicePixelRatio));
    this.#orbit.camera.aspect = width / height;
    this.#draw(); // at once, since resizing has cleared the canvas
  }

  #redraw() {
    if (this.#request || !this.#isOnScreen) return;
    this.#request = requestAnimationFrame(() => {
      this.#request = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#shown) return;
    const { solid, moment, spins } = this.#shown;
    const model = (this.#shown.model ??= new Model(solid));
    this.#stale?.root.removeFromParent();
    this.#scene.add(model.root);

    const [now, isStill] = [performance.now(), prefersStillness()];
    const seconds = this.#drawnAt ? Math.min(0.25, (now - this.#drawnAt) / 1000) : 1 / 60;
    const isSpinning = spins && !isStill && !this.#wasHandled && moment.picked === null;
    if (isSpinning) this.#orbit.turn(SPIN_PER_SECOND * seconds, 0);
    const isEasing = this.#orbit.follow(model.arrange(moment), isStill ? Infinity : seconds);
    model.lettering.ahead.copy(this.#orbit.ahead);
    this.#renderer.render(this.#scene, this.#orbit.camera);

    // Freed any sooner, the last model would take its compiled shaders with it.
    this.#stale?.dispose();
    this.#stale = null;
    this.#drawnAt = isEasing || isSpinning ? now : 0;
    if (this.#drawnAt) this.#redraw();
  }
}
