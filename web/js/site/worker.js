// Runs the static site's searches, off the main thread. The page's end is engine-worker.js.

import { expose } from "comlink";
import init, { Desk, JobRunner, loadBook, practice, tree } from "#built/inarow.js";

/** @type {JobRunner | undefined} */
let runner;
/** @type {Desk | undefined} */
let desk;

const engine = {
  tree,
  practice,

  /** @param {WebAssembly.Module} module */
  async start(module) {
    await init({ module_or_path: module });
  },

  /** @param {Blob} book */
  async loadBook(book) {
    loadBook(new Uint8Array(await book.arrayBuffer()));
  },

  /** @param {Blob} message */
  async askDesk(message) {
    desk ??= new Desk();
    return desk.answer(new Uint8Array(await message.arrayBuffer()));
  },

  /** @param {string} job */
  run(job) {
    runner ??= new JobRunner();
    // Not a callback of Comlink's: that has a channel of its own, where progress could arrive after the result.
    return runner.run(job, (progress) => postMessage({ progress }));
  },
};

/** @typedef {typeof engine} Engine */

expose(engine);
