// What the link in the address bar asks for.

import { HUMAN, isCount, playersOf, settings } from "./settings.js";

/** @import { Setup } from "./messages.js" */

/** A link is often copied with the end of the sentence that it stood in. */
const fields = () => new URLSearchParams(location.search.replace(/[.,;!)]+$/, ""));

/** @returns {Pick<Setup, "game" | "position" | "ply" | "rule" | "players" | "takeTurn">} */
export function gameInAddress() {
  const query = fields();
  const namesPlayers = query.has("x") || query.has("o");
  const rule = friendLink(location.href) ? null : query.get("rule");
  return {
    game: query.get("game") ?? (rule ? "" : "connect4"),
    rule,
    position: query.has("puzzle") ? "" : (query.get("pos") ?? ""),
    ply: null,
    players: namesPlayers ? [query.get("x") ?? HUMAN, query.get("o") ?? HUMAN] : playersOf(settings),
    takeTurn: !namesPlayers,
  };
}

/** A link may open the Search view, with a player. */
export const searchInAddress = () => fields().get("search");

/** A link may open its position as a puzzle, and leave the page's own board alone. */
export const puzzleInAddress = () => (fields().has("puzzle") ? `?${fields()}` : null);

/** A link may set a clock, as in `180+2`. */
export const clockInAddress = () => fields().get("clock")?.replace(" ", "+");

/**
 * The link of a game with a friend, if that is what a text is.
 * @param {string} text
 */
export function friendLink(text) {
  const trimmed = text.trim().replace(/[.,;!)]+$/, "");
  return /^[^\s(]*[?&](play|message|actions)=\S+$/.test(trimmed) && URL.canParse(trimmed, location.href)
    ? new URL(trimmed, location.href)
    : undefined;
}

/** A link may fix the computer's random choices. */
export function seedInAddress() {
  const seed = Number.parseInt(fields().get("seed") ?? "", 10);
  return isCount(seed) ? seed : undefined;
}

/** Whether the person has only asked for the same address again. */
export function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type !== "navigate";
}
