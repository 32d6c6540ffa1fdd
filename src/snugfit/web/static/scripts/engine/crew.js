// The web workers that run Python. Each does one thing at a time, so more start when they are needed.
import { ref } from "vue";

// One more than the cores, so that a hint need not wait for a long count. Each takes 100 MB or more.
const MOST_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency, 2), 6) + 1;
const PATIENCE_MILLISECONDS = 500; // of an order that waits, before another worker is started
const DRAWING_MILLISECONDS = 200; // for the page to appear, before the first worker competes with it
const LOADING = "Loading the solver";

/**
 * @typedef {object} Assignment
 * @property {Order} order
 * @property {(text: string) => void} onDone
 * @property {(text: string) => void} onFailed
 * @property {(text: string) => void} [onProgress]
 * @typedef {{ worker: Worker, isReady: boolean, assignment?: Assignment }} Member
 */

export class Crew {
  delay = ref(/** @type {Delay | undefined} */ ({ words: LOADING, fraction: 0 }));
  /** @type {Set<Member>} */
  #members = new Set();
  /** @type {Assignment[]} */
  #waiting = [];
  #onReady;

  /** @param {() => unknown} onReady Called when a worker has loaded. */
  constructor(onReady) {
    this.#onReady = onReady;
    setTimeout(() => this.#members.size || this.#startOne(), DRAWING_MILLISECONDS);
  }

  /** @param {Assignment} assignment */
  assign(assignment) {
    this.#waiting.push(assignment);
    this.#shareOut();
    const wait = this.#members.size ? PATIENCE_MILLISECONDS : 0;
    setTimeout(() => this.#waiting.includes(assignment) && this.#startOne(), wait);
  }

  /** @param {Assignment} assignment */
  isWaiting(assignment) {
    return this.#waiting.includes(assignment);
  }

  /**
   * Drop an assignment, and with it any worker that has begun on it.
   * @param {Assignment} assignment
   */
  abandon(assignment) {
    this.#waiting = this.#waiting.filter((each) => each !== assignment);
    const member = [...this.#members].find((each) => each.assignment === assignment);
    if (member) this.#replace(member);
  }

  /** One loads at a time, so that it has the files and a core to itself. */
  #startOne() {
    const members = [...this.#members];
    if (members.length >= MOST_WORKERS || members.some((each) => !each.isReady)) return;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const member = { worker, isReady: false };
    this.#members.add(member);
    worker.onmessage = (/** @type {MessageEvent<WorkerNews>} */ { data }) =>
      this.#hear(member, data);
    worker.onerror = (event) => this.#hear(member, { type: "failed", text: event.message });
  }

  /** @param {Member} member */
  #replace(member) {
    member.worker.terminate();
    this.#members.delete(member);
    if (!this.#members.size || this.#waiting.length) this.#startOne();
  }

  /** @type {(member: Member, news: WorkerNews) => void} */
  #hear(member, news) {
    const { assignment } = member;
    if (news.type === "loading") {
      if (this.#members.size === 1) this.delay.value = { words: LOADING, fraction: news.fraction };
    } else if (news.type === "progress") {
      assignment?.onProgress?.(news.text);
    } else if (news.type === "delegate") {
      this.#delegate(news.ticket, news.batch);
    } else if (news.type === "failed") {
      this.#fail(member, news.text);
    } else {
      if (news.type === "done") assignment?.onDone(news.text);
      else this.#onReady();
      Object.assign(member, { isReady: true, assignment: undefined });
      this.delay.value = undefined;
      this.#shareOut();
      if (news.type === "ready" && this.#waiting.length) this.#startOne();
    }
  }

  /** @type {(member: Member, cause: string) => void} */
  #fail(member, cause) {
    if (member.isReady) {
      member.assignment?.onFailed(`the solver stopped, perhaps for lack of memory (${cause})`);
      this.#replace(member);
      return;
    }
    member.worker.terminate();
    this.#members.delete(member);
    if (this.#members.size) return;
    const words = `The solver could not be loaded (${cause}). Your work is safe here; reload to try again.`;
    this.delay.value = { words };
  }

  #shareOut() {
    for (const member of this.#idle()) {
      member.assignment = this.#waiting.shift();
      if (member.assignment) member.worker.postMessage(member.assignment.order);
    }
  }

  #idle() {
    return [...this.#members].filter((each) => each.isReady && !each.assignment);
  }

  /**
   * Have a batch of another worker's search run. That worker is too busy to hear messages, so the
   * outcome is left where the service worker will give it out. It is empty if no one could run it.
   * @type {(ticket: string, batch: Uint8Array) => void}
   */
  #delegate(ticket, batch) {
    const post = async (/** @type {string} */ outcome) => {
      const mailbox = await caches.open("snugfit mailbox");
      await mailbox.put(`mailbox/${ticket}`, new Response(outcome));
    };
    if (this.#idle().length) {
      this.assign({ order: { type: "batch", batch }, onDone: post, onFailed: () => post("") });
    } else {
      this.#startOne();
      void post("");
    }
  }
}
