// Runs the static site's searches, off the main thread. A computer's move mostly needs only the first module.

import * as first from "../engine/inarow.js";

/** @import * as Extras from "../engine/extras.js" */

/** Each with the milliseconds that a search waits for it. The deep one gets only enough to come from a cache. */
const BOOKS = new Map([
  ["book.bin", 4000],
  ["deep-book.bin", 200],
]);

/** @type {first.Searcher | undefined} */
let mover;
/** @type {Extras.Searcher | undefined} */
let searcher;
/** @type {Map<unknown, Map<string, Promise<void>>>} */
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
 * Without a book a search is slower, but still right. So a slow download is not waited for, and a failed one is tried again.
 * @param {(bytes: Uint8Array) => void} load
 */
async function waitForBooks(load) {
  const loading = books.get(load) ?? new Map();
  books.set(load, loading);
  for (const [name, waitMs] of BOOKS) {
    if (!loading.has(name)) {
      const loaded = download(name).then((bytes) => load(new Uint8Array(bytes)));
      loading.set(
        name,
        loaded.catch(() => void loading.delete(name)),
      );
    }
    await Promise.race([loading.get(name), new Promise((resolve) => setTimeout(resolve, waitMs))]);
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {{ wantsBook: boolean, wantsExtras: boolean }} job
 */
async function run(module, job) {
  if (!job.wantsExtras) {
    await first.default({ module_or_path: module });
    if (job.wantsBook) await waitForBooks(first.loadBook);
    mover ??= new first.Searcher();
    return mover.run(JSON.stringify(job));
  }
  const { Searcher, loadBook } = await loadExtras();
  if (job.wantsBook) await waitForBooks(loadBook);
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
