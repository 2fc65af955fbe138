// The saved games, as all tabs share them. They are also in memory, where they outlast a failure of the database.

import { isSame, readEntry } from "./format.js";
import { merge } from "./merge.js";

/** @import { SavedGame } from "../messages.js" */
/** @import { Database } from "./database.js" */
/** @import { Entry } from "./format.js" */

/** @typedef {{ id: string, isDeleted: true }} Tombstone keeps a tab that still has the game from storing it again */
/** @typedef {Entry | Tombstone} Row */

/**
 * @param {any} value
 * @returns {Row | undefined}
 */
const readRow = (value) => (value?.isDeleted === true ? { id: value.id, isDeleted: true } : readEntry(value));

/** @param {Row | undefined} row */
const entryIn = (row) => (row && "saved" in row ? row : undefined);

/**
 * Joins a copy of unknown age to an entry, and loses nothing of either.
 * @param {Entry} entry
 * @param {Entry} copy
 * @returns {Entry}
 */
function joined(entry, copy) {
  const saved = merge(undefined, copy.saved, entry.saved);
  if (isSame(saved, entry.saved)) return entry;
  return { id: entry.id, playedAt: Math.max(entry.playedAt, copy.playedAt), saved };
}

/**
 * What a person would know a game by.
 * @param {SavedGame} saved
 */
const looksOf = ({ game, start, lines, players, result, names, shared }) => [
  game,
  start,
  lines,
  players,
  result,
  names,
  shared?.id,
];

/** Says `change` when the games have changed, and `failure` when the browser would not store them. */
export class Library extends EventTarget {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** The rows that the database has refused, which are therefore ahead of it. @type {Set<string>} */
  #unstored = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #database;
  #otherTabs;

  /**
   * @param {Pick<Database, "rows" | "update">} database
   * @param {Pick<BroadcastChannel, "postMessage" | "addEventListener">} otherTabs
   */
  constructor(database, otherTabs) {
    super();
    this.#database = database;
    this.#otherTabs = otherTabs;
    // News can be overtaken, so it only says which row to read again.
    otherTabs.addEventListener("message", ({ data }) => this.#update(data.id, (row) => row));
  }

  /** The latest first. */
  entries() {
    const entries = [...this.#rows.values()].flatMap((row) => entryIn(row) ?? []);
    return entries.sort((one, other) => other.playedAt - one.playedAt);
  }

  /** @param {string} id */
  get(id) {
    return entryIn(this.#rows.get(id));
  }

  /** @param {string} id */
  isDeleted(id) {
    return this.#rows.has(id) && !this.get(id);
  }

  /**
   * Another entry that a person could not tell from this game.
   * @param {SavedGame} saved
   */
  twinOf(saved) {
    const alike = this.entries().filter((entry) => entry.id !== saved.id && entry.saved.played === saved.played);
    return alike.find((entry) => isSame(looksOf(entry.saved), looksOf(saved)));
  }

  /** Waits for all that has been begun. */
  async settled() {
    await this.#queue;
  }

  /** Rows that cannot be read are left where they are, since a later version may have written them. */
  load() {
    return this.#inTurn(async () => {
      try {
        for await (const value of this.#database.rows()) {
          const row = readRow(value);
          if (row && !this.#unstored.has(row.id)) this.#rows.set(row.id, row);
        }
      } catch {
        this.dispatchEvent(new Event("failure"));
      }
      this.dispatchEvent(new Event("change"));
    });
  }

  /**
   * Stores the changes that led from `base` to `saved`, unless the game has been deleted.
   * @param {SavedGame} saved
   * @param {SavedGame | undefined} base
   * @returns {Promise<boolean>} whether the database took them
   */
  keep(saved, base) {
    const { id } = saved;
    return this.#update(id, (row) => {
      if (!row) return { id, playedAt: Date.now(), saved };
      const entry = entryIn(row);
      if (!entry) return row;
      const merged = merge(base, saved, entry.saved);
      if (isSame(merged, entry.saved)) return entry;
      const hasOtherMoves = !isSame(merged.lines, entry.saved.lines);
      return { id, playedAt: hasOtherMoves ? Date.now() : entry.playedAt, saved: merged };
    });
  }

  /**
   * @param {string} id
   * @returns {Promise<Entry | undefined>} the game as it last was, for `restore`
   */
  async delete(id) {
    let last;
    await this.#update(id, (row) => {
      last = entryIn(row);
      return { id, isDeleted: true };
    });
    return last;
  }

  /**
   * Brings back a deleted game, or adds what a backup has to the stored one.
   * @param {Entry} copy
   */
  restore(copy) {
    return this.#update(copy.id, (row) => {
      const entry = entryIn(row);
      return entry ? joined(entry, copy) : copy;
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done;
    return done;
  }

  /**
   * @param {string} id
   * @param {(row: Row | undefined) => Row | undefined} change returns the row itself to leave it alone
   * @returns {Promise<boolean>} whether the database has the result
   */
  #update(id, change) {
    return this.#inTurn(async () => {
      const held = this.#rows.get(id);
      let row;
      try {
        row = await this.#write(id, change);
        this.#unstored.delete(id);
      } catch {
        row = change(held);
        this.#unstored.add(id);
        this.dispatchEvent(new Event("failure"));
      }
      if (row && !isSame(row, held)) {
        this.#rows.set(id, row);
        this.dispatchEvent(new Event("change"));
      }
      return !this.#unstored.has(id);
    });
  }

  /**
   * @param {string} id
   * @param {(row: Row | undefined) => Row | undefined} change
   */
  async #write(id, change) {
    /** @type {Row | undefined} */
    let row;
    let isWritten = false;
    await this.#database.update(id, (value) => {
      const stored = readRow(value);
      if (value !== undefined && !stored) throw new Error("the row is not ours to replace");
      row = change(this.#withUnstored(id, stored));
      isWritten = row !== stored;
      return isWritten ? row : undefined;
    });
    if (isWritten) this.#otherTabs.postMessage({ id });
    return row;
  }

  /**
   * @param {string} id
   * @param {Row | undefined} stored
   */
  #withUnstored(id, stored) {
    if (!this.#unstored.has(id)) return stored;
    const held = this.get(id);
    if (!held || !stored) return this.#rows.get(id) ?? stored;
    return "saved" in stored ? joined(stored, held) : stored;
  }
}
