// The rows of saved games in IndexedDB. What a row means is the library's affair.

const NAME = "inarow";
/** A tab of version 1 would write over games that it cannot read, and over deletions. It cannot open this one. */
const VERSION = 2;
const GAMES = "games";
/** Each batch is read in a task of its own. */
const BATCH = 100;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
export function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
}

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;
  #hasAskedToPersist = false;

  /** @returns {AsyncGenerator<{ id: string }>} */
  async *rows() {
    let after = "";
    for (;;) {
      const table = await this.#table("readonly");
      const batch = await resultOf(table.getAll(IDBKeyRange.lowerBound(after, true), BATCH));
      yield* batch;
      if (batch.length < BATCH) return;
      after = batch[BATCH - 1].id;
    }
  }

  /**
   * Reads a row and writes its successor in one transaction, so that no other tab comes between.
   * @param {string} id
   * @param {(row: unknown) => { id: string } | undefined} change gives nothing to leave the row as it is
   */
  async update(id, change) {
    const table = await this.#table("readwrite");
    const changed = change(await resultOf(table.get(id)));
    if (!changed) return;
    table.put(changed);
    await endOf(table.transaction);
    this.#persist();
  }

  /** Asks the browser not to evict the games. Some ask the person in turn, so this waits until there is one. */
  #persist() {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    // Only secure pages have `storage`.
    navigator.storage?.persist();
  }

  /** @param {IDBTransactionMode} mode */
  async #table(mode) {
    this.#opening ??= this.#open();
    return (await this.#opening).transaction(GAMES, mode).objectStore(GAMES);
  }

  async #open() {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      if (!request.result.objectStoreNames.contains(GAMES)) request.result.createObjectStore(GAMES, { keyPath: "id" });
    };
    const database = await resultOf(request);
    // Clearing the site's data, or a later version in another tab, must not have to wait for this one.
    const close = () => {
      database.close();
      this.#opening = undefined;
    };
    database.onversionchange = close;
    database.onclose = close;
    return database;
  }
}
