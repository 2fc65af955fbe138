// What games and players are called on screen.

import { HUMAN } from "./settings.js";
import { hasPhrase, t } from "./words.js";

/** @import { Players } from "./settings.js" */

/** @param {string} game such as `renju` or `free:20x20:5:exact` */
export function gameName(game) {
  const [, columns = "", rows = "", n = "", rule] = game.split(/:|(?<=\d)x/);
  if (!n) return t(`game.${game}`);
  const sized = t("game.sized", { columns, rows, n });
  return rule ? `${sized} (${t(`rule.${rule}`)})` : sized;
}

/**
 * @param {Players} players
 * @returns {[string, string]}
 */
export function playerNames([x, o]) {
  /**
   * @param {string} spec
   * @param {string} side
   */
  const name = (spec, side) => {
    if (spec === HUMAN) return t(x === o ? `side.${side}` : "you");
    const [player = spec] = spec.split(":");
    return hasPhrase(`player.${player}`) ? t(`player.${player}`) : player;
  };
  return [name(x, "x"), name(o, "o")];
}
