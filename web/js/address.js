// The address bar holds the position shown. The tab's history entry adds what a reload needs but a link should not
// carry: the whole game, and the place in it. Unlike IndexedDB, it is written at once and needs no permission.

import { HUMAN, isCount, isPlayers, playersOf, settings } from "./settings.js";

/** @import { SavedGame, Setup, View } from "./messages.js" */

/** @typedef {Pick<Setup, "game" | "position" | "ply" | "players" | "takeTurn" | "saved" | "bookmark">} Opening */

const VERSION = 2;

/** A link is often copied with the end of the sentence that it stood in. */
const fields = () => new URLSearchParams(location.search.replace(/[.,;!)]+$/, ""));

/** @returns {Opening} */
export function gameInAddress() {
  const query = fields();
  const namesPlayers = query.has("x") || query.has("o");
  /** @type {Opening} */
  const linked = {
    game: query.get("game") ?? "connect4",
    position: query.has("puzzle") ? "" : (query.get("pos") ?? ""),
    ply: null,
    players: namesPlayers ? [query.get("x") ?? HUMAN, query.get("o") ?? HUMAN] : playersOf(settings),
    takeTurn: !namesPlayers,
    saved: null,
    bookmark: "",
  };
  const entry = history.state?.query === location.search ? history.state : undefined;
  if (entry?.version === VERSION) return { ...linked, saved: JSON.parse(entry.saved), bookmark: entry.bookmark };
  // Version 1 held a single line.
  if (entry?.version === 1 && typeof entry.record === "string" && isCount(entry.ply) && isPlayers(entry.players)) {
    return { ...linked, position: entry.record, ply: entry.ply, players: entry.players, takeTurn: false };
  }
  return linked;
}

/** A link may open the Search view, with a player. */
export const searchInAddress = () => fields().get("search");

/** A link may open its position as a puzzle, and leave the page's own board alone. */
export const puzzleInAddress = () => (fields().has("puzzle") ? `?${fields()}` : null);

/** A link may fix the computer's random choices. */
export function seedInAddress() {
  const seed = Number.parseInt(fields().get("seed") ?? "", 10);
  return isCount(seed) ? seed : undefined;
}

/** @type {{ saved?: SavedGame, text?: string, bookmark?: string }} */
let written = {};

/**
 * @param {View} view
 * @param {SavedGame} saved
 */
export function showInAddress({ query, bookmark }, saved) {
  if (saved === written.saved && bookmark === written.bookmark) return;
  // One string is far quicker to copy than a tree's worth of objects.
  const text = saved === written.saved ? written.text : JSON.stringify(saved);
  try {
    history.replaceState({ version: VERSION, query, saved: text, bookmark }, "", location.pathname + query);
    written = { saved, text, bookmark };
  } catch {
    // Safari refuses very frequent changes. The next view tries again.
  }
}
