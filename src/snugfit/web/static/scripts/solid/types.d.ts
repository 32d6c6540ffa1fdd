// What the viewer shows. icosoku/solid.py writes the same shapes, so its JSON is a Solid too.
// All is in the grid's space, which is right-handed: x right, y down the page and z into it.

/** Writing on a part. */
interface Mark {
  text: string;
  at: Vector;
  size: number;
  normal: Vector | null; // Of the face that it lies on. With none, `at` is a ball's centre.
}

/** Something that moves as one. */
interface Part {
  name: string;
  colour: string;
  centre: Vector;
  faces: Vector[][]; // Each is convex, and runs anticlockwise as seen from outside.
  balls: Vector[];
  radius: number; // Of each ball.
  marks: Mark[];
  opacity?: number;
  seams?: boolean[][]; // By face and side: whether the surface goes on flat beyond it.
  links?: [Vector, Vector][]; // Rods between balls.
}

interface Turn {
  parts: number[];
  axis: Vector; // The turn is right-handed about it.
  through: Vector;
  quarters: number;
}

/** One move of an assembly, with the poses of the parts in hand. */
interface Step {
  words: string;
  before: Record<number, Pose>;
  after: Record<number, Pose>;
  turn?: Turn | null;
}

interface Solid {
  parts: Part[]; // Without steps, they are in the order in which to build it.
  frame: Part[]; // What is there before any part.
  steps?: Step[];
  tiled?: boolean; // Whether the parts are tiles on a ball, each to be faced in turn.
}

/** An offset, or a matrix of three rows of four. */
type Pose = number[];

/** The poses of the parts that are to be seen, by their numbers. */
type Poses = Map<number, import("three").Matrix4>;

interface Moment {
  time: number; // How many moves have been made, or parts placed, and a fraction.
  apart: number; // How far it is exploded, from 0 to 1.
  picked: number | null; // The tile to pick out.
}

/** What must be seen: it lies in both an upright cylinder and a ball. */
interface Room {
  centre: import("three").Vector3;
  width: number; // From the cylinder's axis.
  height: number; // From its middle.
  radius: number; // Of the ball.
}
