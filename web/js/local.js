// The static site's transport. The controller is quick and runs here; searches run in a worker.

import init, { Controller } from "../engine/inarow.js";
import { loadExtras } from "./services.js";

/** @import { Request } from "./messages.js" */
/** @import { Connect } from "./transport.js" */
/** @typedef {{ id: number, paceMs: number, wantsBook: boolean }} Job */

/** A browser lets an ended worker run on for a moment, so quick steps through a game must not each start one. */
const RESTART_DELAY_MS = 200;

/** Runs one job at a time. A busy worker cannot hear "stop", so cancelling replaces it. */
class Searches {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | null} */
  #job = null;
  #busy = false;
  #notBefore = 0;
  #timer = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {(update: string) => void} onUpdate
   * @param {(id: number, reason: string) => void} onFailure
   */
  constructor(module, onUpdate, onFailure) {
    this.module = module;
    this.onUpdate = onUpdate;
    this.onFailure = onFailure;
  }

  /** @param {Job | null} job */
  follow(job) {
    if (job?.id === this.#job?.id) return;
    clearTimeout(this.#timer);
    if (this.#busy) this.#discardWorker();
    this.#job = job;
    if (job) this.#timer = setTimeout(() => this.#run(job), this.#notBefore - performance.now());
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
    this.#notBefore = performance.now() + RESTART_DELAY_MS;
  }

  /** @param {Job} job */
  #run(job) {
    const due = performance.now() + job.paceMs;
    const worker = this.#worker ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    /** @param {string} reason */
    const fail = (reason) => {
      this.#discardWorker();
      this.onFailure(job.id, reason);
    };
    worker.onerror = (event) => fail(event.message || "the worker did not start");
    worker.onmessage = ({ data: { update, done, failure } }) => {
      if (worker !== this.#worker) return;
      if (failure) return fail(failure);
      if (!done) return this.onUpdate(update);
      this.#busy = false;
      this.#timer = setTimeout(() => this.onUpdate(update), due - performance.now());
    };
    this.#worker = worker;
    this.#busy = true;
    worker.postMessage({ module: this.module, job });
  }
}

/** Browsers offer a service worker only to secure pages. Without one the site still works, but not offline. */
async function keepOffline() {
  const { serviceWorker } = navigator;
  const askForTheRest = () => serviceWorker.controller?.postMessage("keep the rest");
  serviceWorker.addEventListener("controllerchange", askForTheRest);
  await serviceWorker.register("offline.js");
  askForTheRest();
}

/** @type {Connect} */
export async function connect({ onEvents, onLost }) {
  // Not streamed, as that needs the host to know the media type.
  const bytes = await (await fetch(new URL("../engine/inarow_bg.wasm", import.meta.url))).arrayBuffer();
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  const controller = new Controller();
  const searches = new Searches(
    module,
    (update) => deliver(controller.update(update)),
    (id, reason) => deliver(controller.fail(id, reason)),
  );
  /** @param {string} batch */
  const deliver = (batch) => {
    const events = JSON.parse(batch);
    searches.follow(JSON.parse(controller.job()));
    onEvents(events);
  };
  keepOffline().catch(() => {});
  /** @param {Request} request */
  const answer = async (request) => {
    if (["open", "save", "export"].includes(request.type)) await loadExtras();
    // The answer gets a task of its own, as the server's does. Within a click, the browser would add a layout to it.
    setTimeout(() => deliver(controller.request(JSON.stringify(request))));
  };
  let queue = Promise.resolve();
  return {
    send(request) {
      queue = queue.then(() => answer(request)).catch(() => onLost(false));
    },
    close: () => searches.follow(null),
  };
}
