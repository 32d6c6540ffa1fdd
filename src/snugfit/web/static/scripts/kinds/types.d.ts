// What a kind of puzzle does on the page, and the sketch and work that it edits.

type View = { stage: Child; panel: Child };
/** The cells to ring and to tint, and the hint if one was found. */
type Advice = { ringed: Set<string>; tinted: Set<string>; hint?: Result };

/** What a kind of puzzle does on the page. Without `build`, it is edited as text. */
interface Editor<Sketch = unknown, Solution = Shown> {
  build?(puzzle: Puzzle<Sketch>, ringed: Set<string>): View;
  play?(puzzle: Puzzle<Sketch>, advice: Advice): View;
  whyUnplayable?(puzzle: Puzzle<Sketch>): string | undefined;
  /** Act on a key that was pressed outside the board. */
  onKey?(puzzle: Puzzle<Sketch>, key: string): unknown;
  withHint?(work: Work, hint: Result): Work;
  /** The work, less what is on these cells. */
  without?(work: Work, keys: Set<string>): Work;
  /** Draw a solution, or else the bare puzzle. */
  show(
    puzzle: Puzzle<Sketch>,
    shown: Solution | null,
    ringed: Set<string>,
    isAlone: boolean,
  ): Child;
  /** Draw the last of these steps of an explanation. */
  showStep?(puzzle: Puzzle<Sketch>, steps: Deduction[]): Child;
  thumbnail?(sketch: Sketch, kind: string): Child;
  /** Whether its setter wants to know, while drawing, if it is unique. */
  checksUniqueness?: boolean;
}

type ByCell = Record<string, string>;
type Moves = "none" | "slides" | "turns";
type Placement = { name: string; keys: string[] };
/** A piece where it lies, or a container, which is drawn as glass. */
type Block = Placement & { label: string; colour: string; isGlass?: boolean };
type Marks = Record<string, string | number>;
/** What a player has done: marks in a pencil puzzle, pieces in a packing, or tiles on a ball. */
type Work = { marks?: Marks; pieces?: Placement[]; tiles?: BallTile[] };

type Packing = Puzzle<PackingSketch>;

interface Piece {
  name: string;
  cells: ByCell; // Each with its colour, or "".
  least: number;
  most: number;
  paint: string;
  groups: object;
  rotate?: boolean | "half"; // The piece turns freely unless this is given.
  otherShapes?: ByCell[]; // What it may lie as, besides its `cells`.
  balls?: boolean;
}

interface PackingSketch {
  grid: string;
  low: Spot; // Of the frame in which the target is drawn.
  size: Spot;
  cells: ByCell; // "#", or "+" for one that may stay empty.
  colours: ByCell;
  labels: ByCell;
  pieces: Piece[];
  placed: Placement[];
  flip: boolean;
  wrap?: string; // "x" for a cylinder, or "xy" for a torus.
  moves?: Moves | null; // How the pieces must get in, unless that is as usual.
  holes: number | null;
  opening: Record<string, unknown>;
}

/** One way to hold a piece, with the numbers of the ways that a turn and a flip lead to. */
type Way = { cells: ByCell; turn: number; flip: number | null };

type IcoSoku = Puzzle<IcoSokuSketch>;
/** Its dots are in the order of its face's corners. */
type BallTile = { area: number; dots: number[]; isHinted?: boolean };

interface IcoSokuSketch {
  pegs: number[];
  placed: { area: number; dots: Record<string, number> }[];
  entered?: number[]; // The vertices whose pegs the user has given, the latest last.
}

// In both, `open` is the places that the setter has not drawn, which a generator may change.
type RegionSketch = { rows: (string | null)[][]; walls: string[][]; open?: string[] };

interface ClueSketch {
  width: number;
  height: number;
  clues: ByCell;
  counts: Record<string, number>; // At the places above and to the left of the grid.
  bank: string;
  open?: string[];
}

/** What the kit says of a genre in which cells are shaded. */
type Genre = Kind & { rules: string; letters: string; longest: number };
type ClueSign = { meaning: string; mark: string; figure: Figure };

interface ClueGenre extends Genre {
  signs: Record<string, ClueSign>;
  hasCounts: boolean;
  bankNoun: string;
  banks: string[];
}

type Hooks = Puzzle<HooksSketch>;
type Clue = { spot: number[]; measure: string; value: string | number };

interface HooksSketch {
  size: number;
  clues: Clue[];
  regions: string[][]; // Each is rows of letters.
  corners: string[] | null;
  answer: string;
  rules: Record<string, boolean>;
}
