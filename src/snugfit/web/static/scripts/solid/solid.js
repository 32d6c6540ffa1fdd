// What the viewer shows. pictures/solids.py writes the same shapes, so its JSON is a Solid too.
// All is in the grid's space, which is right-handed: x right, y down the page and z into it.

/**
 * @typedef {object} Mark Writing on a part.
 * @property {string} text
 * @property {Vector} at
 * @property {number} size
 * @property {Vector | null} normal Of the face that it lies on. With none, `at` is a ball's centre.
 */

/**
 * @typedef {object} Part Something that moves as one.
 * @property {string} name
 * @property {string} colour
 * @property {Vector} centre
 * @property {Vector[][]} faces Each is convex, and runs anticlockwise as seen from outside.
 * @property {Vector[]} balls
 * @property {number} radius Of each ball.
 * @property {Mark[]} marks
 * @property {number} [opacity]
 * @property {boolean[][]} [seams] By face and side: whether the surface goes on flat beyond it.
 * @property {[Vector, Vector][]} [links] Rods between balls.
 */

/** @typedef {number[]} Pose An offset, or a matrix of three rows of four. */

/**
 * @typedef {object} Turn
 * @property {number[]} parts
 * @property {Vector} axis The turn is right-handed about it.
 * @property {Vector} through
 * @property {number} quarters
 */

/**
 * @typedef {object} Step One move of an assembly, with the poses of the parts in hand.
 * @property {string} words
 * @property {Record<number, Pose>} before
 * @property {Record<number, Pose>} after
 * @property {Turn | null} [turn]
 */

/**
 * @typedef {object} Solid
 * @property {Part[]} parts Without steps, they are in the order in which to build it.
 * @property {Part[]} frame What is there before any part.
 * @property {Step[]} [steps]
 * @property {boolean} [tiled] Whether the parts are tiles on a ball, each to be faced in turn.
 */

/**
 * The number of moves, or else of parts, that it takes to build.
 * @param {Solid} solid
 */
export const lengthOf = (solid) => solid.steps?.length || solid.parts.length;
