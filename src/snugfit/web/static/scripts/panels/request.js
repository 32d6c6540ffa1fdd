// Requests whose answers are used once and not saved, such as a file or a new puzzle.
import { shallowReactive, shallowRef } from "vue";
import { button } from "../dom.js";
import { outcome } from "./progress.js";

export class SingleRequest {
  /** Those that are running, and those that have something to say. */
  #jobs = shallowRef(/** @type {Job[]} */ ([]));
  #server;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
  }

  get isRunning() {
    return this.#jobs.value.some((job) => !job.result);
  }

  /**
   * Its result, unless it failed or was cancelled.
   * @param {Question} request
   */
  async run(request) {
    const job = shallowReactive(/** @type {Job} */ ({}));
    this.#jobs.value = [...this.#jobs.value.filter((each) => !each.result), job];
    const result = await this.#server.follow(job, () => request);
    const hasFailed = result.status === "error" || result.lines.length > 0;
    if (job.isCancelled || (!hasFailed && !result.warnings.length)) this.#dismiss(job);
    return hasFailed || job.isCancelled ? undefined : result;
  }

  /** @param {Job} job */
  cancel(job) {
    job.isCancelled = true;
  }

  /** @param {string} doing */
  view(doing) {
    const shown = this.#jobs.value.length ? this.#jobs.value : [undefined];
    return shown.map((job) =>
      outcome(
        this,
        job,
        doing,
        button("Dismiss", () => this.#dismiss(job)),
      ),
    );
  }

  /** @param {Job | undefined} job */
  #dismiss(job) {
    this.#jobs.value = this.#jobs.value.filter((each) => each !== job);
  }
}
