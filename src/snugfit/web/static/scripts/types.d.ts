// The types that many scripts share. They are global, so that none has to import them.

type Child = import("vue").VNodeChild;
type App = import("./app.js").App;
type Puzzle<Sketch = unknown> = import("./document/puzzle.js").Puzzle<Sketch>;
type Cell = import("./board/shapes.js").Cell;
type Grid = import("./board/grid.js").Grid;
type Stroke = import("./board/gestures.js").Stroke;
type BoardProps = import("./board/board.js").Props;
type HooksSketch = import("./kinds/hooks/grid.js").Sketch;
type LitsSketch = { rows: (string | null)[][]; walls: string[][] };
type PackingSketch = import("./kinds/packing/sketch.js").Sketch;
type Packing = Puzzle<PackingSketch>;
type Piece = import("./kinds/packing/sketch.js").Piece;
type Solid = import("./solid/solid.js").Solid;
type Part = import("./solid/solid.js").Part;
type Step = import("./solid/solid.js").Step;

type Spot = [column: number, row: number, layer: number];
type Vector = [right: number, downThePage: number, intoThePage: number];
type Point = [x: number, y: number];
type ByCell = Record<string, string>;
type Moves = "none" | "slides" | "turns";
type Placement = { name: string; keys: string[] };
/** A piece where it lies, or a container, which is drawn as glass. */
type Block = Placement & { label: string; colour: string; isGlass?: boolean };
type Marks = Record<string, string | number>;
/** What a player has done: marks in a pencil puzzle, or pieces in a packing. */
type Work = { marks?: Marks; pieces?: Placement[] };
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
  thumbnail?(sketch: Sketch): Child;
  /** Whether its setter wants to know, while drawing, if it is unique. */
  checksUniqueness?: boolean;
}

// What the browser keeps.

/** One file or drawing, with all that its owner has done with it. */
interface PuzzleDocument {
  id: string; // It changes if the document is saved as a copy.
  problems: Problem[];
  chosen: number;
  mode: "play" | "build" | "answers";
  warnings: string[];
  isCopy?: boolean; // Whether it was parted from a document that another tab changed.
  inTab: InTab;
}

/** What only this tab knows of a document. It is not stored. */
interface InTab {
  key: string; // For drawing. Unlike the id, it never changes.
  revision?: string; // As this tab last read or saved it.
  hasOwnWork?: boolean; // Whether this tab has saved any work in it.
  news?: "behind" | "copied"; // What came of another tab's changing it.
}

type Stored = Omit<PuzzleDocument, "inTab">;

interface Problem {
  history: Version[];
  at: number;
  lastChange?: string; // An id that is new whenever the history is.
  tasks: Record<string, Task>; // By what each is for.
  options: Partial<Record<"assemble" | "turns" | "hardest" | "symmetric" | "keep", boolean>>;
  design?: object; // The settings that have been chosen for a design.
  shown: { what: string; number: number } | null; // The answer that is on the board.
}

/** One moment of a problem, to undo to. It is never changed. */
interface Version<Sketch = unknown> {
  kind: string | null; // None if the text could not be read.
  error?: string;
  title: string;
  isNamed: boolean; // Whether the user gave the title, which then outlasts edits.
  sketch: Sketch;
  work: Work;
  source: { file: { text: string }; problem: number } | null; // Until the sketch is edited.
  link?: string; // Until then too: a name or phrase that opens it.
  toy?: { name: string; title: string; asks: "date" | "blockers"; date?: string };
  puzzleId: string; // Versions share it for as long as their puzzle is the same.
  stroke?: string; // The drag that made it.
}

/** A job that is kept with its problem. Its `key` is new each time that it is asked. */
type Task = Job & { about: Version; request: Question; key?: string };

// What the server is asked, and what it answers. docs/web-page.md describes both.

type Question = Record<string, unknown> & { options?: object; work?: Work; number?: number };

/** A question for the server, and as much of its answer as has come. */
interface Job {
  id?: string;
  progress?: Progress;
  best?: Result; // The last that its progress gave, which outlasts the server.
  result?: Result;
  isCancelled?: boolean;
  wasRestarted?: boolean;
}

type Progress = Record<"fraction" | "found" | "seconds" | "seconds_left", number | null> & {
  best?: Result; // The answer so far, of a search that improves on one.
};

/** A job's answer. Which of the optional keys it has depends on the question. */
interface Result extends Partial<Deduction> {
  status: string;
  lines: string[];
  warnings: string[];
  warning?: string; // That the solution may not go together.
  marked?: number[][];
  shown?: Shown[];
  solutions?: { symmetries?: string[] }[];
  groups?: import("./panels/subsets.js").Subset[];
  violations?: { message: string }[];
  steps?: Deduction[];
  value?: string; // The piece that a hint places.
  puzzle?: string;
  aids?: Aids;
  parts?: Piece[];
  base64?: string;
  plates?: number;
}

type Mark = { cell: number[]; value: string | number };
type Deduction = { rule: string; message: string; marks: Mark[]; look: number[][] };
type Shown = { text: string; headline?: string; meaning?: string };
type ShownPacking = Shown & { bodies: Block[]; steps: Step[]; sketch?: PackingSketch };

/** What the page could work out from a sketch only by knowing the rules. */
interface Aids {
  ways?: Record<string, import("./kinds/packing/hand.js").Way[]>;
  beyond?: ByCell; // Where the spots past a joined edge come back in.
  container?: Block[];
  hooks?: number[][]; // Each cell's hook, if the puzzle says where they bend.
  solid?: Solid;
}
