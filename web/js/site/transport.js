// The static site's stand-in for ../transport.js. The controller is quick and runs here; searches run in workers.
//
// The site is one script and one WebAssembly module. Once those have come, only the opening books need the network.

import init, { Controller } from "#built/inarow.js";
import moduleUrl from "#built/inarow_bg.wasm?url";
import en from "#built/locales/en.json";
import es from "#built/locales/es.json";
import nb from "#built/locales/nb.json";
import { BOOKS } from "./books.js";
import { EngineWorker } from "./engine-worker.js";
import { Jobs } from "./jobs.js";

/** @import { Catalogue } from "../templates.js" */
/** @import { Ask, Connect, LoadCatalogue } from "../transport.js" */

export const isStatic = true;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** A worker that has answered a query is kept for the next. @type {EngineWorker | undefined} */
let idleWorker;

async function compile() {
  // Only with these options does every browser use the download that the page's preload link began.
  const response = await fetch(moduleUrl, { mode: "no-cors", credentials: "include" });
  // Not streamed, as that needs the host to know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

function engineModule() {
  compiled ??= compile();
  return compiled;
}

/** Browsers offer a service worker only to secure pages. Without one the site still works, but not offline. */
async function keepOffline() {
  const { serviceWorker } = navigator;
  await serviceWorker.register("offline.js");
  if (!serviceWorker.controller) {
    await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  }
  // The service worker keeps a book as it passes.
  for (const { url } of BOOKS) await (await fetch(url)).blob();
}

/** @type {Connect} */
export async function connect({ onEvents }) {
  const module = await engineModule();
  await init({ module_or_path: module });
  const controller = new Controller();
  const jobs = new Jobs(module, {
    onUpdate: (update) => deliver(controller.update(update)),
    onFailure: (id, reason) => deliver(controller.fail(id, reason)),
  });
  /** @param {string} events */
  const deliver = (events) => {
    jobs.follow(JSON.parse(controller.job()));
    onEvents(JSON.parse(events));
  };
  // A failure, as when offline, is made good at the next visit.
  keepOffline().catch(() => {});
  return {
    // The answer gets a task of its own, as the server's does. Within a click, the browser would add a layout to it.
    send: (request) => setTimeout(() => deliver(controller.request(JSON.stringify(request)))),
    close: () => jobs.follow(null),
  };
}

/** @type {Ask} */
export async function ask(query, request, signal) {
  const module = await engineModule();
  signal.throwIfAborted();
  const worker = idleWorker ?? new EngineWorker(module);
  idleWorker = undefined;
  signal.onabort = () => worker.terminate();
  try {
    const answer = await worker.answer(query, JSON.stringify(request));
    idleWorker ??= worker;
    return JSON.parse(answer);
  } finally {
    signal.onabort = null;
    if (worker !== idleWorker) worker.terminate();
  }
}

/** @type {LoadCatalogue} */
export async function loadCatalogue(language) {
  const catalogues = /** @type {Record<typeof language, unknown>} */ ({ en, es, nb });
  return /** @type {Catalogue} */ (catalogues[language]);
}
