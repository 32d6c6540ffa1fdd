// The camera, which circles the solid with the first layer on top, and keeps all of it in view.
import * as THREE from "three";

const { clamp, degToRad, lerp } = THREE.MathUtils;
const HOME = { bearing: 0.55, tilt: 0.52 };
const STEEPEST = 1.55;
const FIELD = 24;
const MARGIN = 1.07;
const EASING_SECONDS = 0.11;

export class Orbit {
  camera = new THREE.PerspectiveCamera(FIELD);
  #angles = { ...HOME };
  #wanted = { ...HOME };
  #zoom = 1;
  /** @type {Room | null} */
  #room = null;

  constructor() {
    this.camera.up.set(0, 0, -1);
  }

  /**
   * @param {number} across In radians, the way that a drag would go.
   * @param {number} down
   */
  turn(across, down) {
    const { bearing, tilt } = this.#angles;
    this.#wanted = { bearing: bearing - across, tilt: clamp(tilt + down, -STEEPEST, STEEPEST) };
    this.#angles = { ...this.#wanted };
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.5, 8);
  }

  reset() {
    this.#zoom = 1;
    this.#aim(HOME.bearing, HOME.tilt);
  }

  /** @param {Vector} direction From the centre. */
  face([x, y, z]) {
    this.#aim(Math.atan2(x, y), Math.atan2(-z, Math.hypot(x, y)));
  }

  /** The level axis that points most nearly away from the camera. */
  get ahead() {
    const angle = (Math.round(this.#angles.bearing / (Math.PI / 2)) * Math.PI) / 2;
    return new THREE.Vector3(-Math.sin(angle), -Math.cos(angle), 0);
  }

  /**
   * Move some way towards where the camera should be, and say whether it has further to go.
   * @param {Room} room
   * @param {number} seconds Since the last time.
   */
  follow(room, seconds) {
    const [angles, wanted] = [this.#angles, this.#wanted];
    const seen = (this.#room ??= { ...room, centre: room.centre.clone() });
    const left =
      Math.hypot(wanted.bearing - angles.bearing, wanted.tilt - angles.tilt) +
      (Math.abs(room.radius - seen.radius) + room.centre.distanceTo(seen.centre)) / room.radius;
    const share = left < 0.002 ? 1 : 1 - Math.exp(-seconds / EASING_SECONDS);
    angles.bearing = lerp(angles.bearing, wanted.bearing, share);
    angles.tilt = lerp(angles.tilt, wanted.tilt, share);
    seen.centre.lerp(room.centre, share);
    seen.width = lerp(seen.width, room.width, share);
    seen.height = lerp(seen.height, room.height, share);
    seen.radius = lerp(seen.radius, room.radius, share);
    this.#place(seen);
    return share < 1;
  }

  /**
   * @param {number} bearing
   * @param {number} tilt
   */
  #aim(bearing, tilt) {
    const laps = Math.round((this.#angles.bearing - bearing) / (2 * Math.PI));
    this.#wanted = { bearing: bearing + 2 * Math.PI * laps, tilt };
  }

  /** @param {Room} room */
  #place({ centre, width, height, radius }) {
    const [{ bearing, tilt }, camera] = [this.#angles, this.camera];
    const [sin, cos] = [Math.abs(Math.sin(tilt)), Math.cos(tilt)];
    const slope = Math.tan(degToRad(FIELD / 2)) / MARGIN;
    /** @type {(radius: number, slope: number) => number} */
    const forBall = (radius, slope) => radius / Math.sin(Math.atan(slope));
    const forRim = (width * sin + height * cos) / slope + Math.abs(width * cos - height * sin);
    const distance = Math.max(
      Math.min(forBall(radius, slope), forRim),
      Math.min(
        forBall(radius, slope * camera.aspect),
        forBall(width, slope * camera.aspect) + height * sin,
      ),
      1.5 * radius,
    );
    camera.position.set(cos * Math.sin(bearing), cos * Math.cos(bearing), -Math.sin(tilt));
    camera.position.multiplyScalar(distance).add(centre);
    camera.lookAt(centre);
    camera.near = Math.max(distance / 10, distance - 2 * radius - 1);
    camera.far = distance + 3 * radius + 1;
    camera.zoom = this.#zoom;
    camera.updateProjectionMatrix();
  }
}
