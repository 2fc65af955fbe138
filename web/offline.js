// The static site's service worker. It keeps one whole version of the site, so that it works offline.

// The site's build fills these in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Copies of the site under other paths share this origin's caches.
const PREFIX = `inarow ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

// A new version waits until the old one's tabs are closed, so that no page mixes the two.
async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request.url.replace(/\/index\.html(\?.*)?$/, "/"), { ignoreSearch: true });
  if (kept) return kept;
  const response = await fetch(request);
  // The opening book is kept from when it is first wanted.
  if (response.ok && request.url.endsWith("/engine/book.bin")) await cache.put(request, response.clone());
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
