// What the browser keeps between visits.

import { languageOf } from "./words.js";

/** @import { Language, Score } from "./messages.js" */

/**
 * @typedef {object} Saved
 * @property {Language | null} language null follows the browser
 * @property {"light" | "dark" | null} theme null follows the browser
 * @property {[string, string]} players
 * @property {string} game the game that the score belongs to
 * @property {Score} score
 * @property {boolean} levelStart
 */

const KEY = "inarow";
const VERSION = 1;

/** @type {Saved} */
const DEFAULTS = {
  language: null,
  theme: null,
  players: ["human", "medium"],
  game: "connect4",
  score: { wins: [0, 0], draws: 0 },
  levelStart: false,
};

/** @param {any} value */
export const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/**
 * @param {any} value
 * @param {(item: any) => boolean} isItem
 */
const isPair = (value, isItem) => Array.isArray(value) && value.length === 2 && value.every(isItem);

/** @param {any} value */
export const isMatch = (value) =>
  isPair(value.players, (player) => typeof player === "string") &&
  isPair(value.score?.wins, isCount) &&
  isCount(value.score.draws);

/** @param {any} value */
const isSaved = (value) =>
  value?.version === VERSION &&
  (value.language === null || languageOf(value.language) === value.language) &&
  [null, "light", "dark"].includes(value.theme) &&
  typeof value.game === "string" &&
  typeof value.levelStart === "boolean" &&
  isMatch(value);

/** @returns {{ saved: Saved, damaged: boolean }} */
function load() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    const value = JSON.parse(text ?? "null");
    if (isSaved(value)) return { saved: value, damaged: false };
  } catch {
    // Storage that is switched off leaves no text, and is no fault.
  }
  return { saved: { ...DEFAULTS }, damaged: text !== null };
}

export const { saved, damaged } = load();

let written = "";

/** @param {Partial<Saved>} changes */
export function save(changes) {
  const text = JSON.stringify({ version: VERSION, ...Object.assign(saved, changes) });
  if (text === written) return;
  written = text;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // The game works without storage, and the address bar still holds it.
  }
}
