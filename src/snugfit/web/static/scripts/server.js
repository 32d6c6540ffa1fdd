// Talking to the server. docs/web-page.md describes its routes.
import { ref } from "vue";
import { countUsers, whileUsing } from "./tabs.js";

/**
 * @typedef {object} Progress
 * @property {number | null} fraction
 * @property {number} found
 * @property {number} seconds
 * @property {number | null} seconds_left
 * @property {Result} [best] The answer so far, of a search that improves on one.
 */

/**
 * A job's answer: the keys of the command's JSON, and these.
 * @typedef {{ status: string, lines: string[], warnings: string[], message?: string,
 *   marked?: number[][], shown?: any[] } & Record<string, any>} Result
 */

/**
 * A question for the server, and as much of its answer as has come.
 * @typedef {object} Job
 * @property {string} [id]
 * @property {Progress} [progress]
 * @property {Result} [best] The last that its progress gave, which outlasts the server.
 * @property {Result} [result]
 * @property {boolean} [isCancelled]
 * @property {boolean} [wasRestarted]
 */

const RETRY_MILLISECONDS = 1000;

export const isOffline = ref(false);

/** What the server tells once: the kinds, their grids and the gallery. */
export const kit = /** @type {Record<string, any>} */ ({});

export async function loadKit() {
  Object.assign(kit, (await call("/api/kit")).body);
}

/**
 * The problems in a file or a text.
 * @param {Blob | string} content
 * @param {string} [name]
 */
export async function read(content, name) {
  const query = name ? `?${new URLSearchParams({ name })}` : "";
  return (await call(`/api/read${query}`, { method: "POST", body: content })).body;
}

/**
 * See a job through. If the server has been restarted meanwhile, it is asked again.
 * @param {Job} job Which is kept up to date.
 * @param {() => object} request
 * @param {(isWorthKeeping: boolean) => void} [onNews]
 * @returns {Promise<Result>}
 */
export async function follow(job, request, onNews = () => {}) {
  const advance = async () => {
    const [isNew, best] = [!job.id, job.best?.puzzle];
    await update(job, request);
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
 * @param {() => object} request
 */
async function update(job, request) {
  const { id, isCancelled } = job;
  const cancelled = { status: "stopped", lines: ["Cancelled."], warnings: [] };
  if (id && isCancelled && (await countUsers(id)) > 1) {
    job.result = cancelled; // Another tab still wants the answer, so the search goes on.
    return;
  }
  const { status, body } = id
    ? await call(`/api/jobs/${id}`, { method: isCancelled ? "DELETE" : "GET" })
    : await call("/api/jobs", { method: "POST", body: JSON.stringify(request()) });
  if (status === 404 && job.isCancelled) {
    job.result = cancelled;
  } else if (status === 404) {
    Object.assign(job, { id: undefined, progress: undefined, wasRestarted: true });
  } else if (status !== 200) {
    job.result = { lines: [], warnings: [], ...body };
  } else {
    const { progress, result } = body;
    Object.assign(job, { id: body.id, progress, result, best: progress?.best ?? job.best });
  }
}

/**
 * It waits for as long as the server is away.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<{ status: number, body: any }>}
 */
async function call(path, options) {
  for (;;) {
    try {
      const response = await fetch(path, options);
      const isJson = response.headers.get("content-type") === "application/json";
      const body = isJson
        ? await response.json()
        : { status: "error", message: await response.text() };
      isOffline.value = false;
      return { status: response.status, body };
    } catch {
      isOffline.value = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
