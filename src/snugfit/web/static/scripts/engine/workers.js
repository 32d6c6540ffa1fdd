// The static site's back end. It answers as the server would, from Python in web workers.
import { newId } from "../ids.js";
import { FOR_PARTS } from "../panels/measures.js";
import { Crew } from "./crew.js";
import { pngOf } from "./png.js";

const WAIT_MILLISECONDS = 400; // for a job to end, so that a quick one needs no second look
const GRACE_MILLISECONDS = 4000; // for a cancelled job to end by itself, with its best so far
const FIRST_ANSWER_MILLISECONDS = 2000;
const CANCELLED = { status: "stopped", lines: ["Cancelled."], warnings: [] };

/** @typedef {{ reply: Reply, ended: Promise<unknown>, cancel: () => void }} LocalJob */

/** @implements {Backend} */
export class WorkerBackend {
  #crew = new Crew(() => setTimeout(keepForOffline, FIRST_ANSWER_MILLISECONDS));
  delay = this.#crew.delay;
  /** @type {Map<string, LocalJob>} */
  #jobs = new Map();
  /** @type {Map<string, Result>} By the puzzle's text. */
  #descriptions = new Map();
  #gallery;

  /** @param {GalleryEntry[]} gallery */
  constructor(gallery) {
    this.#gallery = gallery;
  }

  /** @type {Backend["read"]} */
  async read(content, name = "") {
    const prepared = await this.#prepared(content);
    if (prepared) return { status: 200, body: prepared.opened };
    const bytes = await new Blob([content]).arrayBuffer();
    return new Promise((resolve) => {
      const onDone = (/** @type {string} */ text) => resolve(replyIn(text));
      const onFailed = (/** @type {string} */ message) => resolve(failure(message));
      this.#crew.assign({ order: { type: "read", content: bytes, name }, onDone, onFailed });
    });
  }

  /** @param {Question} request */
  async ask(request) {
    const { text = "" } = /** @type {{ text?: string }} */ (request.puzzle ?? {});
    const result = request.question === "describe" && this.#descriptions.get(text);
    if (result) return { status: 200, body: { result } };
    const id = newId();
    this.#jobs.set(id, this.#begin(id, request));
    return this.watch(id);
  }

  /** @param {string} id */
  async watch(id) {
    const job = this.#jobs.get(id);
    if (!job) return { status: 404, body: {} };
    const moment = new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS, false));
    if (await Promise.race([job.ended.then(() => true), moment])) this.#jobs.delete(id);
    return job.reply;
  }

  /** @param {string} id */
  cancel(id) {
    this.#jobs.get(id)?.cancel();
    return this.watch(id);
  }

  /**
   * A built-in puzzle can be played before Python has loaded.
   * @param {Blob | string} content
   */
  async #prepared(content) {
    const entry = this.#gallery.find((each) => each.name === content && each.asks !== "date");
    const response = entry && (await fetch(`gallery/${entry.name}.json`).catch(() => undefined));
    if (!response?.ok) return undefined;
    /** @type {unknown} */
    const values = await response.json();
    const prepared = /** @type {Prepared} */ (values);
    this.#descriptions.set(prepared.opened.text, prepared.described);
    return prepared;
  }

  /** @type {(id: string, request: Question) => LocalJob} */
  #begin(id, request) {
    const token = URL.createObjectURL(new Blob());
    const wantsPng = request.format === "png"; // which the browser makes, from SVG
    const text = JSON.stringify(wantsPng ? { ...request, format: "svg" } : request);
    const needsMeshes = [...FOR_PARTS, "glb"].includes(String(request.format));
    /** @type {(reply: Reply) => void} */
    let end = () => {};
    const ended = new Promise((resolve) => (end = resolve)).then((/** @type {Reply} */ reply) => {
      job.reply = reply;
      URL.revokeObjectURL(token);
    });
    /** @type {import("./crew.js").Assignment} */
    const assignment = {
      order: { type: "ask", request: text, token, needsMeshes },
      onProgress: (state) =>
        (job.reply = { status: 200, body: { .../** @type {Job} */ (parsed(state)), id } }),
      onDone: async (answer) => end(wantsPng ? await asPng(replyIn(answer)) : replyIn(answer)),
      onFailed: (message) => end(failure(message)),
    };
    const giveUp = () => {
      this.#crew.abandon(assignment);
      end({ status: 200, body: { id, result: CANCELLED } });
    };
    const cancel = () => {
      URL.revokeObjectURL(token);
      job.cancel = () => {};
      setTimeout(giveUp, this.#crew.isWaiting(assignment) ? 0 : GRACE_MILLISECONDS);
    };
    /** @type {LocalJob} */
    const job = {
      reply: { status: 200, body: { id, progress: { isWaiting: true } } },
      ended,
      cancel,
    };
    this.#crew.assign(assignment);
    return job;
  }
}

/** This fetches the rest of the site, so it comes after the solver and its first answer. */
function keepForOffline() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** @type {(text: string) => unknown} */
const parsed = (text) => JSON.parse(text);

/** @param {string} text */
const replyIn = (text) => /** @type {Reply} */ (parsed(text));

/** @param {string} message */
const failure = (message) => ({ status: 500, body: { status: "error", message } });

/** @param {Reply} reply */
async function asPng(reply) {
  const { result } = /** @type {Job} */ (reply.body);
  try {
    if (result?.base64) result.base64 = await pngOf(result.base64);
    return reply;
  } catch {
    return failure("this browser could not make a PNG of the picture; take the SVG");
  }
}
