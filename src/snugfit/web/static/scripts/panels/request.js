// A request whose answer is used once and not saved, such as a file or a new puzzle.
import { shallowReactive, shallowRef } from "vue";
import { button } from "../dom.js";
import { outcome } from "./progress.js";

export class SingleRequest {
  #job = shallowRef(/** @type {Job | undefined} */ (undefined));
  #server;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
  }

  get isRunning() {
    return Boolean(this.#job.value && !this.#job.value.result);
  }

  /**
   * Its result, unless it failed or was cancelled.
   * @param {Question} request
   */
  async run(request) {
    if (this.#job.value) this.cancel(this.#job.value);
    const job = (this.#job.value = shallowReactive(/** @type {Job} */ ({})));
    const result = await this.#server.follow(job, () => request);
    const hasFailed = result.status === "error" || result.lines.length > 0;
    if (this.#job.value === job && (job.isCancelled || (!hasFailed && !result.warnings.length))) {
      this.#job.value = undefined;
    }
    return hasFailed || job.isCancelled ? undefined : result;
  }

  /** @param {Job} job */
  cancel(job) {
    job.isCancelled = true;
  }

  /** @param {string} doing */
  view(doing) {
    const dismiss = () => (this.#job.value = undefined);
    return outcome(this, this.#job.value, doing, button("Dismiss", dismiss));
  }
}
