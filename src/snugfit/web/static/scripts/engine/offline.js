// The site's service worker. It keeps every file, so that the site works offline.
// The build puts it beside index.html, after the two constants that it needs.
/* global VERSION, FILES */

const scope = /** @type {ServiceScope} */ (/** @type {unknown} */ (globalThis));
const HOME = scope.registration.scope;
const [OWN, MAILBOX] = [`snugfit ${HOME} `, "snugfit mailbox"];

// A new version waits until the old one's tabs have closed, so no tab mixes the files of two.
scope.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(OWN + VERSION).then((cache) => cache.addAll(requests)));
});

// Saved work is in IndexedDB, which this never touches.
scope.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) =>
    name === MAILBOX || (name.startsWith(OWN) && name !== OWN + VERSION);
  const tidy = async () => {
    await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
    await scope.clients.claim();
  };
  event.waitUntil(tidy());
});

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(`${HOME}mailbox/`)) event.respondWith(collect(request));
  else if (request.url.startsWith(HOME)) event.respondWith(kept(request));
});

/** @param {Request} request */
async function kept(request) {
  const [address] = request.url.split(/[?#]/);
  const name = address === HOME ? "index.html" : address;
  return (await caches.match(name, { cacheName: OWN + VERSION })) ?? fetch(request);
}

/**
 * Hand a busy worker what the page has left for it, as crew.js describes.
 * @param {Request} request
 */
async function collect(request) {
  if (request.url.endsWith("/open")) return new Response("open");
  const mailbox = await caches.open(MAILBOX);
  const left = await mailbox.match(request.url);
  if (!left) return new Response(null, { status: 204 });
  const text = await left.text();
  await mailbox.delete(request.url);
  return new Response(text);
}
