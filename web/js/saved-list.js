// The list of saved games, the latest first.

import { byId, icon, make, onClick, redraw, setText } from "./dom.js";
import { gameName, hasStones, playerNames } from "./names.js";
import { HUMAN } from "./settings.js";
import { deleteGame, entries, restoreGame } from "./store.js";
import { language, languageOf, sideName, t } from "./words.js";

/** @import { SavedGame } from "./messages.js" */
/** @import { Entry } from "./store.js" */
/** @import { Send } from "./transport.js" */

const TOOLS = ["review", "export", "delete"];
const FIRST_ROWS = 3;
/** Beyond the first few, the list is turned a page at a time, so that its length costs nothing. */
const PAGE_ROWS = 20;

const list = byId("saved");
/** Which games are listed, counted from the latest. */
let [from, to] = [0, FIRST_ROWS];
/** The game on the board. */
let currentId = "";
/** The game before it, which an empty move list offers to return to if it is unfinished. */
let leftId = "";
/** The game deleted last, whose row offers to bring it back. @type {Entry | undefined} */
let deleted;
/** A game keeps its row and buttons, or a click or the keyboard's focus could be lost with them. @type {Map<string, HTMLElement>} */
let rows = new Map();
/** @type {Map<string, Intl.DateTimeFormat>} */
const dateFormats = new Map();
let timer = 0;

/** @param {number} time */
function dateOf(time) {
  const locale =
    navigator.languages.find((tag) => /^\w+-[A-Z]{2}$/.test(tag) && languageOf(tag) === language()) ?? language();
  const format =
    dateFormats.get(locale) ?? new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  dateFormats.set(locale, format);
  return format.format(time);
}

/** @param {SavedGame} saved */
function outcomeOf({ game, result }) {
  if (!result) return t("saved.unfinished");
  return result.winner ? t("saved.won", { side: sideName(result.winner, hasStones(game)) }) : t("saved.drawn");
}

/** @param {Entry} entry */
function describe({ saved, playedAt }) {
  const { result, names, players, played } = saved;
  const isOthers = result !== null && result.players === null;
  const seated = playerNames(saved.game, isOthers ? [HUMAN, HUMAN] : (result?.players ?? players));
  const shown = seated.map((name, side) => (result?.players ? name : (names[side] ?? name)));
  const length = t("moves", { n: played ? played.split(" ").length : 0 });
  return [`${gameName(saved.game)} · ${shown.join(" – ")}`, `${outcomeOf(saved)} · ${length}`, dateOf(playedAt)];
}

/** @param {string} id */
function newRow(id) {
  const item = make("li", "", make("button", "entry"), ...TOOLS.map((action) => make("button", "quiet", icon(action))));
  item.dataset.id = id;
  return item;
}

/**
 * @param {HTMLElement} item
 * @param {Entry} entry
 */
function drawRow(item, entry) {
  const [main, ...tools] = item.querySelectorAll("button");
  if (!main) return;
  const [isDeleted, isCurrent] = [entry === deleted, entry.id === currentId];
  redraw(main, [entry.playedAt, entry.saved.players, entry.saved.played, isDeleted, isCurrent, language()], () => {
    const [title = "", ...details] = describe(entry);
    if (isDeleted && item.contains(document.activeElement)) main.focus();
    main.dataset.action = isDeleted ? "restore" : "open";
    main.ariaCurrent = String(isCurrent);
    for (const [index, tool] of tools.entries()) {
      tool.dataset.action = TOOLS[index];
      tool.title = t(`saved.${TOOLS[index]}`);
      tool.ariaLabel = `${tool.title}: ${title}`;
      tool.hidden = isDeleted;
    }
    const [heading = "", ...rest] = isDeleted ? [t("saved.restore"), title] : [title, ...details];
    return [make("b", "", heading), ...rest.flatMap((text) => [" ", make("span", "muted", text)])];
  });
}

function draw() {
  timer = 0;
  if (deleted && entries.has(deleted.id)) deleted = undefined;
  const all = [...entries.values(), ...(deleted ? [deleted] : [])].sort((one, other) => other.playedAt - one.playedAt);
  if (from >= all.length && from > 0) [from, to] = [0, PAGE_ROWS];
  const [kept, focused] = [rows, document.activeElement];
  rows = new Map();
  for (const entry of all.slice(from, to)) {
    const item = kept.get(entry.id) ?? newRow(entry.id);
    drawRow(item, entry);
    rows.set(entry.id, item);
  }
  for (const [id, item] of kept) if (!rows.has(id)) item.remove();
  let next = list.firstElementChild;
  for (const item of rows.values()) {
    if (item === next) next = next.nextElementSibling;
    else list.insertBefore(item, next);
  }
  // A row that changes place loses the focus.
  if (focused instanceof HTMLElement && document.activeElement === document.body)
    focused.focus({ preventScroll: true });
  if (!leftId && all[0]?.id !== currentId) leftId = all[0]?.id ?? "";
  byId("carry-on").hidden = leftId === currentId || entries.get(leftId)?.saved.result !== null;
  list.hidden = all.length === 0;
  byId("no-saved").hidden = all.length > 0;
  byId("saved-pages").hidden = from === 0 && all.length <= to;
  byId("newer").hidden = from === 0;
  byId("older").hidden = all.length <= to;
  setText("older", t("saved.older", { n: all.length - to }));
}

/**
 * @param {number} start
 * @param {number} focusedRow
 */
function turnTo(start, focusedRow = 0) {
  [from, to] = [start, start + PAGE_ROWS];
  draw();
  list.children[focusedRow]?.querySelector("button")?.focus();
}

/**
 * The list is drawn in a task of its own, so that the board never waits for it.
 * @param {string} id the game on the board
 */
export function drawSavedGames(id) {
  // The game that has just been left is among the latest.
  if (id !== currentId && !entries.has(id) && !deleted) [from, to] = [0, FIRST_ROWS];
  if (id !== currentId && entries.has(currentId)) leftId = currentId;
  currentId = id;
  if (!timer) timer = setTimeout(draw);
}

/**
 * @param {Send} send
 * @param {{ onOpen(): void, onCurrentDeleted(): void }} listeners
 */
export function listenToSavedGames(send, { onOpen, onCurrentDeleted }) {
  /** @param {Entry | undefined} entry */
  const reopen = (entry, review = false) => {
    if (entry) send({ type: "reopen", saved: entry.saved, review });
    onOpen();
  };
  onClick("carry-on", () => reopen(entries.get(leftId)));
  onClick("older", () => (to === FIRST_ROWS ? turnTo(0, FIRST_ROWS) : turnTo(to)));
  onClick("newer", () => turnTo(from - PAGE_ROWS));
  list.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const action = button?.dataset.action;
    if (action === "restore" && deleted) return restoreGame(deleted);
    const entry = entries.get(button?.parentElement?.dataset.id ?? "");
    if (!entry) return;
    if (action === "export") return send({ type: "export", saved: entry.saved });
    if (action === "delete") {
      deleted = entry;
      deleteGame(entry.id);
      return entry.id === currentId ? onCurrentDeleted() : undefined;
    }
    reopen(entry, action === "review");
  });
}
