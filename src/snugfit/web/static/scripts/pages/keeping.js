// Saving all of someone's work to one file, and loading it again.
import { defineComponent, ref } from "vue";
import { backupOf, restored } from "../document/backup.js";
import { button, el, fileButton, note, plural, row } from "../dom.js";
import { offerFile } from "../downloads.js";
import { sentence } from "../panels/progress.js";
import { SingleRequest } from "../panels/request.js";

const FORMAT = "snugfit work 1";
const NOT_OURS = "That is not a file from “Save all to a file”.";
const WARNING = "A browser may delete what it keeps for a page that you have not visited lately.";

export const Keeping = defineComponent({
  props: { app: { type: /** @type {import("vue").PropType<App>} */ (Object), required: true } },
  setup({ app }) {
    const [checking, news] = [new SingleRequest(app.server), ref("")];
    const use = async (/** @type {File} */ file) => {
      news.value = "";
      news.value = await load(app, checking, await file.text());
    };
    return () => [
      row(
        app.saved.value.length > 0 && button("Save all to a file", () => save(app)),
        fileButton("Load saved work", use),
        app.saved.value.length > 0 && note(WARNING),
      ),
      checking.view("Checking"),
      el("p", { role: "status" }, news.value),
    ];
  },
});

/** @param {App} app */
async function save(app) {
  const puzzles = (await app.documents.all()).map(backupOf);
  const name = `snugfit-work-${new Date().toLocaleDateString("sv")}.json`;
  offerFile(new Blob([JSON.stringify({ format: FORMAT, puzzles })]), name);
}

/**
 * Add a file's puzzles beside those that are here, and say how that went.
 * @type {(app: App, checking: SingleRequest, text: string) => Promise<string>}
 */
async function load(app, checking, text) {
  const puzzles = puzzlesIn(text);
  if (!puzzles) return NOT_OURS;
  const faults = (await checking.run({ question: "backup", puzzles }))?.faults;
  if (!faults) return "";
  const sound = /** @type {Backup[]} */ (puzzles.filter((_, index) => !faults[index]));
  const here = new Set((await app.documents.all()).map(contentOf));
  const fresh = sound.map(restored).filter((each) => !here.has(contentOf(each)));
  fresh.toReversed().forEach((each) => app.documents.add(each)); // The file has the latest first.
  await app.refreshSaved();
  const [known, fault] = [sound.length - fresh.length, faults.find(Boolean)];
  const words = [
    `Added ${plural(fresh.length, "puzzle")}.`,
    known > 0 && `${known} already here.`,
    fault && sentence(`${puzzles.length - sound.length} could not be read: ${fault}`),
  ];
  return words.filter(Boolean).join(" ");
}

/** @param {Contents} document Whichever part is in view. */
const contentOf = (document) => JSON.stringify(backupOf({ ...document, chosen: 0, mode: "play" }));

/** @param {string} text */
function puzzlesIn(text) {
  try {
    /** @type {unknown} */
    const parsed = JSON.parse(text);
    const { format, puzzles } = /** @type {Values} */ (parsed);
    return format === FORMAT && Array.isArray(puzzles) ? /** @type {unknown[]} */ (puzzles) : null;
  } catch {
    return null;
  }
}
