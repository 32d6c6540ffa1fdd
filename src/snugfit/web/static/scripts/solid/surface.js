// The outside of a piece: its faces, the seams between them, and where its letter fits.
import { distance, dot, hashOf, middleOf, minus, normalOf, plus } from "./vectors.js";

/**
 * @typedef {object} Face
 * @property {Vector[]} corners Anticlockwise from outside. Side k runs from corner k to the next.
 * @property {Vector} middle
 * @property {Vector} normal
 * @property {(Face | null)[]} beyond For each side, the face that continues its plane.
 */

const ROOM_FOR_A_LETTER = 0.34;
const MOST_PLACES_TRIED = 24;

/**
 * The faces that no other of these cells lies against.
 * @param {{ centre: Vector, faces: Vector[][] }[]} cells
 */
export function outerFaces(cells) {
  /** @type {Map<number, { corners: Vector[], middle: Vector, centre: Vector }>} */
  const unmatched = new Map();
  for (const { centre, faces } of cells) {
    for (const corners of faces) {
      const middle = middleOf(corners);
      const hash = hashOf(middle);
      if (!unmatched.delete(hash)) unmatched.set(hash, { corners, middle, centre });
    }
  }
  const faces = [...unmatched.values()].map(({ corners, middle, centre }) => {
    if (dot(normalOf(corners), minus(middle, centre)) < 0) corners = [...corners].reverse();
    return { corners, middle, normal: normalOf(corners), beyond: corners.map(() => null) };
  });
  return joined(faces);
}

/**
 * One place on each flat patch, as near to its middle as leaves room.
 * @param {Face[]} faces
 * @param {(face: Face) => boolean} isCovered A patch ends where another piece begins to hide it.
 */
export function placesForLetters(faces, isCovered) {
  const left = new Set(faces);
  const places = [];
  for (const first of left) {
    const [patch, covered] = [new Set([first]), isCovered(first)];
    for (const face of patch) {
      left.delete(face);
      for (const next of face.beyond) {
        if (next && left.has(next) && isCovered(next) === covered) patch.add(next);
      }
    }
    places.push({ ...placeOn(patch), normal: first.normal });
  }
  return places;
}

/** @param {Face[]} faces */
function joined(faces) {
  /** @type {Map<number, [Face, number]>} */
  const sides = new Map();
  for (const face of faces) {
    face.corners.forEach((_, side) => {
      // Lifted off the face, a side's middle is shared only with a face that looks the same way.
      const hash = hashOf(plus(middleOf(endsOf(face, side)), face.normal, 0.11));
      const [other, its] = sides.get(hash) ?? [null, 0];
      if (other) [face.beyond[side], other.beyond[its]] = [other, face];
      else sides.set(hash, [face, side]);
    });
  }
  return faces;
}

/** @param {Set<Face>} patch */
function placeOn(patch) {
  const faces = [...patch];
  const rim = faces.flatMap((face) =>
    face.beyond.flatMap((next, side) => (next && patch.has(next) ? [] : [endsOf(face, side)])),
  );
  const middles = faces.map((face) => face.middle);
  const middle = middleOf(middles);
  middles.sort((a, b) => distance(a, middle) - distance(b, middle));
  // A small face has no room of its own, but where several meet there may be some.
  const meetings = faces.slice(0, MOST_PLACES_TRIED).flatMap((face) =>
    face.beyond.flatMap((next, side) => {
      const ends = endsOf(face, side);
      return next && patch.has(next) ? [middleOf(ends), ends[0]] : [];
    }),
  );
  let best = { at: middles[0], room: 0 };
  for (const at of [...middles.slice(0, MOST_PLACES_TRIED), ...meetings]) {
    const room = rim.reduce((least, side) => Math.min(least, gap(at, side)), ROOM_FOR_A_LETTER);
    if (room > best.room + 0.01) best = { at, room };
    if (room === ROOM_FOR_A_LETTER) break;
  }
  return { at: best.at, size: 2 * best.room };
}

/** @type {(face: Face, side: number) => Vector[]} */
const endsOf = ({ corners }, side) => [corners[side], corners[(side + 1) % corners.length]];

/**
 * @param {Vector} point
 * @param {Vector[]} side
 */
function gap(point, [start, end]) {
  const along = minus(end, start);
  const share = dot(minus(point, start), along) / dot(along, along);
  return distance(point, plus(start, along, Math.min(1, Math.max(0, share))));
}
