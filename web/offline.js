// The static site's service worker. It keeps one whole version of the site, so that it works offline.
//
// Each version's files are in a folder of their own, so no page can mix two. The page itself is asked of the network
// first, which is how a new version, or another site at the same address, is noticed.

// The site's build fills these in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];
/** What a first game does without, which is fetched once the page is up. @type {string[]} */
const LATER = [];

const LONGEST_WAIT_MS = 3000;
const OUR_MARK = '<meta name="engine" content="wasm">';

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Copies of the site under other paths share this origin's caches.
const PREFIX = `inarow ${scope} `;
const CACHE = PREFIX + VERSION;

/** The oldest first. */
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** The version before this one stays, for tabs that are still open on it. */
async function activate() {
  const stale = (await ourCaches()).filter((name) => name !== CACHE).slice(0, -1);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function keepTheRest() {
  const cache = await caches.open(CACHE);
  for (const file of LATER) if (!(await cache.match(file))) await cache.add(file);
}

async function stepAside() {
  await worker.registration.unregister();
  await Promise.all((await ourCaches()).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function freshPage(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.status >= 500) return (await caches.match(scope, { cacheName: CACHE })) ?? response;
  if (!(await response.clone().text()).includes(OUR_MARK)) await stepAside();
  return response;
}

/** @param {Request} request */
async function page(request) {
  const kept = await caches.match(scope, { cacheName: CACHE });
  if (!kept) return fetch(request);
  /** @type {Promise<Response>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS, kept));
  return Promise.race([freshPage(request).catch(() => kept), timeout]);
}

/** @param {Request} request */
async function file(request) {
  for (const cacheName of (await ourCaches()).reverse()) {
    const kept = await caches.match(request, { cacheName });
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A failure, as when offline, is made good at the next visit.
worker.addEventListener("message", (event) => event.waitUntil(keepTheRest().catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const isPage = /^(index\.html)?([?#]|$)/.test(url.slice(scope.length));
  if (mode !== "navigate") event.respondWith(file(event.request));
  else if (isPage) event.respondWith(page(event.request));
});
