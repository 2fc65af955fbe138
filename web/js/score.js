// The score, which is counted afresh from the saved games.

import { setText } from "./dom.js";
import { playerNames } from "./names.js";
import { HUMAN, settings } from "./settings.js";
import { entries } from "./store.js";
import { t } from "./words.js";

/** @import { SavedGame, View } from "./messages.js" */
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

/**
 * A record with names shows its own players and result, unless the person is trying one of its moves again.
 * @param {View} view
 * @param {SavedGame} saved
 */
export function drawScore({ board, players, retrying }, { names, result }) {
  const isRecord = names.some(Boolean) && !result?.players && !retrying;
  const { x, o, draws } = scoreOf(board.game, players);
  const seated = playerNames(board.game, isRecord ? [HUMAN, HUMAN] : players);
  const outcome = result ? { x: "1 – 0", o: "0 – 1", draw: "½ – ½" }[result.winner ?? "draw"] : "–";
  setText("name-x", (isRecord && names[0]) || seated[0]);
  setText("name-o", (isRecord && names[1]) || seated[1]);
  setText("wins", isRecord ? outcome : `${x} – ${o}`);
  setText("draws", draws && !isRecord ? t("score.draws", { n: draws }) : "");
}
