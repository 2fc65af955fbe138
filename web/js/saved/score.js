// The score, which is counted afresh from the saved games.

import { setText } from "../dom.js";
import { playerNames, recordNames } from "../names.js";
import { settings } from "../settings.js";
import { t } from "../words.js";
import { library } from "./shared.js";

/** @import { SavedGame, View } from "../messages.js" */
/** @import { Players, Score } from "../settings.js" */

const RESULTS = { x: "1 – 0", o: "0 – 1", draw: "½ – ½" };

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
    const isSwapped = seated[0] === o && seated[1] === x;
    if (!isAsNow && !isSwapped) return;
    total.x += wins[isAsNow ? 0 : 1];
    total.o += wins[isAsNow ? 1 : 0];
    total.draws += draws;
  };
  if (settings.earlier?.game === game) add(settings.earlier.players, settings.earlier.score);
  for (const { saved } of library.entries()) {
    if (saved.game !== game || saved.kind !== "scored" || !saved.result) continue;
    const { winner } = saved.result;
    add(saved.players, { wins: [Number(winner === "x"), Number(winner === "o")], draws: Number(!winner) });
  }
  return total;
}

/**
 * @param {[string, string]} names
 * @param {string} wins
 * @param {number} draws
 */
function show([x, o], wins, draws) {
  setText("name-x", x);
  setText("name-o", o);
  setText("wins", wins);
  setText("draws", draws > 0 ? t("score.draws", { n: draws }) : "");
}

/**
 * A record with names shows its own players and result, unless the person is trying one of its moves again.
 * @param {View} view
 * @param {SavedGame} saved
 */
export function drawScore({ board, players, retrying }, saved) {
  if (saved.kind === "record" && (saved.shared || saved.names.some(Boolean)) && !retrying) {
    return show(recordNames(saved), saved.result ? RESULTS[saved.result.winner ?? "draw"] : "–", 0);
  }
  const { x, o, draws } = scoreOf(board.game, players);
  show(playerNames(board.game, players), `${x} – ${o}`, draws);
}
