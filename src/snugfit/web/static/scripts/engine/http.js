// Reaching `snugfit serve`. docs/reference/web-page.md describes its routes.
import { ref } from "vue";

const RETRY_MILLISECONDS = 1000;
const AWAY =
  "The server is not answering. Your work is safe here; start it again with snugfit serve.";

/** @implements {Backend} */
export class HttpBackend {
  delay = ref(/** @type {Delay | undefined} */ (undefined));

  /** @type {Backend["read"]} */
  read(content, name) {
    return this.call(`api/read${name ? `?${new URLSearchParams({ name })}` : ""}`, "POST", content);
  }

  /** @param {Question} request */
  ask(request) {
    return this.call("api/jobs", "POST", JSON.stringify(request));
  }

  /** @param {string} id */
  watch(id) {
    return this.call(`api/jobs/${id}`);
  }

  /** @param {string} id */
  cancel(id) {
    return this.call(`api/jobs/${id}`, "DELETE");
  }

  /**
   * It waits for as long as the server is away.
   * @param {string} path
   * @param {BodyInit} [content]
   * @returns {Promise<Reply>}
   */
  async call(path, method = "GET", content) {
    for (;;) {
      try {
        const response = await fetch(path, { method, body: content });
        const isJson = response.headers.get("content-type")?.startsWith("application/json");
        /** @type {unknown} */
        const body = isJson
          ? await response.json()
          : { status: "error", message: await response.text() };
        this.delay.value = undefined;
        return { status: response.status, body };
      } catch {
        this.delay.value = { words: AWAY };
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }
}
