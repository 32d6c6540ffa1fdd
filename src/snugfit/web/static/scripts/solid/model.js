// A Solid in the scene: its objects, how they are arranged, and the room that they take.
import * as THREE from "three";
import { Lettering } from "./lettering.js";
import { meshesOf } from "./meshes.js";
import { lengthOf } from "./player.js";
import { posesAt, posesDuring } from "./poses.js";
import { roomFor, tipsOf } from "./room.js";

const MANY_PARTS = 100;
const MANY_BALLS = 600;
const FADED = { colour: 0.3, glow: 0.2 };

export class Model {
  root = new THREE.Group();
  #solid;
  #parts;
  #frame;
  #centre;
  /** @type {{ apart: number, isMoving: boolean, room: Room } | null} */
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
      this.#measured = { apart, isMoving, room: this.#room(apart, isMoving) };
    }
    return this.#measured.room;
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
   * During an assembly it takes in every move, so that the camera holds still.
   * @param {number} apart
   * @param {boolean} isMoving
   */
  #room(apart, isMoving) {
    const solid = this.#solid;
    const moments = (isMoving ? (solid.steps ?? []) : []).flatMap((step) =>
      (step.turn ? [0, 0.25, 0.5, 0.75, 1] : [0, 1]).map((share) => posesDuring(step, share)),
    );
    const points = this.#frame.flatMap(({ tips }) => tips);
    for (const poses of [...moments, posesAt(solid, lengthOf(solid))]) {
      for (const [index, pose] of this.#exploded(poses, apart)) {
        points.push(...this.#parts[index].tips.map((tip) => tip.clone().applyMatrix4(pose)));
      }
    }
    return roomFor(points);
  }
}
