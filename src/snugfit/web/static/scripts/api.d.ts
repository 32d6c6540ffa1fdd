// What the server is asked, and what it answers. docs/reference/web-page.md describes both.

type Values = Record<string, unknown>;
type Question = Values & { options?: Values; work?: Work; number?: number };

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
  isWaiting?: boolean; // Whether the solver has yet to begin on it.
  best?: Result; // The answer so far, of a search that improves on one.
};

/** A job's answer. Which of the optional keys it has depends on the question. */
interface Result extends Partial<Deduction> {
  status: string;
  lines: string[];
  warnings: string[];
  warning?: string; // That the solution may not go together.
  last?: number; // The last solution's number, if a later one was asked for.
  marked?: number[][];
  shown?: Shown[];
  solutions?: { symmetries?: string[] }[];
  groups?: import("./panels/subsets.js").Subset[];
  violations?: { message: string }[];
  steps?: Deduction[];
  value?: string; // The piece that a hint places.
  dots?: number[] | null; // Of the tile that a hint places.
  puzzle?: string;
  designs?: { puzzle: string; level: number }[];
  table?: string[][]; // Headings, and a row for each design.
  sketch?: unknown; // Of a completed theme, with its `title`.
  title?: string;
  aids?: Aids;
  parts?: Piece[];
  faults?: (string | null)[]; // For each puzzle in a file of saved work.
  base64?: string;
  plates?: number;
}

type CellMark = { cell: number[]; value: string | number };
type Deduction = { rule: string; message: string; marks: CellMark[]; look: number[][] };
type Shown = { text: string; headline?: string; meaning?: string };
type ShownPacking = Shown & { bodies: Block[]; steps: Step[]; sketch?: PackingSketch };

/** What the page could work out from a sketch only by knowing the rules. */
interface Aids {
  ways?: Record<string, Way[]>;
  beyond?: ByCell; // Where the spots past a joined edge come back in.
  container?: Block[];
  hooks?: number[][]; // Each cell's hook, if the puzzle says where they bend.
  solid?: Solid;
  bank?: { keys: string[]; copies: number }[];
  stock?: { turns: number[][]; copies: number }[]; // An IcoSoku's kinds of tile.
}

/** What the server tells once. */
interface Kit {
  readonly kinds: Record<string, Kind> & {
    packing: {
      blank: PackingSketch;
      grids: Record<string, Grid>;
      slidingGrids: string[];
      anyNumber: number;
    };
    hooks: { measures: string[]; letters: string[]; answers: string[]; largest: number };
    icosoku: { net: Point[][]; areas: number[][] };
  };
  readonly grades: string[];
  readonly colours: string[];
  readonly gallery: GalleryEntry[];
}

type Kind = Record<"estimates" | "draws" | "explains", boolean> &
  Record<"puzzleFormats" | "solutionFormats", string[]> & {
    label: string;
    sizes: (string | null)[];
    blank: unknown;
    editor?: string; // If it shares one with other kinds.
  };

type GalleryEntry = Record<"name" | "title" | "kind" | "shelf", string> & {
  sketch: unknown;
  asks: "date" | "blockers" | null;
};
