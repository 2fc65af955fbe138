// What games and players are called on screen.

import { HUMAN } from "./settings.js";
import { hasPhrase, sideName, t } from "./words.js";

/** @import { SavedGame } from "./messages.js" */
/** @import { Players } from "./settings.js" */

/** @param {string} game such as `renju` or `free:20x20:5:exact` */
export function gameName(game) {
  const [, columns = "", rows = "", n = "", rule] = game.split(/:|(?<=\d)x/);
  if (!n) return t(`game.${game}`);
  const sized = t("game.sized", { columns, rows, n });
  return rule ? `${sized} (${t(`rule.${rule}`)})` : sized;
}

/** @param {string} game */
export const hasStones = (game) => /^(gomoku|renju|free:\w+:5\b)/.test(game);

/**
 * @param {string} game
 * @param {Players} players
 * @returns {[string, string]}
 */
export function playerNames(game, [x, o]) {
  /**
   * @param {string} spec
   * @param {string} side
   */
  const name = (spec, side) => {
    if (spec === HUMAN) return x === o ? sideName(side, hasStones(game)) : t("you");
    const [player = spec] = spec.split(":");
    return hasPhrase(`player.${player}`) ? t(`player.${player}`) : player;
  };
  return [name(x, "x"), name(o, "o")];
}

/**
 * The players of a game that was brought from elsewhere, as far as its source names them.
 * @param {SavedGame} saved
 * @returns {[string, string]}
 */
export function recordNames({ game, names, ownSide }) {
  const atTable = ["x", "o"].map((side) => t(side === ownSide ? "you" : "table.friend"));
  const [x = "", o = ""] = ownSide ? atTable : playerNames(game, [HUMAN, HUMAN]);
  return [names[0] ?? x, names[1] ?? o];
}

/** @param {Pick<SavedGame, "game" | "result">} played */
export function outcomeOf({ game, result }) {
  if (!result) return t("saved.unfinished");
  return result.winner ? t("saved.won", { side: sideName(result.winner, hasStones(game)) }) : t("saved.drawn");
}
