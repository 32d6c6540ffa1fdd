// The counts for every length of a strip, and a proof that a checker can replay.
import { button, el, note, section } from "../dom.js";
import { blobOf, offerFile } from "../downloads.js";
import { answerFor, withOptions } from "./options.js";
import { outcome } from "./progress.js";

/** @param {Puzzle} puzzle */
export function research(puzzle) {
  const asking = (/** @type {string} */ label, /** @type {string} */ question) =>
    button(label, () => puzzle.ask("research", withOptions(puzzle, question)));
  const task = answerFor(puzzle, "research");
  const proof = task?.result?.base64;
  return section(
    "Sequences and proofs",
    el(".pairs", asking("Count every length", "sequence"), asking("Make a proof", "proof")),
    note("The longest side varies. A proof is that there is no solution, or only one."),
    el(
      ".research",
      outcome(
        puzzle,
        task,
        "Working",
        proof && button("Download the proof", () => offerFile(blobOf(proof), "proof.zip")),
      ),
    ),
  );
}
