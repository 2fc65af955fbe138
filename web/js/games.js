// Choosing the game, its size, and Trinity's start.

import { byId, choose, chosen, find, onClick } from "./dom.js";
import { saved } from "./storage.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** What the form allows. The controller has the last word. */
const SIZES = { drop: [4, 9], free: [2, 20] };

const menu = find("game", HTMLSelectElement);
const dialog = find("custom-dialog", HTMLDialogElement);
const columns = find("columns", HTMLInputElement);
const rows = find("rows", HTMLInputElement);
const lineLength = find("line-length", HTMLInputElement);

function boundSizes() {
  const [least, most] = SIZES[chosen("family") === "drop" ? "drop" : "free"];
  for (const input of [columns, rows]) [input.min, input.max] = [String(least), String(most)];
  lineLength.max = String(Math.max(Number(columns.value), Number(rows.value), 2));
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToGames(send, current) {
  /** @param {string} game */
  const begin = (game, levelStart = saved.levelStart) => send({ type: "newGame", game, levelStart });
  onClick("new", () => begin(current().board.game));
  byId("start").addEventListener("change", () => begin("trinity", chosen("start") === "level"));
  menu.addEventListener("change", () => {
    if (menu.value !== "custom") return begin(menu.value);
    const { board } = current();
    menu.value = board.game;
    choose("family", board.drops ? "drop" : "free");
    columns.valueAsNumber = board.columns;
    rows.valueAsNumber = board.rows;
    lineLength.valueAsNumber = board.lineLength;
    boundSizes();
    dialog.showModal();
  });
  dialog.addEventListener("input", boundSizes);
  dialog.addEventListener("submit", () => {
    begin(`${chosen("family")}:${columns.valueAsNumber}x${rows.valueAsNumber}:${lineLength.valueAsNumber}`);
  });
  onClick("custom-cancel", () => dialog.close());
}

/** @param {View} view */
export function drawGames({ board, trinity }) {
  const sized = find("sized-game", HTMLOptionElement);
  sized.hidden = sized.disabled = !board.game.includes(":");
  const name = sized.hidden
    ? t(`game.${board.game}`)
    : t("game.sized", { columns: board.columns, rows: board.rows, n: board.lineLength });
  if (!sized.hidden) [sized.value, sized.text] = [board.game, name];
  // Setting it again would disturb an open menu.
  if (menu.value !== board.game) menu.value = board.game;
  document.title = `${name} · inarow`;
  byId("trinity-card").hidden = !trinity;
  choose("start", trinity?.levelStart ? "level" : "standard");
}
