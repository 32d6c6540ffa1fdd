// A part as three.js objects.
import * as THREE from "three";
import { cross, distance, minus, norm, normalOf, plus } from "./vectors.js";

// Lines are bands on the faces, since WebGL's own are one pixel wide on any screen.
const EDGE = { width: 0.022, lift: 0.003, light: 0.2, opacity: 0 };
const GLASS_EDGE = { ...EDGE, light: 0.45, opacity: 0.75 };
const SEAM = { width: 0.009, lift: 0.0015, light: 0.62, opacity: 0 };
const LINK_RADIUS = 0.22;

/**
 * @param {Part} part
 * @param {boolean} isCoarse Whether there are so many balls that each must be cheap.
 * @param {number} weight Of its lines.
 */
export function meshesOf(part, isCoarse, weight) {
  const opacity = part.opacity ?? 1;
  const finish = { transparent: opacity < 1, depthWrite: opacity === 1 };
  /** @type {THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial | THREE.MeshPhongMaterial>[]} */
  const meshes = [];
  if (part.faces.length) {
    const material = new THREE.MeshLambertMaterial({ ...finish, vertexColors: true });
    meshes.push(new THREE.Mesh(surfaceOf(part, weight), material));
  }
  if (part.balls.length) {
    const gloss = { color: part.colour, opacity, shininess: 40, specular: 0x1c1c1c };
    const material = new THREE.MeshPhongMaterial({ ...finish, ...gloss });
    const sides = isCoarse ? 10 : 32;
    const ball = new THREE.SphereGeometry(part.radius, sides, 0.7 * sides);
    const places = part.balls.map((at) => new THREE.Matrix4().setPosition(...at));
    meshes.push(copies(ball, material, places));
    if (part.links?.length && opacity === 1) {
      const rod = new THREE.CylinderGeometry(LINK_RADIUS, LINK_RADIUS, 1, sides / 2, 1, true);
      meshes.push(copies(rod, material, part.links.map(placeOfRod)));
    }
  }
  return meshes;
}

/**
 * @param {Part} part
 * @param {number} weight
 */
function surfaceOf(part, weight) {
  const [positions, normals, colours, indices] = /** @type {number[][]} */ ([[], [], [], []]);
  const { r, g, b } = new THREE.Color(part.colour);
  const opacity = part.opacity ?? 1;

  /** @type {(corners: Vector[], normal: Vector, style: Omit<typeof EDGE, "width">) => void} */
  const add = (corners, normal, { lift, light, opacity: least }) => {
    const first = positions.length / 3;
    corners.forEach((corner, k) => {
      positions.push(...plus(corner, normal, lift));
      normals.push(...normal);
      colours.push(light * r, light * g, light * b, Math.max(opacity, least));
      if (k > 1) indices.push(first, first + k - 1, first + k);
    });
  };
  part.faces.forEach((corners, face) => {
    const normal = normalOf(corners);
    add(corners, normal, { lift: 0, light: 1, opacity: 0 });
    corners.forEach((_, side) => {
      const style = part.seams?.[face][side] ? SEAM : opacity < 1 ? GLASS_EDGE : EDGE;
      add(bandAlong(corners, side, weight * style.width), normal, style);
    });
  });
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute("color", new THREE.Float32BufferAttribute(colours, 4))
    .setIndex(indices);
}

/**
 * The strip of a face that lies within some width of one side.
 * @param {Vector[]} corners
 * @param {number} side
 * @param {number} width
 */
function bandAlong(corners, side, width) {
  const corner = (/** @type {number} */ k) => corners[(side + k + corners.length) % corners.length];
  const [start, end] = [corner(0), corner(1)];
  /** @type {(from: Vector, towards: Vector) => Vector} */
  const inset = (from, towards) => {
    const arm = minus(towards, from);
    const height = norm(cross(arm, minus(end, start))) / distance(start, end);
    return plus(from, arm, width / height);
  };
  return [start, end, inset(end, corner(2)), inset(start, corner(-1))];
}

/** @param {[Vector, Vector]} link */
function placeOfRod([start, end]) {
  const along = new THREE.Vector3(...minus(end, start));
  const turn = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 1, 0), along);
  const middle = along.multiplyScalar(0.5).add(new THREE.Vector3(...start));
  return new THREE.Matrix4().makeRotationFromQuaternion(turn).setPosition(middle);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.MeshPhongMaterial} material
 * @param {THREE.Matrix4[]} places
 */
function copies(geometry, material, places) {
  const mesh = new THREE.InstancedMesh(geometry, material, places.length);
  places.forEach((place, index) => mesh.setMatrixAt(index, place));
  return mesh;
}
