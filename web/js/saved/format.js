// Reads saved games of every version, wherever they come from: the database, the tab's history or a backup.

/** @import { SavedGame, SavedLine } from "../messages.js" */

/** @typedef {{ id: string, playedAt: number, saved: SavedGame }} Entry */

const VERSION = 3;
/** The referee ends every game by then. */
const MOST_MOVES = 400;
/** The furthest from 1970 that a `Date` can be. */
const LATEST_TIME = 8.64e15;

/** @param {any} value */
const isText = (value) => typeof value === "string";

/** @param {any} value */
const isTextOrNull = (value) => value === null || isText(value);

/**
 * @param {any} value
 * @param {(item: any) => boolean} isItem
 */
const isPair = (value, isItem) => Array.isArray(value) && value.length === 2 && value.every(isItem);

/** @param {any} texts */
const isByPly = (texts) => Object.values(texts ?? {}).every(isText);

/** @param {string} moves with spaces between them */
export const movesOf = (moves) => moves.split(" ").filter(Boolean);

/**
 * Each line must branch from a move of the one before it.
 * @param {any} lines
 */
function isTree(lines) {
  if (!Array.isArray(lines) || lines.length === 0) return false;
  let length = 0;
  for (const line of lines) {
    const isAttached = Number.isInteger(line?.after) && line.after >= 0 && line.after <= length;
    if (!isAttached || !isText(line.moves) || !isByPly(line.comments) || !isByPly(line.properties)) return false;
    length = line.after + movesOf(line.moves).length;
    if (length > MOST_MOVES) return false;
  }
  return true;
}

/** @param {any} value */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** @param {any} clock */
const isClock = (clock) =>
  isPair([clock?.control?.initialMs, clock?.control?.incrementMs], isCount) && isPair(clock.leftMs, isCount);

/** @param {any} shared */
const isShared = (shared) => isText(shared?.id) && Array.isArray(shared.actions) && shared.actions.every(isText);

/** @param {any} opening */
const isOpening = (opening) => isText(opening?.rule) && Array.isArray(opening.steps) && opening.steps.every(isText);

/** @param {any} game */
const isGame = (game) =>
  game?.version === VERSION &&
  [game.id, game.game, game.start, game.played].every(isText) &&
  isTree(game.lines) &&
  isPair(game.players, isText) &&
  ["scored", "friendly", "record"].includes(game.kind) &&
  (game.result === null || ["x", "o", null].includes(game.result?.winner)) &&
  isPair(game.names, isTextOrNull) &&
  isTextOrNull(game.date) &&
  typeof game.rowOneAtBottom === "boolean" &&
  (game.opening === undefined || isOpening(game.opening)) &&
  [undefined, "time", "resignation", "agreement"].includes(game.termination) &&
  (game.clock === undefined || isClock(game.clock)) &&
  (game.shared === undefined || isShared(game.shared)) &&
  [undefined, "x", "o"].includes(game.ownSide);

/** These follow a game's moves, and most games have none of them. */
const STANDING_KEYS = /** @type {const} */ (["termination", "clock", "shared", "ownSide"]);

/**
 * @param {SavedGame} game
 * @returns {Pick<SavedGame, (typeof STANDING_KEYS)[number]>}
 */
export const standingKeysOf = (game) =>
  Object.fromEntries(STANDING_KEYS.flatMap((key) => (game[key] ? [[key, game[key]]] : [])));

/**
 * In version 1 `players` followed the page's settings, and only the result knew who had played. Version 2 lacks only
 * the lines' properties.
 * @param {any} game
 */
function migrate(game) {
  if (game?.version === 2) return { ...game, version: VERSION };
  if (game?.version !== 1) return game;
  const counted = game.result?.players;
  const isRecord = !counted && (game.result || (Array.isArray(game.names) && game.names.some(Boolean)));
  return { ...game, version: VERSION, players: counted ?? game.players, kind: isRecord ? "record" : "scored" };
}

/**
 * A line with no properties has no key for them.
 * @param {SavedLine} line
 * @returns {SavedLine}
 */
export function copyOfLine({ after, moves, comments, properties }) {
  const line = { after, moves, comments: { ...comments } };
  return properties && Object.keys(properties).length > 0 ? { ...line, properties: { ...properties } } : line;
}

/**
 * The keys come in the controller's order, so that equal games have equal texts.
 * @param {unknown} value
 * @returns {SavedGame | undefined} nothing if it is damaged, or of a later version
 */
export function readGame(value) {
  const found = migrate(value);
  if (!isGame(found)) return undefined;
  const { version, id, game, start, played, players, kind, names, date, rowOneAtBottom } = found;
  /** @type {SavedLine[]} */
  const given = found.lines;
  const lines = given.map(copyOfLine);
  const result = found.result && { winner: found.result.winner };
  return {
    version,
    id,
    game,
    start,
    lines,
    played,
    players,
    kind,
    result,
    names,
    date,
    rowOneAtBottom,
    ...(found.opening && { opening: found.opening }),
    ...standingKeysOf(found),
  };
}

/**
 * @param {any} value
 * @returns {Entry | undefined}
 */
export function readEntry(value) {
  const saved = readGame(value?.saved);
  const hasTime = typeof value?.playedAt === "number" && Math.abs(value.playedAt) <= LATEST_TIME;
  return saved && hasTime && saved.id === value.id ? { id: saved.id, playedAt: value.playedAt, saved } : undefined;
}

/** @type {WeakMap<object, string>} */
const texts = new WeakMap();

/**
 * A value as JSON. Games are never changed in place, so a large one is written out only once.
 * @param {unknown} value
 */
export function textOf(value) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const text = texts.get(value) ?? JSON.stringify(value);
  texts.set(value, text);
  return text;
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => one === other || (!!one === !!other && textOf(one) === textOf(other));
