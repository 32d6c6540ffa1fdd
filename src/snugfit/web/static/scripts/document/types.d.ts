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
type Contents = Pick<PuzzleDocument, "problems" | "chosen" | "mode">;

/** A document in a file of all someone's work. */
interface Backup extends Omit<Contents, "problems"> {
  texts: string[];
  problems: (Pick<Version, "error" | "title" | "isNamed" | "sketch" | "work" | "toy"> & {
    kind?: string;
    source?: { text: number; problem: number }; // The first is an index in `texts`.
    designs: Problem["designs"];
  })[];
}

interface Problem {
  history: Version[];
  at: number;
  lastChange?: string; // An id that is new whenever the history is.
  tasks: Record<string, Task>; // By what each is for.
  options: Partial<Record<"assemble" | "turns" | "hardest" | "symmetric" | "keep", boolean>>;
  design?: object; // The settings that have been chosen for a design.
  designs?: { text: string; headline: string }[]; // The earlier ones, which have left the stage.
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

interface Summary {
  id: string;
  title: string;
  kind: string | null;
  updated: number;
  fresh: string; // The link that opens it, while it is untouched.
  isCopy?: boolean;
  revision?: string; // Earlier releases stored none.
}
