// A Solid in the scene: its objects, how they are arranged, and the room that they take.
import * as THREE from "three";
import { Lettering } from "./lettering.js";
import { meshesOf } from "./meshes.js";
import { lengthOf } from "./player.js";
import { posesAt, posesDuring } from "./poses.js";
import { roomFor, tipsOf } from "./room.js";

const MANY_PARTS = 100;
const MANY_BALLS = 600;
const GROWTH_PER_SIZE = 0.25; // of the finished solid's radius
const FADED = { colour: 0.3, glow: 0.2 };

export class Model {
  root = new THREE.Group();
  #solid;
  #parts;
  #frame;
  #centre;
  /** @type {{ apart: number, isMoving: boolean, rooms: Room[] } | null} */
  #measured = null;

  /** @param {Solid} solid */
  constructor(solid) {
    const every = [...solid.parts, ...solid.frame];
    const isCoarse = every.reduce((sum, part) => sum + part.balls.length, 0) > MANY_BALLS;
    this.lettering = new Lettering(every.length > MANY_PARTS ? 48 : 128);
    const tips = new Map(every.map((part) => [part, tipsOf(part)]));
    const { centre, radius } = roomFor([...tips.values()].flat());
    // A large solid is seen from afar, and so needs heavier lines.
    const weight = THREE.MathUtils.clamp(radius / 3, 0.5, 4);
    const build = (/** @type {Part} */ part) => {
      const surfaces = meshesOf(part, isCoarse, weight);
      const meshes = [...surfaces, ...this.lettering.meshesOf(part)];
      const group = new THREE.Group();
      for (const mesh of meshes) group.add(mesh);
      group.matrixAutoUpdate = false;
      this.root.add(group);
      const centre = new THREE.Vector3(...part.centre);
      return { group, meshes, surface: surfaces[0], tips: tips.get(part) ?? [], centre };
    };
    this.#solid = solid;
    this.#parts = solid.parts.map(build);
    this.#frame = solid.frame.map(build);
    this.#centre = centre;
  }

  /**
   * Put each part in its place, and say what room to keep in view.
   * @param {Moment} moment
   */
  arrange({ time, apart, picked }) {
    const poses = this.#exploded(posesAt(this.#solid, time), apart);
    this.#parts.forEach(({ group, surface }, index) => {
      const pose = poses.get(index);
      group.visible = Boolean(pose);
      if (pose) group.matrix.copy(pose);
      group.matrixWorldNeedsUpdate = true;
      if (!this.#solid.tiled) return;
      const isFaded = picked !== null && picked !== index;
      surface.material.color.setScalar(isFaded ? FADED.colour : 1);
      surface.material.emissive.setScalar(isFaded ? FADED.glow : 0);
    });
    const isMoving = Boolean(this.#solid.steps?.length) && time < lengthOf(this.#solid);
    if (this.#measured?.apart !== apart || this.#measured.isMoving !== isMoving) {
      const steps = isMoving ? (this.#solid.steps ?? []) : [];
      this.#measured = { apart, isMoving, rooms: this.#rooms(apart, steps) };
    }
    return this.#measured.rooms[isMoving ? Math.max(0, Math.ceil(time) - 1) : 0];
  }

  dispose() {
    this.root.removeFromParent();
    this.lettering.dispose();
    for (const { meshes } of [...this.#parts, ...this.#frame]) {
      for (const mesh of meshes) {
        mesh.geometry.dispose();
        mesh.material.dispose();
        if (mesh instanceof THREE.InstancedMesh) mesh.dispose();
      }
    }
  }

  /**
   * @param {Poses} poses Which are changed.
   * @param {number} apart
   */
  #exploded(poses, apart) {
    for (const [index, pose] of poses) {
      const away = this.#parts[index].centre.clone().sub(this.#centre);
      away.multiplyScalar(apart * (this.#solid.tiled ? 0.6 : 2));
      pose.premultiply(new THREE.Matrix4().setPosition(away));
    }
    return poses;
  }

  /**
   * A room for each move. Moves of the same parts that need about as much share theirs, so that
   * the camera mostly holds still.
   * @param {number} apart
   * @param {Step[]} steps With none, there is one room, for the finished solid.
   */
  #rooms(apart, steps) {
    const tipsAt = (/** @type {Poses} */ poses) =>
      [...this.#exploded(poses, apart)].flatMap(([index, pose]) =>
        this.#parts[index].tips.map((tip) => tip.clone().applyMatrix4(pose)),
      );
    const frame = this.#frame.flatMap(({ tips }) => tips);
    const finished = roomFor([...frame, ...tipsAt(posesAt(this.#solid, lengthOf(this.#solid)))]);
    if (!steps.length) return [finished];
    const moves = steps.map((step) => {
      const shares = step.turn ? [0, 0.25, 0.5, 0.75, 1] : [0, 1];
      const tips = [...frame, ...shares.flatMap((share) => tipsAt(posesDuring(step, share)))];
      const size = Math.floor(roomFor(tips).radius / finished.radius / GROWTH_PER_SIZE);
      return { tips, key: `${Object.keys(step.after)} ${size}` };
    });
    const keys = [...new Set(moves.map(({ key }) => key))];
    const rooms = keys.map((key) =>
      roomFor(moves.flatMap((it) => (it.key === key ? it.tips : []))),
    );
    return moves.map(({ key }) => rooms[keys.indexOf(key)]);
  }
}
