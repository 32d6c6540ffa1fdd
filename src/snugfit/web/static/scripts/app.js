// The state of one tab, and the ways from anywhere to an open puzzle. main.js makes the only one.
import { reactive, ref } from "vue";
import { Documents } from "./document/documents.js";
import { Puzzle } from "./document/puzzle.js";
import { pastedLink, readLinked } from "./links.js";
import { SingleRequest } from "./panels/request.js";
import { messageOf, Server } from "./server.js";

const NOT_HERE =
  "That puzzle is not kept in this browser. To send one to someone, copy its link under Share.";

export class App {
  server = new Server();
  documents = new Documents(this.server);
  /** The user's own puzzles, the latest first. */
  saved = ref(/** @type {Summary[]} */ ([]));
  opening = reactive({ isBusy: false, error: "" });

  // What has been entered on the first screen.
  pasted = ref("");
  recipe = reactive({ kindAndSize: "lits 10x10", grade: "any" });
  generating = new SingleRequest(this.server);
  savedList = reactive({ showsAll: false, deleting: "", isInUse: false });
  galleryFilter = reactive({ words: "", group: "All" });

  /** The sizes of parts to print, which suit a printer rather than one puzzle. */
  measures = reactive({ unit: "", clearance: "", bed: "", split: false });

  /** @type {WeakMap<Problem, Puzzle<unknown>>} */
  #puzzles = new WeakMap();

  /** The puzzle that is on the screen, if one is. */
  get puzzle() {
    const document = this.documents.open;
    if (!document) return null;
    const problem = document.problems[document.chosen];
    const puzzle = this.#puzzles.get(problem) ?? new Puzzle(this, document, problem);
    this.#puzzles.set(problem, puzzle);
    return puzzle;
  }

  async refreshSaved() {
    this.saved.value = await this.documents.summaries();
  }

  async showAddressed() {
    const id = addressedId();
    const document = id ? await this.documents.load(id) : null;
    // The user may have gone on while it was being read.
    if (id !== addressedId()) return;
    this.documents.show(document);
    if (id && !document) this.opening.error = NOT_HERE;
  }

  /**
   * @param {string | null} id A document's, or none for the start.
   * @param {boolean} [replaces] Whether Back should skip the address that this came from.
   */
  async goTo(id, replaces = false) {
    history[replaces ? "replaceState" : "pushState"](null, "", addressOf(id));
    this.opening.error = "";
    await this.showAddressed();
    scrollTo(0, 0);
    if (!this.puzzle) await this.refreshSaved();
  }

  /**
   * @param {Blob | string} content
   * @param {string} [name]
   */
  open(content, name) {
    const link = pastedLink(content);
    return this.goToRead(link ? readLinked(this, link) : this.documents.fromContent(content, name));
  }

  /**
   * Go to a document once it has been read, or else say why it cannot be.
   * @param {Promise<string>} reading Which gives its id.
   * @param {boolean} [replaces]
   */
  async goToRead(reading, replaces) {
    this.opening.isBusy = true;
    try {
      await this.goTo(await reading, replaces);
    } catch (error) {
      this.opening.error = messageOf(error);
    }
    this.opening.isBusy = false;
  }
}

/** @param {string | null} id A document's, or none for the start. */
export const addressOf = (id) => location.pathname + (id ? `#open=${id}` : "");

export const addressedId = () => new URLSearchParams(location.hash.slice(1)).get("open");
