// The choices that the browser keeps between visits, in local storage.

import { languageOf } from "./words.js";

/** @import { Colour, Language } from "./messages.js" */

/** @typedef {[string, string]} Players */
/** @typedef {{ wins: [number, number], draws: number }} Score */

/**
 * @typedef {object} Seating what the choices of players stand at, those of other modes included
 * @property {"computer" | "people" | "watch"} mode
 * @property {Colour} colour
 * @property {string} level
 * @property {string} levelX
 * @property {string} levelO
 */

/**
 * @typedef {object} Preferences
 * @property {Language | null} language null follows the browser
 * @property {"light" | "dark" | null} theme null follows the browser
 * @property {boolean} levelStart
 * @property {boolean} rowOneAtBottom
 * @property {boolean} moveNumbers
 * @property {string} [clock] seconds for the game and for each move, as in `180+2`
 * @property {string} [rule] the opening rule, for the games that take it
 * @property {string} [name] what friends see
 * @property {string[]} [sections] those of the side panel that are open
 * @property {{ game: string, players: Players, score: Score } | null} earlier a score from before games were saved
 */

/** @typedef {Seating & Preferences} Settings */

export const HUMAN = "human";
const KEY = "inarow";
const VERSION = 2;

/** @type {Settings} */
const DEFAULTS = {
  language: null,
  theme: null,
  mode: "computer",
  colour: "x",
  level: "medium",
  levelX: "medium",
  levelO: "hard",
  levelStart: false,
  rowOneAtBottom: false,
  moveNumbers: false,
  earlier: null,
};

/**
 * The choices that seat these players.
 * @param {Players} players
 * @returns {Pick<Seating, "mode"> & Partial<Seating>}
 */
export function seatingOf([x, o]) {
  if (x === HUMAN && o === HUMAN) return { mode: "people" };
  if (x === HUMAN) return { mode: "computer", colour: "x", level: o };
  if (o === HUMAN) return { mode: "computer", colour: "o", level: x };
  return { mode: "watch", levelX: x, levelO: o };
}

/**
 * @param {Seating} seating
 * @returns {Players}
 */
export function playersOf({ mode, colour, level, levelX, levelO }) {
  if (mode === "people") return [HUMAN, HUMAN];
  if (mode === "watch") return [levelX, levelO];
  return colour === "o" ? [level, HUMAN] : [HUMAN, level];
}

/** @param {any} value */
export const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** @param {any} value */
const isText = (value) => typeof value === "string";

/**
 * @param {any} value
 * @param {(item: any) => boolean} isItem
 */
const isPair = (value, isItem) => Array.isArray(value) && value.length === 2 && value.every(isItem);

/** @param {any} value */
export const isPlayers = (value) => isPair(value, isText);

/** @param {any} value */
const isEarlier = (value) =>
  isText(value?.game) && isPlayers(value.players) && isPair(value.score?.wins, isCount) && isCount(value.score.draws);

/** @param {any} value */
const isSettings = (value) =>
  value?.version === VERSION &&
  (value.language === null || languageOf(value.language) === value.language) &&
  [null, "light", "dark"].includes(value.theme) &&
  ["computer", "people", "watch"].includes(value.mode) &&
  ["x", "o"].includes(value.colour) &&
  [value.level, value.levelX, value.levelO].every(isText) &&
  [value.levelStart, value.rowOneAtBottom, value.moveNumbers].every((flag) => typeof flag === "boolean") &&
  [value.clock ?? "", value.name ?? "", value.rule ?? ""].every(isText) &&
  Array.isArray(value.sections ?? []) &&
  (value.earlier === null || isEarlier(value.earlier));

/**
 * Version 1 held only the players last seated, and their score.
 * @param {any} value
 */
function migrate(value) {
  if (value?.version !== 1 || !isEarlier(value)) return value;
  const { language, theme, levelStart, game, players, score } = value;
  const earlier = { game, players, score };
  return { ...DEFAULTS, ...seatingOf(players), version: VERSION, language, theme, levelStart, earlier };
}

/** @returns {{ settings: Settings, damaged: boolean }} */
function load() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    const value = migrate(JSON.parse(text ?? "null"));
    if (isSettings(value)) return { settings: value, damaged: false };
  } catch {
    // Storage that is switched off leaves no text, and is no fault.
  }
  return { settings: { ...DEFAULTS }, damaged: text !== null };
}

export const { settings, damaged } = load();

/**
 * Writes only these changes, so that those of another tab stand.
 * @param {Partial<Settings>} changes
 */
export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...load().settings, ...changes }));
  } catch {
    // The choice still holds in this tab.
  }
}

if (damaged) remember({});
