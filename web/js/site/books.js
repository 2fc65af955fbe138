// The opening books, which are too large for the first load. Without one a search is slower, but still right.

import bookUrl from "#built/book.bin?url";
import deepBookUrl from "#built/deep-book.bin?url";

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
  get() {
    this.#download ??= this.#fetch().catch(() => void this.forget());
    return Promise.race([this.#download, new Promise((resolve) => setTimeout(resolve, this.waitMs))]);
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

/** The deep one gets only enough time to come from a cache. */
export const BOOKS = [new Book(bookUrl, 4000), new Book(deepBookUrl, 200)];
