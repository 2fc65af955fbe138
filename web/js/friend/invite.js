// The dialog that sets a game with a friend going.

import { listClocks, readClock } from "../clocks.js";
import { byId, choose, chosen, find, make, onClick, setText } from "../dom.js";
import { gameName, hasStones } from "../names.js";
import { listRules, rulesOf } from "../opening-rules.js";
import { remember, settings } from "../settings.js";
import { sideName, t } from "../words.js";

/** @import { ClockChoice, View } from "../messages.js" */
/** @import { Friends } from "./friends.js" */

/**
 * @typedef {object} Terms
 * @property {boolean} isLive on a host, and not by message
 * @property {string} game
 * @property {string | undefined} start
 * @property {number | null} seat the inviter's; null draws lots
 * @property {ClockChoice | null} clock
 * @property {string | null} rule
 */

const dialog = find("invite-dialog", HTMLDialogElement);
const gameMenu = find("invite-game", HTMLSelectElement);
const clockMenu = find("invite-clock", HTMLSelectElement);
const ruleMenu = find("invite-rule", HTMLSelectElement);
const nameBox = find("invite-name", HTMLInputElement);
const startBox = find("invite-start", HTMLInputElement);

/**
 * @param {string} value
 * @param {string} text
 */
const option = (value, text) => Object.assign(make("option"), { value, text });

function offerRules() {
  const rules = rulesOf(gameMenu.value);
  listRules(ruleMenu, rules, rules.includes(ruleMenu.value) ? ruleMenu.value : "none");
  byId("invite-rule-row").hidden = rules.length === 0;
}

/** @param {View} view */
function drawChoices({ board, start }) {
  const hasRule = ruleMenu.value !== "none";
  const isLive = chosen("invite-way") === "live";
  for (const [seat, side] of ["x", "o"].entries()) {
    // Under an opening rule the colours are settled later.
    setText(`invite-seat-${seat}`, hasRule ? t(`invite.seat.${side}`) : sideName(side, hasStones(gameMenu.value)));
  }
  setText("invite-rule-note", hasRule ? t(`opening.${ruleMenu.value}.steps`) : "");
  setText("invite-way-note", t(isLive ? "invite.live.note" : "invite.message.note"));
  byId("invite-clock-row").hidden = !isLive;
  byId("invite-start-row").hidden = hasRule || start === null || gameMenu.value !== board.game;
}

/**
 * @param {Friends} friends
 * @param {() => View} current
 * @param {() => void} onInvite
 */
export function listenToInvite(friends, current, onInvite) {
  onClick("invite", async () => {
    await friends.ready;
    const view = current();
    const listed = [...find("game", HTMLSelectElement).options].filter(({ hidden }) => !hidden);
    const games = listed.map(({ value }) => value).filter((game) => game !== "custom");
    gameMenu.replaceChildren(...games.map((game) => option(game, gameName(game))));
    gameMenu.value = view.board.game;
    listClocks(clockMenu, settings.clock ?? "");
    offerRules();
    nameBox.value = settings.name ?? "";
    // A position that nobody has moved in was dealt or set up to be played from.
    startBox.checked = view.plies === 0;
    byId("invite-way").hidden = !friends.host;
    choose("invite-way", friends.host ? "live" : "message");
    drawChoices(view);
    dialog.showModal();
  });
  gameMenu.addEventListener("change", offerRules);
  dialog.addEventListener("change", () => drawChoices(current()));
  onClick("invite-cancel", () => dialog.close());
  dialog.addEventListener("submit", () => {
    remember({ name: nameBox.value.trim() });
    const seat = chosen("invite-seat");
    const isFromBoard = startBox.checked && !byId("invite-start-row").hidden;
    onInvite();
    friends.invite({
      isLive: chosen("invite-way") === "live",
      game: gameMenu.value,
      start: (isFromBoard && current().start) || undefined,
      seat: seat ? Number(seat) : null,
      clock: readClock(clockMenu.value),
      rule: ruleMenu.value === "none" ? null : ruleMenu.value,
    });
  });
}
