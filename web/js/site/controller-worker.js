// Runs the static site's controller off the main thread, since a large record takes it far longer than a frame.

import { expose } from "comlink";
import init, { Controller } from "#built/controller.js";

/** @type {Controller} */
let controller;

/** @param {string} events */
const withJob = (events) => ({ events, job: controller.job() });

const calls = {
  /** @param {WebAssembly.Module} module */
  async start(module) {
    await init({ module_or_path: module });
    controller = new Controller();
  },

  /** @param {string} request */
  request: (request) => withJob(controller.request(request)),

  /** @param {string} update */
  update: (update) => withJob(controller.update(update)),

  /**
   * @param {number} id
   * @param {string} reason
   */
  fail: (id, reason) => withJob(controller.fail(id, reason)),
};

/** @typedef {typeof calls} ControllerCalls */

expose(calls);
