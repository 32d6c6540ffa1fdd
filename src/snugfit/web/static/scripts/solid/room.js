// The room that parts take, whichever way the camera has been turned.
import * as THREE from "three";
import { DIRECTIONS, dot, norm, plus } from "./vectors.js";

/**
 * A part's farthest points in a few directions, which stand in for all of it.
 * @param {Part} part
 */
export function tipsOf({ faces, balls, radius }) {
  const points = [...faces.flat(), ...balls];
  if (!points.length) return [];
  const tips = DIRECTIONS.map((way) => {
    const tip = points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best));
    return balls.length ? plus(tip, way, radius / norm(way)) : tip;
  });
  return [...new Set(tips)].map((tip) => new THREE.Vector3(...tip));
}

/** @param {THREE.Vector3[]} points */
export function roomFor(points) {
  const centre = new THREE.Box3().setFromPoints(points).getCenter(new THREE.Vector3());
  const room = { centre, width: 0.5, height: 0.5, radius: 0.5 };
  for (const point of points) {
    room.width = Math.max(room.width, Math.hypot(point.x - centre.x, point.y - centre.y));
    room.height = Math.max(room.height, Math.abs(point.z - centre.z));
    room.radius = Math.max(room.radius, point.distanceTo(centre));
  }
  return room;
}
