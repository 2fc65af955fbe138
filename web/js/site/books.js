// The opening books, which are too large for the first load. Without one a search is slower, but still right.

import bookUrl from "#built/book.bin?url";
import deepBookUrl from "#built/deep-book.bin?url";
import gomokuUrl from "#built/gomoku.bin?url";

/** A book is held on the page, as the workers that read it come and go. */
export class Book {
  /** @type {Promise<Blob | undefined> | undefined} */
  #download;

  /**
   * @param {string} url
   * @param {number} waitMs how long a search waits for it
   */
  constructor(url, waitMs) {
    this.url = url;
    this.waitMs = waitMs;
  }

  /**
   * The book, if it comes in time. A slow download carries on, and a failed one is tried again at the next call.
   * @returns {Promise<Blob | undefined>}
   */
  get(waitMs = this.waitMs) {
    this.#download ??= this.#fetch().catch(() => void this.forget());
    return Promise.race([this.#download, new Promise((resolve) => setTimeout(resolve, waitMs))]);
  }

  forget() {
    this.#download = undefined;
  }

  async #fetch() {
    const response = await fetch(this.url);
    if (!response.ok) throw new Error(`${this.url}: ${response.status}`);
    return response.blob();
  }
}

/** Connect Four's. The deep one gets only enough time to come from a cache. */
export const BOOKS = [new Book(bookUrl, 4000), new Book(deepBookUrl, 200)];
/** A game that has once left the proof cannot come back to it, so a move waits longer for it than an analysis does. */
const GOMOKU_PROOF = new Book(gomokuUrl, 20_000);
const ANALYSIS_WAIT_MS = 1500;

/**
 * The books that a job wants, each with how long to wait for it if that is not as usual.
 * @param {{ game: string, kind: string | object }} job
 * @returns {{ books: Book[], waitMs?: number }}
 */
export function booksFor({ game, kind }) {
  if (game !== "gomoku") return { books: BOOKS };
  return { books: [GOMOKU_PROOF], waitMs: typeof kind === "object" && "Move" in kind ? undefined : ANALYSIS_WAIT_MS };
}
