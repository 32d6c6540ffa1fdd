// Where each part is at some time in the building, counted in moves or parts and a fraction.
import * as THREE from "three";

const DROP = 0.8;

/**
 * @param {Solid} solid
 * @param {number} time
 */
export function posesAt(solid, time) {
  const count = Math.ceil(time);
  if (solid.steps?.length) {
    const index = Math.max(0, count - 1);
    return posesDuring(solid.steps[index], THREE.MathUtils.smoothstep(time - index, 0.08, 0.92));
  }
  const poses = solid.parts.slice(0, count).map(({ centre }, index) => {
    const from = solid.tiled
      ? new THREE.Vector3(...centre).normalize()
      : new THREE.Vector3(0, 0, -1);
    const height = index === count - 1 ? DROP * (count - time) ** 3 : 0;
    return new THREE.Matrix4().setPosition(from.multiplyScalar(height));
  });
  return new Map(poses.entries());
}

/**
 * @param {Step} step
 * @param {number} share From 0 to 1.
 */
export function posesDuring({ before, after, turn }, share) {
  /** @type {Poses} */
  const poses = new Map();
  for (const part of Object.keys(after).map(Number)) {
    /** @param {number} share */
    const turned = (share) => {
      const start = matrixOf(before[part] ?? after[part]);
      return turn?.parts.includes(part) ? start.premultiply(sweep(turn, share)) : start;
    };
    // Whatever the turn leaves undone is a slide.
    const slide = placeOf(matrixOf(after[part])).sub(placeOf(turned(1)));
    const pose = turned(share);
    poses.set(part, pose.setPosition(placeOf(pose).addScaledVector(slide, share)));
  }
  return poses;
}

/**
 * @param {Turn} turn
 * @param {number} share
 */
function sweep({ axis, through, quarters }, share) {
  const [line, point] = [new THREE.Vector3(...axis).normalize(), new THREE.Vector3(...through)];
  const matrix = new THREE.Matrix4().makeRotationAxis(line, (share * quarters * Math.PI) / 2);
  return matrix.setPosition(point.clone().sub(point.applyMatrix4(matrix)));
}

/** @param {Pose} pose */
function matrixOf(pose) {
  if (pose.length === 3) return new THREE.Matrix4().setPosition(pose[0], pose[1], pose[2]);
  return new THREE.Matrix4().fromArray([...pose, 0, 0, 0, 1]).transpose();
}

/** @param {THREE.Matrix4} matrix */
const placeOf = (matrix) => new THREE.Vector3().setFromMatrixPosition(matrix);
