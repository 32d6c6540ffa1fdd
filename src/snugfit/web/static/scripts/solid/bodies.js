// A Solid from the cells of some pieces, on any grid.
import { keyOf, solidAt, spotOf } from "../board/grid.js";
import { outerFaces, placesForLetters } from "./surface.js";
import { DIRECTIONS, distance, hashOf, middleOf, plus } from "./vectors.js";

const BALL_RADIUS = 0.48;
const GLASS_OPACITY = 0.14;

/** The spots that may touch a ball: half of them, so that each pair is met once. */
const ONWARD = DIRECTIONS.slice(DIRECTIONS.length / 2);

/**
 * @param {Grid} grid
 * @param {Block[]} bodies None of them is empty.
 * @param {Step[]} [steps] An assembly, which refers to the bodies by their positions.
 */
export function solidOf(grid, bodies, steps = []) {
  const shapes = bodies.map((body) => shapeOf(grid, body));
  const opaque = shapes.filter(({ body }) => !body.isGlass);
  /** @type {Map<number, number>} */
  const facesAt = new Map();
  for (const { middle } of opaque.flatMap((shape) => shape.faces)) {
    const hash = hashOf(middle);
    facesAt.set(hash, (facesAt.get(hash) ?? 0) + 1);
  }
  const asPart = (/** @type {Shape} */ shape) => partOf(shape, facesAt);
  if (steps.length) return { parts: shapes.map(asPart), frame: [], steps };

  opaque.sort((a, b) => b.bottom - a.bottom || b.centre[2] - a.centre[2]);
  const frame = shapes.filter(({ body }) => body.isGlass).map(asPart);
  return { parts: opaque.map(asPart), frame };
}

/** @typedef {ReturnType<typeof shapeOf>} Shape */

/**
 * @param {Grid} grid
 * @param {Block} body
 */
function shapeOf(grid, body) {
  const spots = body.keys.map(spotOf);
  const cells = new Map(spots.map((spot) => [keyOf(spot), { spot, ...solidAt(grid, spot) }]));
  const centre = middleOf([...cells.values()].map((cell) => cell.centre));
  const bottom = spots.reduce((lowest, spot) => Math.max(lowest, spot[2]), -Infinity);
  return { body, cells, centre, bottom, faces: outerFaces([...cells.values()]) };
}

/**
 * @param {Shape} shape
 * @param {Map<number, number>} facesAt How many pieces have a face at each place.
 * @returns {Part}
 */
function partOf({ body, cells, centre, faces }, facesAt) {
  const balls = [...cells.values()].filter((cell) => !cell.faces.length);
  const links = balls.flatMap((ball) =>
    ONWARD.flatMap((shift) => cells.get(keyOf(plus(ball.spot, shift))) ?? [])
      .filter((near) => distance(near.centre, ball.centre) < 1.01)
      .map((near) => /** @type {[Vector, Vector]} */ ([ball.centre, near.centre])),
  );
  const places = () => [
    ...placesForLetters(faces, (face) => facesAt.get(hashOf(face.middle)) === 2),
    ...balls.map((ball) => ({ at: ball.centre, size: 0.5, normal: null })),
  ];
  const isLettered = body.label && !body.isGlass;
  return {
    name: body.label && body.label !== body.name ? `${body.label} (${body.name})` : body.name,
    colour: body.colour,
    opacity: body.isGlass ? GLASS_OPACITY : 1,
    centre,
    faces: faces.map((face) => face.corners),
    seams: faces.map((face) => face.beyond.map(Boolean)),
    balls: balls.map((ball) => ball.centre),
    radius: BALL_RADIUS,
    links,
    marks: isLettered ? places().map((place) => ({ ...place, text: body.label })) : [],
  };
}
