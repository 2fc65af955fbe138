// The page's end of worker.js. A busy worker cannot hear "stop", so a search is cancelled by terminating it.

import { wrap } from "comlink";
import { BOOKS, booksFor } from "./books.js";
// Its script is within the page's own, so that starting another needs no network.
import InlineWorker from "./worker.js?worker&inline";

/** @import { Remote } from "comlink" */
/** @import { Queries } from "../transport.js" */
/** @import { Book } from "./books.js" */
/** @import { Engine } from "./worker.js" */

export class EngineWorker {
  #worker = new InlineWorker();
  /** @type {Remote<Engine>} */
  #engine = wrap(this.#worker);
  /** Rejected once the worker can answer no more. @type {PromiseWithResolvers<never>} */
  #end = Promise.withResolvers();
  /** @type {Set<Book>} */
  #loadedBooks = new Set();
  #started;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.onerror = (event) => this.#end.reject(new Error(event.message || "the worker did not start"));
    this.#started = this.#unlessEnded(this.#engine.start(module));
  }

  /**
   * Runs a job of the controller. Updates are JSON: the last is returned, and any before it are passed on.
   * @param {{ wantsBook: boolean, game: string, kind: string | object }} job
   * @param {(update: string) => void} onProgress
   */
  async run(job, onProgress) {
    await this.#started;
    if (job.wantsBook) await this.#unlessEnded(this.#loadBooks(booksFor(job)));
    this.#worker.onmessage = ({ data }) => data.progress && onProgress(data.progress);
    return this.#unlessEnded(this.#engine.run(JSON.stringify(job)));
  }

  /**
   * @param {keyof Queries} query
   * @param {string} request as JSON, like the answer
   * @param {boolean} wantsBook
   */
  async answer(query, request, wantsBook) {
    await this.#started;
    if (wantsBook) await this.#unlessEnded(this.#loadBooks());
    return this.#unlessEnded(this.#engine[query](request));
  }

  /**
   * @param {Blob} message
   * @param {boolean} wantsBook
   */
  async askDesk(message, wantsBook) {
    await this.#started;
    if (wantsBook) await this.#unlessEnded(this.#loadBooks());
    return this.#unlessEnded(this.#engine.askDesk(message));
  }

  terminate() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#end.reject(new Error("the search was cancelled"));
  }

  /** @param {{ books: Book[], waitMs?: number }} wanted */
  async #loadBooks({ books, waitMs } = { books: BOOKS }) {
    for (const book of books) {
      const bytes = !this.#loadedBooks.has(book) && (await book.get(waitMs));
      if (!bytes) continue;
      try {
        await this.#engine.loadBook(bytes);
        this.#loadedBooks.add(book);
      } catch {
        // What came was no book.
        book.forget();
      }
    }
  }

  /**
   * @template T
   * @param {Promise<T>} call
   */
  #unlessEnded(call) {
    return Promise.race([call, this.#end.promise]);
  }
}
