// Choosing who plays, and on what clock.

import { clockInAddress } from "./address.js";
import { listClocks, readClock } from "./clocks.js";
import { byId, choose, chosen, find } from "./dom.js";
import { playersOf, remember, seatingOf, settings } from "./settings.js";

/** @import { View } from "./messages.js" */
/** @import { Seating } from "./settings.js" */
/** @import { Send } from "./transport.js" */

const GROUPS = /** @type {const} */ ({
  mode: "mode",
  colour: "colour",
  level: "level",
  levelX: "level-x",
  levelO: "level-o",
});

/** What the person chose, or a link did, which comes back when its mode does. @type {Seating} */
let wanted = { ...settings };
/** That, with the players of the game on the board. */
let shown = wanted;

const clockMenu = find("clock", HTMLSelectElement);
let clock = clockInAddress() ?? settings.clock ?? "";

export const chosenClock = () => readClock(clock);

/** @param {Send} send */
export function listenToPlayers(send) {
  clockMenu.addEventListener("change", () => {
    clock = clockMenu.value;
    remember({ clock });
    send({ type: "clock", clock: chosenClock() });
  });
  for (const [field, id] of Object.entries(GROUPS)) {
    byId(id).addEventListener("change", () => {
      const change = { [field]: chosen(id) };
      remember(change);
      wanted = { ...wanted, ...change };
      shown = field === "mode" ? wanted : { ...shown, ...change };
      send({ type: "players", players: playersOf(shown) });
    });
  }
}

/** @param {View} view */
export function drawPlayers({ players, chosenPlayers }) {
  wanted = { ...wanted, ...seatingOf(chosenPlayers) };
  shown = { ...wanted, ...seatingOf(players) };
  for (const [field, id] of Object.entries(GROUPS)) choose(id, shown[/** @type {keyof Seating} */ (field)]);
  byId("level").hidden = byId("colour").hidden = shown.mode !== "computer";
  byId("level-x").hidden = byId("level-o").hidden = shown.mode !== "watch";
  byId("clock-row").hidden = shown.mode === "watch";
  listClocks(clockMenu, chosenClock() ? clock : "");
}
