// How far practice has come in each game, in local storage. It is read afresh each time, so that tabs add up.

import { isCount } from "../settings.js";

/**
 * @typedef {object} Progress
 * @property {number} level
 * @property {number} solved
 * @property {string[]} searched the saved games that have been looked through for a puzzle
 */

const KEY = "inarow-practice";
const VERSION = 1;

/** Stands in where storage is off, or holds a later version, which is left alone. @type {Record<string, Progress>} */
const unstored = {};

/** @returns {Record<string, any> | undefined} */
function stored() {
  try {
    const value = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return value?.version > VERSION ? undefined : { ...value?.games };
  } catch (error) {
    return error instanceof SyntaxError ? {} : undefined;
  }
}

/**
 * @param {string} game
 * @returns {Progress}
 */
export function progressIn(game) {
  const found = unstored[game] ?? stored()?.[game];
  const isSound = isCount(found?.level) && isCount(found.solved) && Array.isArray(found.searched);
  return isSound ? found : { level: 1, solved: 0, searched: [] };
}

/**
 * @param {string} game
 * @param {(progress: Progress) => Partial<Progress>} change
 */
export function advance(game, change) {
  const before = progressIn(game);
  const games = stored();
  const progress = { ...before, ...change(before) };
  unstored[game] = progress;
  if (!games) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, games: { ...games, [game]: progress } }));
    delete unstored[game];
  } catch {
    // The progress still holds in this tab.
  }
}
