// The list of saved games, the latest first.

import { byId, icon, make, onClick, redraw, setEnabled, setText } from "../dom.js";
import { ignoreRepeat } from "../double-tap.js";
import { gameName, outcomeOf, playerNames, recordNames } from "../names.js";
import { language, languageOf, t } from "../words.js";
import { movesOf } from "./format.js";
import { library } from "./shared.js";

/** @import { SavedGame } from "../messages.js" */
/** @import { Send } from "../transport.js" */
/** @import { Entry } from "./format.js" */

const TOOLS = ["review", "export", "delete"];
const FIRST_ROWS = 3;
/** Beyond the first few, the list is turned a page at a time, so that its length costs nothing. */
const PAGE_ROWS = 20;

const list = byId("saved");
/** Which games are listed, counted from the latest. */
let page = { from: 0, to: FIRST_ROWS };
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
  const regional = navigator.languages.find((tag) => /^\w+-[A-Z]{2}$/.test(tag) && languageOf(tag) === language());
  const locale = regional ?? language();
  const format =
    dateFormats.get(locale) ?? new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  dateFormats.set(locale, format);
  return format.format(time);
}

/** @param {SavedGame} saved */
function titleOf(saved) {
  const names = saved.kind === "record" ? recordNames(saved) : playerNames(saved.game, saved.players);
  return `${gameName(saved.game)} · ${names.join(" – ")}`;
}

/** @param {Entry} entry */
function detailsOf({ saved, playedAt }) {
  const length = t("moves", { n: movesOf(saved.played).length });
  return [`${outcomeOf(saved)} · ${length}`, dateOf(playedAt)];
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
  const isDeleted = entry === deleted;
  const isCurrent = entry.id === currentId;
  const title = titleOf(entry.saved);
  const heading = isDeleted ? t("saved.restore") : title;
  const details = isDeleted ? [title] : detailsOf(entry);
  redraw(main, [heading, details, isCurrent, language()], () => {
    if (isDeleted && item.contains(document.activeElement)) main.focus();
    main.dataset.action = isDeleted ? "restore" : "open";
    main.ariaCurrent = String(isCurrent);
    for (const [index, tool] of tools.entries()) {
      tool.dataset.action = TOOLS[index];
      tool.title = t(`saved.${TOOLS[index]}`);
      tool.ariaLabel = `${tool.title}: ${title}`;
      tool.hidden = isDeleted;
    }
    return [make("b", "", heading), ...details.flatMap((text) => [" ", make("span", "muted", text)])];
  });
}

/** @param {Entry[]} entries */
function drawRows(entries) {
  const before = rows;
  const focused = document.activeElement;
  rows = new Map();
  for (const entry of entries) {
    const item = before.get(entry.id) ?? newRow(entry.id);
    drawRow(item, entry);
    rows.set(entry.id, item);
  }
  for (const [id, item] of before) if (!rows.has(id)) item.remove();
  let next = list.firstElementChild;
  for (const item of rows.values()) {
    if (item === next) next = next.nextElementSibling;
    else list.insertBefore(item, next);
  }
  // A row that changes place loses the focus.
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
}

function draw() {
  timer = 0;
  if (deleted && library.get(deleted.id)) deleted = undefined;
  const all = library.entries();
  setEnabled("back-up", all.length > 0);
  if (deleted) all.push(deleted);
  all.sort((one, other) => other.playedAt - one.playedAt);
  if (page.from >= all.length && page.from > 0) page = { from: 0, to: PAGE_ROWS };
  const { from, to } = page;
  drawRows(all.slice(from, to));
  if (!leftId && all[0]?.id !== currentId) leftId = all[0]?.id ?? "";
  byId("carry-on").hidden = leftId === currentId || library.get(leftId)?.saved.result !== null;
  list.hidden = all.length === 0;
  byId("no-saved").hidden = all.length > 0;
  byId("saved-pages").hidden = from === 0 && all.length <= to;
  byId("newer").hidden = from === 0;
  byId("older").hidden = all.length <= to;
  setText("older", t("saved.older", { n: all.length - to }));
}

/**
 * @param {number} from
 * @param {number} focusedRow
 */
function turnTo(from, focusedRow = 0) {
  page = { from, to: from + PAGE_ROWS };
  draw();
  list.children[focusedRow]?.querySelector("button")?.focus();
}

/**
 * The list is drawn in a task of its own, so that the board never waits for it.
 * @param {string} id the game on the board
 */
export function drawSavedGames(id) {
  if (id !== currentId) {
    // The game that has just been left is among the latest.
    if (!library.get(id) && !deleted) page = { from: 0, to: FIRST_ROWS };
    if (library.get(currentId)) leftId = currentId;
  }
  currentId = id;
  if (!timer) timer = setTimeout(draw);
}

/**
 * @param {Send} send
 * @param {() => void} onOpen
 */
export function listenToSavedGames(send, onOpen) {
  /** @param {Entry | undefined} entry */
  const reopen = (entry, review = false) => {
    if (entry) send({ type: "reopen", saved: entry.saved, review });
    onOpen();
  };
  onClick("carry-on", () => reopen(library.get(leftId)));
  onClick("older", () => (page.to === FIRST_ROWS ? turnTo(0, FIRST_ROWS) : turnTo(page.to)));
  onClick("newer", () => turnTo(page.from - PAGE_ROWS));
  list.addEventListener("click", async (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const action = button?.dataset.action;
    const entry = library.get(button?.parentElement?.dataset.id ?? "");
    if (action === "restore" && deleted) {
      ignoreRepeat(event);
      library.restore(deleted);
    } else if (entry && action === "delete") {
      ignoreRepeat(event);
      deleted = (await library.delete(entry.id)) ?? deleted;
    } else if (entry && action === "export") {
      send({ type: "export", saved: entry.saved });
    } else if (entry) {
      reopen(entry, action === "review");
    }
  });
}
