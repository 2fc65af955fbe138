// The score, which is counted afresh from the saved games.

import { setText } from "./dom.js";
import { playerNames } from "./names.js";
import { settings } from "./settings.js";
import { entries } from "./store.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Players, Score } from "./settings.js" */

/**
 * Wins follow the players, whichever colour they had. Between like players they go by colour.
 * @param {string} game
 * @param {Players} players
 */
function scoreOf(game, [x, o]) {
  const total = { x: 0, o: 0, draws: 0 };
  /**
   * @param {Players} seated
   * @param {Score} score
   */
  const add = (seated, { wins, draws }) => {
    const isAsNow = seated[0] === x && seated[1] === o;
    if (!isAsNow && (seated[0] !== o || seated[1] !== x)) return;
    total.x += wins[isAsNow ? 0 : 1];
    total.o += wins[isAsNow ? 1 : 0];
    total.draws += draws;
  };
  if (settings.earlier?.game === game) add(settings.earlier.players, settings.earlier.score);
  for (const { saved } of entries.values()) {
    if (saved.game !== game || !saved.result?.players) continue;
    const { winner, players } = saved.result;
    add(players, { wins: [Number(winner === "x"), Number(winner === "o")], draws: Number(!winner) });
  }
  return total;
}

/** @param {View} view */
export function drawScore({ board, players }) {
  const { x, o, draws } = scoreOf(board.game, players);
  const names = playerNames(board.game, players);
  setText("name-x", names[0]);
  setText("name-o", names[1]);
  setText("wins", `${x} – ${o}`);
  setText("draws", draws ? t("score.draws", { n: draws }) : "");
}
