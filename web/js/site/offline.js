// The static site's service worker. It keeps one whole version of the site, so that it works offline.
//
// The page names its script, styles and engine by their contents, so no page can mix two versions. The page itself is
// asked of the network first, which is how a new version, or another site at the same address, is noticed.

import { cacheNames, clientsClaim, setCacheNameDetails } from "workbox-core";
import { ExpirationPlugin } from "workbox-expiration";
import { matchPrecache, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

/**
 * This version, from scripts/bundle-site.js. Its page is held here, since a host may have a newer one by now.
 * @type {{ page: string, folder: string, files: { url: string, revision: string | null }[] }}
 */
const VERSION = import.meta.env.SITE_VERSION;

const LONGEST_WAIT_MS = 3000;
const OUR_MARK = '<meta name="engine" content="wasm">';
/** With these and its own failures, a host turns a visitor away for the moment. */
const PASSING_REFUSALS = [403, 408, 429];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Copies of the site under other paths share this origin's caches.
const CACHE_PREFIX = `inarow ${scope} `;
setCacheNameDetails({ prefix: CACHE_PREFIX, suffix: "" });

/** The books and a newer version's files, which are kept as they pass. There is room for two of each. */
const laterFiles = new CacheFirst({
  cacheName: `${CACHE_PREFIX}later`,
  plugins: [new ExpirationPlugin({ maxEntries: 14 })],
});

const keptPage = () => new Response(VERSION.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });

/** @param {string[]} spared */
async function deleteOurCaches(spared) {
  const ours = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(ours.filter((name) => !spared.includes(name)).map((name) => caches.delete(name)));
}

/**
 * Fails unless every file that a page names has come whole.
 * @param {string} page
 * @param {ExtendableEvent} event
 */
async function keepFilesOf(page, event) {
  const names = page.match(new RegExp(`${VERSION.folder}/[^"]+`, "g")) ?? [];
  const keep = async (/** @type {string} */ name) => {
    if (await matchPrecache(name)) return;
    const [response, stored] = laterFiles.handleAll({ request: name, event });
    const { ok } = await response;
    await stored;
    if (!ok) throw new Error(`${name} is missing`);
  };
  await Promise.all(names.map(keep));
}

/**
 * What the host has at our address. It fails where the kept page is the better answer.
 * @param {Request} request
 * @param {ExtendableEvent} event
 */
async function freshPage(request, event) {
  const response = await fetch(request, { cache: "no-cache" });
  const { ok, status } = response;
  if (status >= 500 || PASSING_REFUSALS.includes(status)) throw new Error(`the host answered ${status}`);
  // A redirect, or a request to log in, is for the browser. Neither is another site's page.
  if (!ok) return response;
  const page = await response.clone().text();
  if (page.includes(OUR_MARK)) {
    await keepFilesOf(page, event);
  } else {
    await worker.registration.unregister();
    await deleteOurCaches([]);
  }
  return response;
}

/** @param {{ request: Request, event: ExtendableEvent }} navigation */
function page({ request, event }) {
  const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
  return Promise.race([freshPage(request, event).catch(keptPage), tooLate.then(keptPage)]);
}

/** @param {{ request: Request, url: URL }} context */
const isPage = ({ request, url }) =>
  request.mode === "navigate" && [scope, `${scope}index.html`].includes(url.origin + url.pathname);

registerRoute(isPage, page);
precacheAndRoute(VERSION.files);
registerRoute(({ url }) => url.href.startsWith(`${scope}${VERSION.folder}/`), laterFiles);

// An open tab has all of its own version in memory, so a new version need not wait for it to close.
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteOurCaches([cacheNames.precache, laterFiles.cacheName]));
});
clientsClaim();
