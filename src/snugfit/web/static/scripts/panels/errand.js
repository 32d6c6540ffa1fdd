// A job whose answer is used once and not kept, such as a file or a new puzzle.
import { shallowReactive, shallowRef } from "vue";
import { button } from "../dom.js";
import { follow } from "../server.js";
import { outcome } from "./progress.js";

export class Errand {
  job = shallowRef(/** @type {import("../server.js").Job | undefined} */ (undefined));

  get isRunning() {
    return Boolean(this.job.value && !this.job.value.result);
  }

  /**
   * Its result, unless it failed or was cancelled.
   * @param {object} request
   */
  async run(request) {
    if (this.job.value) this.job.value.isCancelled = true;
    const job = shallowReactive(/** @type {import("../server.js").Job} */ ({}));
    this.job.value = job;
    const result = await follow(job, () => request);
    const hasFailed = result.status === "error" || result.lines.length > 0;
    if (this.job.value === job && (job.isCancelled || (!hasFailed && !result.warnings.length))) {
      this.job.value = undefined;
    }
    return hasFailed || job.isCancelled ? undefined : result;
  }

  /** @param {string} doing */
  view(doing) {
    const dismiss = () => (this.job.value = undefined);
    return outcome(this.job.value, doing, button("Dismiss", dismiss));
  }
}
