// Runs the static site's searches, off the main thread. A computer's move mostly needs only the first module.

import * as first from "../engine/inarow.js";

/** @import * as Extras from "../engine/extras.js" */

const BOOK_WAIT_MS = 4000;

/** @type {first.Searcher | undefined} */
let mover;
/** @type {Extras.Searcher | undefined} */
let searcher;
/** @type {Map<unknown, Promise<void>>} */
const books = new Map();

/** @param {string} name */
const download = async (name) => (await fetch(`../engine/${name}`)).arrayBuffer();

/** @type {typeof Extras | undefined} */
let extras;

async function loadExtras() {
  if (extras) return extras;
  const [module, bytes] = await Promise.all([import("../engine/extras.js"), download("extras_bg.wasm")]);
  await module.default({ module_or_path: bytes });
  extras = module;
  return module;
}

/**
 * Without the book a search is slower, but still right.
 * So a slow download is not waited for, and a failed one is tried again.
 * @param {(bytes: Uint8Array) => void} load
 */
function waitForBook(load) {
  const book =
    books.get(load) ??
    download("book.bin")
      .then((bytes) => load(new Uint8Array(bytes)))
      .catch(() => void books.delete(load));
  books.set(load, book);
  return Promise.race([book, new Promise((resolve) => setTimeout(resolve, BOOK_WAIT_MS))]);
}

/**
 * @param {WebAssembly.Module} module
 * @param {{ wantsBook: boolean, wantsExtras: boolean }} job
 */
async function run(module, job) {
  if (!job.wantsExtras) {
    await first.default({ module_or_path: module });
    if (job.wantsBook) await waitForBook(first.loadBook);
    mover ??= new first.Searcher();
    return mover.run(JSON.stringify(job));
  }
  const { Searcher, loadBook } = await loadExtras();
  if (job.wantsBook) await waitForBook(loadBook);
  searcher ??= new Searcher();
  return searcher.run(JSON.stringify(job), (update) => postMessage({ update, done: false }));
}

addEventListener("message", async ({ data: { module, job, errand, body } }) => {
  try {
    if (job) postMessage({ update: await run(module, job), done: true });
    else postMessage({ answer: (await loadExtras())[errand === "tree" ? "tree" : "practice"](body) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
