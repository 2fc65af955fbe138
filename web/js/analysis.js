// The analysis card. Each move's own value is drawn on the board.

import { byId, make, redraw, setText } from "./dom.js";
import { HUMAN } from "./settings.js";
import { t } from "./words.js";

/** @import { MoveValue, View } from "./messages.js" */

/** @param {View} view */
export function drawAnalysis({ analysis, engine, players, stage, warning }) {
  const card = byId("analysis-card");
  card.hidden = !analysis;
  if (!analysis) return;
  // In a duel the engine is always busy, so its own findings stand in.
  const borrowed = stage === "thinking" && !players.includes(HUMAN) ? engine : null;
  const search = analysis.search ?? borrowed;
  card.classList.toggle("running", analysis.running);
  setText("analysis-title", t(search && search === borrowed ? "analysis.lastSearch" : "analysis"));
  setText("verdict", search?.verdict ?? "");
  setText("line", search?.line ?? "");
  setText("effort", search?.effort ?? t(analysis.running ? "analysis.searching" : "analysis.idle"));
  setText("warning", warning ?? "");
  byId("warning").hidden = !warning;
  const few = analysis.moves.filter(({ line }) => line !== null);
  redraw(byId("best-moves"), few, () => few.map(row));
  byId("best-moves").hidden = few.length === 0;
  byId("line-row").hidden = !search?.line || few.length > 0;
}

/** @param {MoveValue} value */
const row = ({ name, kind, text, line }) =>
  make("li", kind, make("b", "", name), make("span", "worth", text), make("span", "muted", line ?? ""));
