// Talking to the server. docs/reference/web-page.md describes its routes.
import { ref } from "vue";
import { countUsers, whileUsing } from "./tabs.js";

const RETRY_MILLISECONDS = 1000;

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
  isOffline = ref(false);

  /**
   * The problems in a file or a text. It throws if there are none.
   * @param {Blob | string} content
   * @param {string} [name]
   */
  async read(content, name) {
    const query = name ? `?${new URLSearchParams({ name })}` : "";
    const { status, body } = await this.call(`/api/read${query}`, "POST", content);
    if (status !== 200) throw new Refusal(/** @type {Result} */ (body).message);
    return /** @type {{ text: string, problems: Partial<Version>[], warnings: string[] }} */ (body);
  }

  /**
   * See a job through. If the server has been restarted meanwhile, it is asked again.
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
    if (id && isCancelled && (await countUsers(id)) > 1) {
      job.result = cancelled; // Another tab still wants the answer, so the search goes on.
      return;
    }
    const { status, body } = id
      ? await this.call(`/api/jobs/${id}`, isCancelled ? "DELETE" : "GET")
      : await this.call("/api/jobs", "POST", JSON.stringify(request()));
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

  /**
   * It waits for as long as the server is away.
   * @param {string} path
   * @param {BodyInit} [content]
   * @returns {Promise<{ status: number, body: unknown }>}
   */
  async call(path, method = "GET", content) {
    for (;;) {
      try {
        const response = await fetch(path, { method, body: content });
        const isJson = response.headers.get("content-type") === "application/json";
        /** @type {unknown} */
        const body = isJson
          ? await response.json()
          : { status: "error", message: await response.text() };
        this.isOffline.value = false;
        return { status: response.status, body };
      } catch {
        this.isOffline.value = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }
}

export const kit = /** @type {Kit} */ ((await new Server().call("/api/kit")).body);
