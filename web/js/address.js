// The address bar holds the position shown. The tab's history entry adds what a reload needs but a link should not
// carry: the players, the score, and the moves that can be redone.

import { isCount, isMatch, saved } from "./storage.js";

/** @import { Setup, View } from "./messages.js" */

const VERSION = 1;
const NO_SCORE = { wins: /** @type {[number, number]} */ ([0, 0]), draws: 0 };

/** @returns {Pick<Setup, "game" | "position" | "ply" | "players" | "score" | "takeTurn">} */
export function gameInAddress() {
  const query = new URLSearchParams(location.search);
  const game = query.get("game") ?? "connect4";
  const entry = history.state;
  const isOurs = entry?.version === VERSION && entry.query === location.search;
  if (isOurs && typeof entry.record === "string" && isCount(entry.ply) && isMatch(entry)) {
    return {
      game,
      position: entry.record,
      ply: entry.ply,
      players: entry.players,
      score: entry.score,
      takeTurn: false,
    };
  }
  const namesPlayers = query.has("x") || query.has("o");
  return {
    game,
    position: query.get("pos") ?? "",
    ply: null,
    players: namesPlayers ? [query.get("x") ?? "human", query.get("o") ?? "human"] : saved.players,
    score: !namesPlayers && game === saved.game ? saved.score : NO_SCORE,
    takeTurn: !namesPlayers,
  };
}

/** A link may fix the computer's random choices. */
export function seedInAddress() {
  const seed = Number.parseInt(new URLSearchParams(location.search).get("seed") ?? "", 10);
  return isCount(seed) ? seed : undefined;
}

/** @param {View} view */
export function showInAddress({ texts: { query, record }, ply, players, score }) {
  const entry = { version: VERSION, query, record, ply, players, score };
  if (JSON.stringify(entry) === JSON.stringify(history.state)) return;
  try {
    history.replaceState(entry, "", location.pathname + query);
  } catch {
    // Safari refuses very frequent changes. The next view tries again.
  }
}
