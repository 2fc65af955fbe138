// Choosing the game, its size, its start, and how it is drawn.

import { byId, choose, chosen, find, onClick, setText } from "./dom.js";
import { gameName } from "./names.js";
import { listRules, rulesOf } from "./opening-rules.js";
import { openSectionOf } from "./sections.js";
import { remember, settings } from "./settings.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** What the form allows. The controller has the last word. */
const SIZES = { drop: { least: 4, columns: 16, rows: 13 }, free: { least: 2, columns: 20, rows: 20 } };
/** A drop board has at most so many cells, with a spare one above each column. */
const DROP_CELLS = 128;

const menu = find("game", HTMLSelectElement);
const dialog = find("custom-dialog", HTMLDialogElement);
const columns = find("columns", HTMLInputElement);
const rows = find("rows", HTMLInputElement);
const lineLength = find("line-length", HTMLInputElement);
const ruleMenu = find("custom-rule", HTMLSelectElement);
const openingMenu = find("opening-rule", HTMLSelectElement);
const numbers = find("numbers", HTMLInputElement);
const flip = find("flip", HTMLInputElement);

function boundSizes() {
  const drops = chosen("family") === "drop";
  const sizes = SIZES[drops ? "drop" : "free"];
  const fitting = drops ? Math.floor(DROP_CELLS / (columns.valueAsNumber || 1)) - 1 : sizes.rows;
  Object.assign(columns, { min: sizes.least, max: sizes.columns });
  Object.assign(rows, { min: sizes.least, max: Math.max(sizes.least, Math.min(sizes.rows, fitting)) });
  lineLength.max = String(Math.max(Number(columns.value), Number(rows.value), 2));
  const hasRules = chosen("family") === "free" && lineLength.valueAsNumber === 5;
  byId("custom-rule-row").hidden = !hasRules;
}

/**
 * @param {Send} send
 * @param {() => View} current
 * @param {() => void} redraw
 */
export function listenToGames(send, current, redraw) {
  /**
   * @param {string} game
   * @param {string | undefined} rule
   */
  const begin = (game, rule = rulesOf(game).find((rule) => rule === settings.rule)) =>
    send({ type: "newGame", game, levelStart: settings.levelStart, rule });
  onClick("new", () => begin(current().board.game, current().rule ?? undefined));
  openingMenu.addEventListener("change", () => {
    remember({ rule: openingMenu.value });
    begin(current().board.game);
  });
  byId("start").addEventListener("change", () => {
    remember({ levelStart: chosen("start") === "level", rule: "none" });
    begin(current().board.game);
  });
  flip.addEventListener("change", () => {
    remember({ rowOneAtBottom: flip.checked });
    send({ type: "rowOneAtBottom", on: flip.checked });
  });
  numbers.addEventListener("change", () => {
    remember({ moveNumbers: numbers.checked });
    redraw();
  });
  onClick("show-rules", () => {
    const rules = find("rules", HTMLDetailsElement);
    rules.open = true;
    openSectionOf(rules);
    rules.querySelector("summary")?.focus({ preventScroll: true });
    byId("trinity-card").scrollIntoView({ block: "nearest" });
  });
  menu.addEventListener("change", () => {
    if (menu.value !== "custom") return begin(menu.value);
    const { board } = current();
    menu.value = board.game;
    choose("family", board.drops ? "drop" : "free");
    columns.valueAsNumber = board.columns;
    rows.valueAsNumber = board.rows;
    lineLength.valueAsNumber = board.lineLength;
    ruleMenu.value = /(exact|renju)$/.exec(board.game)?.[1] ?? "";
    boundSizes();
    dialog.showModal();
  });
  dialog.addEventListener("input", boundSizes);
  dialog.addEventListener("submit", () => {
    const rule = byId("custom-rule-row").hidden ? "" : ruleMenu.value;
    const size = `${columns.valueAsNumber}x${rows.valueAsNumber}`;
    begin([chosen("family"), size, lineLength.valueAsNumber, rule].filter(Boolean).join(":"));
  });
  onClick("custom-cancel", () => dialog.close());
}

/** @param {View} view */
export function drawGames({ board, trinity, levelStart, rule, table }) {
  const sized = find("sized-game", HTMLOptionElement);
  sized.hidden = sized.disabled = !board.game.includes(":");
  const name = gameName(board.game);
  if (!sized.hidden) Object.assign(sized, { value: board.game, text: name });
  // Setting it again would disturb an open menu.
  if (menu.value !== board.game) menu.value = board.game;
  document.title = `${table?.isOwnTurn ? `● ${t("table.title")} · ` : ""}${name} · inarow`;
  byId("flip-row").hidden = board.rowOneAtBottom === null;
  flip.checked = board.rowOneAtBottom === true;
  byId("numbers-row").hidden = !board.stones;
  numbers.checked = settings.moveNumbers;
  byId("start-card").hidden = levelStart === null || !!rule;
  byId("opening-card").hidden = rulesOf(board.game).length === 0 && !rule;
  listRules(openingMenu, rulesOf(board.game), rule ?? "none");
  setText("opening-note", rule ? t(`opening.${rule}.steps`) : "");
  byId("trinity-card").hidden = !trinity;
  choose("start", levelStart ? "level" : "standard");
}
