// Putting questions to Python, whether it runs in `snugfit serve` or in this page's web workers.
import { HttpBackend } from "./engine/http.js";
import { WorkerBackend } from "./engine/workers.js";
import { countUsers, whileUsing } from "./tabs.js";

const IS_STATIC_SITE = document.documentElement.dataset.backend === "workers";

/** The server's own words on why it could not read something. */
class Refusal extends Error {}

/**
 * Put an error into words, telling what the server refused from a fault in these scripts.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return `This is a bug: ${error}`;
}

export class Server {
  /** @type {Backend} */
  backend = IS_STATIC_SITE ? new WorkerBackend(kit.gallery) : new HttpBackend();

  /**
   * The problems in a file or a text. It throws if there are none.
   * @param {Blob | string} content
   * @param {string} [name]
   */
  async read(content, name) {
    const { status, body } = await this.backend.read(content, name);
    if (status !== 200) throw new Refusal(/** @type {Result} */ (body).message);
    return /** @type {{ text: string, problems: Partial<Version>[], warnings: string[] }} */ (body);
  }

  /**
   * See a job through. If Python has been restarted meanwhile, it is asked again.
   * @param {Job} job Which is kept up to date.
   * @param {() => Question} request
   * @param {(isWorthKeeping: boolean) => void} [onNews]
   */
  async follow(job, request, onNews = () => {}) {
    const advance = async () => {
      const [isNew, best] = [!job.id, job.best?.puzzle];
      await this.#update(job, request);
      onNews(isNew || Boolean(job.result) || job.best?.puzzle !== best);
    };
    const watch = async () => {
      while (job.id && !job.result) await advance();
    };
    while (!job.result) await (job.id ? whileUsing(job.id, watch) : advance());
    return job.result;
  }

  /**
   * Begin a job, or ask after it, or stop it.
   * @param {Job} job
   * @param {() => Question} request
   */
  async #update(job, request) {
    const { id, isCancelled } = job;
    const cancelled = { status: "stopped", lines: ["Cancelled."], warnings: [] };
    if (id && isCancelled && !IS_STATIC_SITE && (await countUsers(id)) > 1) {
      job.result = cancelled; // Another tab still wants the answer, so the search goes on.
      return;
    }
    const { backend } = this;
    const { status, body } = await (id
      ? backend[isCancelled ? "cancel" : "watch"](id)
      : backend.ask(request()));
    if (status === 404 && job.isCancelled) {
      job.result = cancelled;
    } else if (status === 404) {
      Object.assign(job, { id: undefined, progress: undefined, wasRestarted: true });
    } else if (status !== 200) {
      job.result = { .../** @type {Result} */ (body), lines: [], warnings: [] };
    } else {
      const { id, progress, result } = /** @type {Job} */ (body);
      Object.assign(job, { id, progress, result, best: progress?.best ?? job.best });
    }
  }
}

const { body } = await new HttpBackend().call(IS_STATIC_SITE ? "kit.json" : "api/kit");
export const kit = /** @type {Kit} */ (body);
