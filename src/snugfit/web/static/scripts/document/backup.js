// Puzzles as they go into a file of all someone's work: each as it stands, with its marks.
// Answers and undo history stay behind. web/backups.py checks what comes back.
import { designsOf } from "../kinds/packing/designing.js";
import { firstVersion, problemOf } from "./documents.js";

/** @type {(document: Contents) => Backup} */
export function backupOf({ problems, chosen, mode }) {
  const versions = problems.map(({ history, at }) => history[at]);
  // A file's problems share its text.
  const texts = [...new Set(versions.flatMap(({ source }) => source?.file.text ?? []))];
  const saved = versions.map(({ kind, error, title, isNamed, sketch, work, source, toy }, at) => ({
    ...{ kind: kind ?? undefined, error, title, isNamed, sketch, work, toy },
    source: source ? { text: texts.indexOf(source.file.text), problem: source.problem } : undefined,
    designs: designsOf(problems[at]),
  }));
  return { texts, problems: saved, chosen, mode };
}

/**
 * Only known keys are taken, so that a file can neither name a stored puzzle nor start a search.
 * @type {(backup: Backup) => Contents}
 */
export function restored({ texts, problems, chosen, mode }) {
  const files = texts.map((text) => ({ text }));
  const own = problems.map((saved) => {
    const { kind = null, error, title, isNamed, sketch, work, toy, designs } = saved;
    const { text, problem } = saved.source ?? { text: -1, problem: 0 };
    const source = saved.source ? { file: files[text], problem } : null;
    const version = firstVersion({ kind, error, title, isNamed, sketch, work, source, toy });
    return { ...problemOf(version), designs };
  });
  return { problems: own, chosen, mode: mode === "build" ? mode : "play" };
}
