// Grids, cells, and what a board is given to draw and to tell.

type Spot = [column: number, row: number, layer: number];
type Vector = [right: number, downThePage: number, intoThePage: number];
type Point = [x: number, y: number];

interface Tile {
  shape: number; // Cells with the same number can slide onto each other.
  outline: Point[]; // As seen from above, in its layer.
  centre: Vector;
  faces: Vector[][]; // Of its convex solid. With none it is a ball, one unit across.
}

interface Grid {
  name: string;
  hasPlans: boolean; // Tetrahedra have none, so their outlines are only squares that stand for them.
  period: Spot;
  unit: Spot; // The spots that a frame grows by, to have one more cell each way.
  planShifts: Point[]; // How far outlines move with each period, along each axis.
  spaceShifts: Vector[]; // The same for centres and faces.
  tiles: Record<string, Tile>; // By the keys of the first period's spots that are cells.
  sets: string[]; // The standard sets of pieces that lie on it.
}

interface Cell {
  key: string;
  outline: Point[];
  name: string; // For someone who cannot see it.
  fill?: string; // A colour. Without one, `look` says how it is drawn.
  look?: string; // A class in board.css.
  text?: string;
  ink?: string; // A class for the text.
  figure?: Figure;
  corner?: string; // Small text.
  ring?: number; // The radius of its ring, if the usual one would hide something.
  group?: unknown; // A bold line runs round each group.
  zone?: unknown; // And a coloured one round each zone.
}

/** A drawing in a square of side 1. */
type Figure = { points: Point[]; look: "dark" | "light" | "line" }[];

/** How the cell with a key is to be drawn. */
type Content = (key: string) => Partial<Cell>;

interface Stroke {
  id: string;
  keys: string[]; // Each once.
  isSecondary: boolean; // Whether it is made with the other button.
  isDone: boolean;
  start?: Point; // Where a pointer began it.
}

interface BoardListener {
  onStroke?: (stroke: Stroke) => unknown; // Told again as it grows, and when it is done.
  onHover?: (key: string | null) => unknown;
  onWalk?: (key: string) => unknown; // To where an arrow key has led.
  onRelease?: (key: string) => unknown; // Of a drag, wherever that began.
  onType?: (typed: string, key: string) => boolean; // Whether it used the key.
}

interface BoardProps extends BoardListener {
  name: string;
  cells: Cell[];
  frame?: Point[]; // Points that must be in view too, so that layers line up.
  backdrop?: Cell[][]; // Layers under the cells, which take no part in strokes.
  walls?: Point[][];
  ghost?: Cell[]; // Drawn over the rest: a piece in hand.
  ringed?: Set<string>;
  tinted?: Set<string>;
  selected?: string | null;
  numbered?: [number, number]; // How many columns and rows to number.
  cellSize?: number; // The most, in pixels.
}
