// A web worker that runs the package on Pyodide. web/in_browser/ has the Python that it calls.

const ENGINE = new URL("../../../engine/", import.meta.url);
const MAILBOX = new URL("../mailbox/", ENGINE);
const PACKAGES = "/packages";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {Record<"read" | "ask" | "warm_up" | "run_batch", (...values: unknown[]) => string>} Calls */

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/**
 * These files are compressed, since a plain file host would send them whole.
 * @param {string} name
 * @param {(bytes: number) => void} [onBytes]
 */
async function download(name, onBytes = () => {}) {
  const response = await fetch(new URL(name, ENGINE));
  if (!response.ok || !response.body) throw new Error(`${name} is missing`);
  const counting = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob();
}

/** @type {(name: string) => Promise<unknown>} */
const importFromEngine = (name) => import(new URL(name, ENGINE).href);

async function load() {
  const { total } = /** @type {{ total: number }} */ (await importFromEngine("sizes.js"));
  let received = 0;
  const count = (/** @type {number} */ bytes) =>
    tell({ type: "loading", fraction: (0.8 * (received += bytes)) / total });
  const [code, library, packages] = ["python.bin", "library.bin", "packages.bin"].map((name) =>
    download(name, count),
  );
  const [loader, runtime] = await Promise.all(["pyodide.js", "runtime.js"].map(importFromEngine));
  // Pyodide has no option for where its own code comes from.
  const usualFetch = fetch;
  const headers = { "content-type": "application/wasm" };
  globalThis.fetch = async (address, options) =>
    String(address).endsWith(".asm.wasm")
      ? new Response(await code, { headers })
      : usualFetch(address, options);
  const starting = /** @type {typeof import("pyodide")} */ (loader).loadPyodide({
    indexURL: ENGINE.href,
    stdLibURL: URL.createObjectURL(await library),
    createPyodideModule: /** @type {{ default: never }} */ (runtime).default,
  });
  const [pyodide] = await Promise.all([starting, code]); // Pyodide would wait for ever on a failure.
  tell({ type: "loading", fraction: 0.9 });
  await unpack(pyodide, packages);
  /** @type {unknown} */
  const calls = pyodide.runPython(`
    import sys
    sys.path.append("${PACKAGES}")
    from snugfit.web.in_browser import answering
    answering`);
  return { pyodide, calls: /** @type {Calls} */ (calls) };
}

/** @type {(pyodide: Pyodide, archive: Promise<Blob>) => Promise<void>} */
async function unpack(pyodide, archive) {
  pyodide.unpackArchive(await (await archive).arrayBuffer(), "zip", { extractDir: PACKAGES });
}

/**
 * What makes parts to print is loaded only when some are asked for.
 * @param {Pyodide} pyodide
 */
async function loadMeshes(pyodide) {
  /** @typedef {{ default: () => Promise<{ setup: () => void }> }} ManifoldModule */
  const manifold = await /** @type {ManifoldModule} */ (
    await importFromEngine("manifold.js")
  ).default();
  manifold.setup();
  pyodide.registerJsModule("manifold_js", manifold);
  await unpack(pyodide, download("meshes.bin"));
}

/**
 * Python cannot wait for a promise, so this waits instead. It gives nothing if the request fails.
 * @param {string | URL} address
 */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.responseText : undefined;
}

/** @param {string} token */
function hostFor(token) {
  let isOpen = false;
  return {
    cores: Math.min(navigator.hardwareConcurrency, 6),
    report: (/** @type {string} */ text) => tell({ type: "progress", text }),
    isCancelled: () => fetchNow(token) === undefined,
    hasMailbox: () => (isOpen ||= fetchNow(new URL("open", MAILBOX)) === "open"),
    /** @type {(ticket: string, batch: { toJs: () => Uint8Array }) => void} */
    delegate: (ticket, batch) => tell({ type: "delegate", ticket, batch: batch.toJs() }),
    collect: (/** @type {string} */ ticket) => fetchNow(new URL(ticket, MAILBOX)),
  };
}

async function serve() {
  const { pyodide, calls } = await load();
  /** @type {Promise<void> | undefined} */
  let meshes;
  /** @param {Order} order */
  const answer = async (order) => {
    if (order.type === "read") return calls.read(order.content, order.name);
    if (order.type === "batch") return calls.run_batch(order.batch);
    if (order.needsMeshes) await (meshes ??= loadMeshes(pyodide));
    return calls.ask(order.request, hostFor(order.token));
  };
  onmessage = (/** @type {MessageEvent<Order>} */ { data }) =>
    answer(data).then((text) => tell({ type: "done", text }), fail);
  calls.warm_up();
  tell({ type: "ready" });
}

/** @param {unknown} error */
function fail(error) {
  tell({ type: "failed", text: String(error).trim().split("\n").at(-1) ?? "" });
}

serve().catch(fail);
