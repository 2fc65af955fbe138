// How far practice has come in each game.

import { isCount } from "../settings.js";
import { Store } from "./store.js";

/**
 * @typedef {object} Progress
 * @property {number} level
 * @property {number} solved
 * @property {string[]} searched the saved games that have been looked through for a puzzle
 */

const store = new Store("inarow-practice", 1);

/**
 * @param {string} game
 * @returns {Progress}
 */
export function progressIn(game) {
  const found = store.read().games?.[game];
  const isSound = isCount(found?.level) && isCount(found.solved) && Array.isArray(found.searched);
  return isSound ? found : { level: 1, solved: 0, searched: [] };
}

/**
 * @param {string} game
 * @param {(progress: Progress) => Partial<Progress>} change
 */
export function advance(game, change) {
  const before = progressIn(game);
  store.write({ games: { ...store.read().games, [game]: { ...before, ...change(before) } } });
}
