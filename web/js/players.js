// Who plays, and the score.

import { byId, choose, chosen, setText } from "./dom.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

const HUMAN = "human";

/** The computer players last seen, which come back when the mode does. They need not be levels. */
const remembered = { level: "medium", "level-x": "medium", "level-o": "hard" };
const GROUPS = /** @type {const} */ (["level", "level-x", "level-o"]);

/** @returns {[string, string]} */
function chosenPlayers() {
  const mode = chosen("mode");
  if (mode === "people") return [HUMAN, HUMAN];
  if (mode === "watch") return [remembered["level-x"], remembered["level-o"]];
  return chosen("colour") === "o" ? [remembered.level, HUMAN] : [HUMAN, remembered.level];
}

/** @param {Send} send */
export function listenToPlayers(send) {
  for (const id of ["mode", "colour", ...GROUPS]) {
    byId(id).addEventListener("change", () => {
      for (const group of GROUPS) remembered[group] = chosen(group) ?? remembered[group];
      send({ type: "players", players: chosenPlayers() });
    });
  }
}

/** @param {View} view */
export function drawPlayers({ players: [x, o], names, score }) {
  const people = Number(x === HUMAN) + Number(o === HUMAN);
  const mode = ["watch", "computer", "people"][people];
  if (mode === "watch") Object.assign(remembered, { "level-x": x, "level-o": o });
  if (mode === "computer") remembered.level = x === HUMAN ? o : x;
  choose("mode", mode);
  choose("colour", mode === "computer" && o === HUMAN ? "o" : "x");
  for (const group of GROUPS) choose(group, remembered[group]);
  byId("level").hidden = byId("colour").hidden = mode !== "computer";
  byId("level-x").hidden = byId("level-o").hidden = mode !== "watch";

  setText("name-x", names[0]);
  setText("name-o", names[1]);
  setText("wins", score.wins.join(" – "));
  setText("draws", score.draws ? t("score.draws", { n: score.draws }) : "");
}
