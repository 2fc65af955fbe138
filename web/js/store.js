// The saved games. They are all in memory, so they outlast a failure of IndexedDB for as long as the tab is open.

import { isPlayers } from "./settings.js";
import { union } from "./union.js";

/** @import { SavedGame } from "./messages.js" */

/** @typedef {{ id: string, playedAt: number, saved: SavedGame }} Entry */

const NAME = "inarow";
const GAMES = "games";
const GAME_VERSION = 1;
/** Each batch is read in a task of its own. */
const BATCH = 100;

/** @type {Map<string, Entry>} */
export const entries = new Map();

/** The games deleted in this tab. A move that was on its way must not bring one back. @type {Set<string>} */
const deleted = new Set();

/** Says `change` when the entries have, and `failure` when the browser would not store them. */
export const store = new EventTarget();
const otherTabs = new BroadcastChannel(NAME);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(GAMES, { keyPath: "id" });
  const database = await resultOf(request);
  // Clearing the site's data, or a later version in another tab, must not have to wait for this one.
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @param {IDBTransactionMode} mode */
async function games(mode) {
  opening ??= openDatabase();
  return (await opening).transaction(GAMES, mode).objectStore(GAMES);
}

/**
 * Anything else is left where it is, since a later version may have written it.
 * @param {any} entry
 */
const isEntry = (entry) =>
  entry?.saved?.version === GAME_VERSION &&
  Math.abs(entry.playedAt) <= 8.64e15 &&
  [entry.saved.game, entry.saved.played].every((text) => typeof text === "string") &&
  [entry.saved.lines, entry.saved.names].every(Array.isArray) &&
  isPlayers(entry.saved.result?.players ?? entry.saved.players);

/**
 * @param {string} id
 * @param {Entry | undefined} entry
 */
function hold(id, entry) {
  if (entry && isEntry(entry)) entries.set(id, entry);
  else entries.delete(id);
  store.dispatchEvent(new Event("change"));
}

export async function loadGames() {
  try {
    for (let after = ""; ; ) {
      /** @type {Entry[]} */
      const batch = await resultOf((await games("readonly")).getAll(IDBKeyRange.lowerBound(after, true), BATCH));
      for (const entry of batch.filter(isEntry)) entries.set(entry.id, entry);
      const last = batch[BATCH - 1];
      if (!last) break;
      after = last.id;
    }
  } catch {
    store.dispatchEvent(new Event("failure"));
  }
  store.dispatchEvent(new Event("change"));
}

/**
 * Changes an entry in memory at once, and then in one transaction, where another tab may have got in first.
 * @param {string} id
 * @param {(stored: Entry | undefined) => Entry | undefined} change
 * @returns {Promise<Entry | undefined>} the entry as it now stands
 */
async function update(id, change) {
  const held = change(entries.get(id));
  hold(id, held);
  try {
    const table = await games("readwrite");
    const stored = await resultOf(table.get(id));
    const entry = change(isEntry(stored) ? stored : undefined);
    if (entry !== stored) {
      if (entry) table.put(entry);
      else table.delete(id);
      await new Promise((resolve, reject) => {
        table.transaction.oncomplete = resolve;
        table.transaction.onabort = reject;
      });
      otherTabs.postMessage({ id, entry });
    }
    if (entries.get(id) === held) hold(id, entry);
    return entry;
  } catch {
    store.dispatchEvent(new Event("failure"));
    return held;
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Opening one link again and again should not fill the list.
 * @param {SavedGame} saved
 */
function dropTwins(saved) {
  for (const { id, saved: other } of entries.values()) {
    const mayBeTwin = other.played === saved.played && id !== saved.id && !other.result?.players;
    if (mayBeTwin && isSame({ ...other, id: saved.id }, saved)) {
      update(id, (stored) => (isSame(stored?.saved, other) ? undefined : stored));
    }
  }
}

/**
 * Stores a game. Only the copy that it grew from is replaced; any other is joined to it.
 * @param {SavedGame} saved
 * @param {SavedGame | undefined} before
 * @returns {Promise<SavedGame | undefined>} the joined game, if another tab had more
 */
export async function keepGame(saved, before) {
  if (deleted.has(saved.id)) return undefined;
  const [now, isNew] = [Date.now(), !entries.has(saved.id)];
  const entry = await update(saved.id, (stored) => {
    if (!stored) return { id: saved.id, playedAt: now, saved };
    const joined = isSame(stored.saved, before) ? saved : union(saved, stored.saved);
    if (isSame(joined, stored.saved)) return stored;
    return { id: saved.id, playedAt: isSame(joined.lines, stored.saved.lines) ? stored.playedAt : now, saved: joined };
  });
  if (isNew && !before) dropTwins(saved);
  return isSame(entry?.saved, saved) ? undefined : entry?.saved;
}

/** @param {string} id */
export function deleteGame(id) {
  deleted.add(id);
  return update(id, () => undefined);
}

/** @param {Entry} entry */
export function restoreGame(entry) {
  deleted.delete(entry.id);
  return update(entry.id, (stored) => stored ?? entry);
}

otherTabs.addEventListener("message", ({ data }) => {
  if (data.entry) deleted.delete(data.id);
  hold(data.id, data.entry);
});
