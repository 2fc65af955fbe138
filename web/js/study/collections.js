// The sources that the explorer looks in: the files that a person has added, which the browser keeps, and their own games.

import { writeBackup } from "../saved/backup.js";
import { endOf, resultOf } from "../saved/database.js";
import { library } from "../saved/shared.js";
import { forget, sourceOf } from "./desk.js";

/** @import { Entry } from "../saved/format.js" */
/** @import { Source } from "./desk.js" */

const DATABASE = "inarow-collections";
const VERSION = 1;
const TABLE = "sources";

/** @type {Map<string, Source>} */
const added = new Map();
/** @type {Promise<void> | undefined} */
let loading;
/** @type {{ key: string, source: Source, entries: Entry[] } | undefined} */
let played;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest<T>} use
 */
async function inTable(mode, use) {
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "id" });
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(TABLE, mode);
    const request = use(transaction.objectStore(TABLE));
    await endOf(transaction);
    return request.result;
  } finally {
    database.close();
  }
}

/** @returns {Promise<Source[]>} the files */
export async function collections() {
  loading ??= inTable("readonly", (table) => table.getAll()).then(
    (sources) => {
      for (const source of sources) if (!added.has(source.id)) added.set(source.id, source);
    },
    // With no storage, nothing was kept.
    () => {},
  );
  await loading;
  return [...added.values()];
}

/**
 * @param {Source} source
 * @returns {Promise<boolean>} whether it will outlast the tab
 */
export function addCollection(source) {
  added.set(source.id, source);
  return inTable("readwrite", (table) => table.put(source)).then(
    () => true,
    () => false,
  );
}

/** @param {Source} source */
export function removeCollection(source) {
  added.delete(source.id);
  forget(source);
  return inTable("readwrite", (table) => table.delete(source.id)).catch(() => {});
}

/** The games that were finished here. A record that was opened is left out, as a collection may have it too. */
export function playedGames() {
  const entries = library.entries().filter(({ saved }) => saved.result && (saved.kind !== "record" || saved.ownSide));
  const key = entries.map(({ id, playedAt }) => `${id} ${playedAt}`).join();
  if (played?.key !== key) {
    const text = writeBackup(entries.map((entry) => ({ ...entry, saved: { ...entry.saved, lines: [] } })));
    played = { key, entries, source: { ...sourceOf("", [new File([text], "")], "connect4"), id: "played" } };
  }
  return played;
}
