// Serves one whole build from a cache, so that the page works offline and never mixes two versions.

/** @typedef {{ version: string, files: string[] }} Build Set on `self` by web/build/service-worker-plugin.ts. */

const worker = /** @type {ServiceWorkerGlobalScope & { build: Build }} */ (/** @type {unknown} */ (self));
const { build } = worker;
const { scope } = worker.registration;
// Several copies of the page can share an origin, and so its caches.
const cachePrefix = `dixel ${scope} `;
const cacheName = cachePrefix + build.version;

async function fillCache() {
  const cache = await caches.open(cacheName);
  // Only the page itself has no hash in its name, and so can be stale in the HTTP cache.
  const requests = build.files.map(
    (file) => new Request(file, file === "index.html" ? { cache: "reload" } : {}),
  );
  await cache.addAll(requests);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} file
 */
async function respond(request, file) {
  const cached = await caches.match(file, { cacheName, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a navigation refuses a redirected response.
  return cached?.redirected ? new Response(cached.body, cached) : (cached ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.data === "update" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.replace(/[?#].*/, "").slice(scope.length) || "index.html";
  if (request.url.startsWith(scope) && build.files.includes(file)) event.respondWith(respond(request, file));
});
