// All the saved games in one file.

import { readEntry } from "./format.js";

/** @import { Entry } from "./format.js" */
/** @import { Library } from "./library.js" */

/** @typedef {{ phrase: string, values?: Record<string, number> }} Refusal why a file cannot be restored */

const FORMAT = "inarow-games";
const VERSION = 1;
export const MOST_BACKUP_MIB = 256;

/**
 * A game has a line to itself, so that the file can be searched and compared.
 * @param {Entry[]} entries
 */
export function writeBackup(entries) {
  const games = entries.map((entry) => JSON.stringify(entry)).join(",\n");
  return `{"format":"${FORMAT}","version":${VERSION},"games":[\n${games}\n]}\n`;
}

/** @param {string} text the start of a file is enough */
export const isBackup = (text) => /"format"\s*:\s*"inarow-games"/.test(text);

/**
 * A file is judged whole, so that a bad one changes nothing.
 * @param {string} text
 * @returns {Entry[] | Refusal}
 */
export function readBackup(text) {
  let backup;
  try {
    backup = JSON.parse(text.trim());
  } catch {
    return { phrase: isBackup(text) ? "backup.damaged" : "backup.foreign" };
  }
  if (backup?.format !== FORMAT) return { phrase: "backup.foreign" };
  if (backup.version > VERSION) return { phrase: "backup.newer" };
  if (backup.version !== VERSION || !Array.isArray(backup.games)) return { phrase: "backup.damaged" };
  const entries = [];
  for (const [index, value] of backup.games.entries()) {
    const entry = readEntry(value);
    if (!entry) return { phrase: "backup.damagedGame", values: { number: index + 1 } };
    entries.push(entry);
  }
  return entries;
}

/**
 * Adds games to the library. One that is there already gains the moves that it lacks.
 * @param {Library} library
 * @param {Entry[]} entries
 */
export async function restoreBackup(library, entries) {
  for (const entry of entries) {
    const known = library.get(entry.id)?.saved;
    const isAnotherGame = known && (known.game !== entry.saved.game || known.start !== entry.saved.start);
    const id = isAnotherGame ? `${entry.id} ${entry.saved.game} ${entry.saved.start}` : entry.id;
    await library.restore({ ...entry, id, saved: { ...entry.saved, id } });
  }
}
