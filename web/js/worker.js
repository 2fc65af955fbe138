// Runs the static site's searches, off the main thread.

import init, { loadBook, Searcher, searchTree } from "../engine/inarow.js";

const BOOK_WAIT_MS = 4000;

/** @type {Searcher | undefined} */
let searcher;
/** @type {Promise<void> | undefined} */
let book;

/**
 * Without the book a search is slower, but still right.
 * So a slow download is not waited for, and a failed one is tried again.
 */
function waitForBook() {
  book ??= fetch("../engine/book.bin")
    .then((response) => response.arrayBuffer())
    .then((bytes) => loadBook(new Uint8Array(bytes)))
    .catch(() => {
      book = undefined;
    });
  return Promise.race([book, new Promise((resolve) => setTimeout(resolve, BOOK_WAIT_MS))]);
}

addEventListener("message", async ({ data: { module, job, tree } }) => {
  try {
    await init({ module_or_path: module });
    if (tree) return postMessage({ tree: searchTree(tree) });
    if (job.wantsBook) await waitForBook();
    searcher ??= new Searcher();
    const update = searcher.run(JSON.stringify(job), (update) => postMessage({ update, done: false }));
    postMessage({ update, done: true });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
