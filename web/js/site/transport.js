// The static site's stand-in for ../transport.js. The controller, the searches and the desk each have a worker.
//
// The board needs one script and the controller's module. The engine's module follows while the person makes a first
// move, and is asked for again whenever it is missed. After that only the opening books need the network.

import { wrap } from "comlink";
import controllerUrl from "#built/controller_bg.wasm?url";
import engineUrl from "#built/inarow_bg.wasm?url";
import en from "#built/locales/en.json";
import es from "#built/locales/es.json";
import nb from "#built/locales/nb.json";
import { t } from "../words.js";
import { BOOKS } from "./books.js";
import ControllerWorker from "./controller-worker.js?worker&inline";
import { EngineWorker } from "./engine-worker.js";
import { Jobs } from "./jobs.js";

/** @import { Remote } from "comlink" */
/** @import { Event } from "../messages.js" */
/** @import { Catalogue } from "../templates.js" */
/** @import { Ask, Connect, DeskLine, LoadCatalogue } from "../transport.js" */
/** @import { ControllerCalls } from "./controller-worker.js" */

export const isStatic = true;

class EngineMissing extends Error {}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** A worker that has answered a query is kept for the next. @type {EngineWorker | undefined} */
let idleWorker;

/** @param {string} url */
async function compile(url) {
  // Only with these options does every browser use the download that the page's preload link began.
  const response = await fetch(url, { mode: "no-cors", credentials: "include" });
  // Not streamed, as that needs the host to know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

function engineModule() {
  compiled ??= compile(engineUrl).catch((error) => {
    compiled = undefined;
    throw new EngineMissing("the engine has not come", { cause: error });
  });
  return compiled;
}

/** Browsers offer a service worker only to secure pages. Without one the site still works, but not offline. */
async function keepOffline() {
  // It would otherwise fetch the engine a second time, alongside the first.
  await engineModule();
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
  const worker = new ControllerWorker();
  /** @type {Remote<ControllerCalls>} */
  const controller = wrap(worker);
  const failed = new Promise((_, reject) => worker.addEventListener("error", reject));
  await Promise.race([failed, compile(controllerUrl).then((module) => controller.start(module))]);
  const jobs = new Jobs(engineModule, {
    onUpdate: (update) => deliver(controller.update(update)),
    onFailure: (id, error) => deliver(controller.fail(id, String(error)), error instanceof EngineMissing),
  });
  /** @param {Promise<{ events: string, job: string }>} answer */
  const deliver = async (answer, isEngineMissing = false) => {
    const { events, job } = await answer;
    jobs.follow(JSON.parse(job));
    /** @param {Event} event */
    const inPlainWords = (event) => (event.type === "fault" ? { ...event, text: t("fault.engine") } : event);
    onEvents(isEngineMissing ? JSON.parse(events).map(inPlainWords) : JSON.parse(events));
  };
  // A failure, as when offline, is made good at the next visit.
  keepOffline().catch(() => {});
  return {
    send: (request) => deliver(controller.request(JSON.stringify(request))),
    close: () => jobs.follow(null),
  };
}

/** @returns {Promise<string | undefined>} the host that the site was built for */
export async function hostAddress() {
  return document.querySelector("meta[name=host]")?.getAttribute("content") ?? undefined;
}

export const hasDesk = async () => true;

/** @returns {Promise<DeskLine>} */
export async function openDesk() {
  const worker = new EngineWorker(await engineModule());
  return { ask: (message, wantsBook) => worker.askDesk(message, wantsBook), close: () => worker.terminate() };
}

/**
 * Only the books can say in time why an early move in the drill is wrong.
 * @param {Parameters<Ask>[1]} request
 */
function wantsBook(request) {
  const task = "task" in request ? request.task : undefined;
  return task?.type === "study" && task.subject.type === "drill" && task.cell !== null;
}

/** @type {Ask} */
export async function ask(query, request, signal) {
  const module = await engineModule();
  signal.throwIfAborted();
  const worker = idleWorker ?? new EngineWorker(module);
  idleWorker = undefined;
  signal.onabort = () => worker.terminate();
  try {
    const answer = await worker.answer(query, JSON.stringify(request), wantsBook(request));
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
