// Joins the parts of the page to the controller. The page holds no rules: it draws what it is told.

import { friendLink, gameInAddress, isReload, puzzleInAddress, searchInAddress, seedInAddress } from "./address.js";
import { drawAnalysis, listenToAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { drawClocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { byId, isGone, isTyping, onClick, setEnabled, setText } from "./dom.js";
import { download } from "./download.js";
import { drawEditor, listenToEditor, paint } from "./editor.js";
import { animate, prefersStillness } from "./effects.js";
import { drawFault, showFault, showTrouble } from "./faults.js";
import { listenToFiles } from "./files.js";
import { Friends } from "./friend/friends.js";
import { listenToInvite } from "./friend/invite.js";
import { drawCode, listenToLink } from "./friend/link.js";
import { TableCard } from "./friend/table.js";
import { drawGames, listenToGames } from "./games.js";
import { announce, drawHeadline } from "./headline.js";
import { leftInHistory, writeHistory } from "./history.js";
import { applyLanguage } from "./language.js";
import { drawLine, listenToLine } from "./line.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { drawChoices } from "./opening-rules.js";
import { chosenClock, drawPlayers, listenToPlayers } from "./players.js";
import { drawReview, listenToReview } from "./review.js";
import { Addresses } from "./saved/addresses.js";
import { listenToBackups } from "./saved/backup-buttons.js";
import { Keeper } from "./saved/keeper.js";
import { drawSavedGames, listenToSavedGames } from "./saved/list.js";
import { drawScore } from "./saved/score.js";
import { library } from "./saved/shared.js";
import { listenToSections } from "./sections.js";
import { damaged, settings } from "./settings.js";
import { listenToDiagram, showDiagram } from "./study/diagram.js";
import { Explorer } from "./study/explorer.js";
import { drawNotes, isMarking, listenToNotes, markCell } from "./study/notes.js";
import { applyTheme } from "./theme.js";
import { language, speakOfStones, t } from "./words.js";

/** @import { Part } from "./lessons/course.js" */
/** @import { Event, MarkView, Request, View } from "./messages.js" */
/** @import { Posed } from "./practice/view.js" */
/** @import { Send } from "./transport.js" */

/** Long enough for a disc to land before the reply falls. With no animation there is less to wait for. */
const PACE_MS = { animated: 600, still: 250 };

const left = leftInHistory();

/** @type {View} */
let view;
/** The `performance.now()` at which it came. */
let viewAt = 0;
/** A link that was refused stays in the address bar, to be mended, until the person goes on. */
let keepsAddress = false;
/** The search that the link asks for, until there is a position to show it of. */
let linkedSearch = searchInAddress();
let linkedPuzzle = puzzleInAddress();
let linkedFriend = friendLink(location.href);
/** What the Practice view shows, while it is open. */
let puzzle = left.puzzle;
/** Whether the lessons or the drill are open. */
let course = left.course;

const board = new Board(byId("board"), pick);
const connection = new Connection({ greeting, onEvents, onTrouble: showTrouble });
const keeper = new Keeper(library, { send: (request) => connection.send(request), onStored: notePlace }, left.kept);
const addresses = new Addresses(() => localStorage, left.kept && { id: left.kept.saved.id, query: location.search });
const friends = new Friends({ send: (request) => connection.send(request), redraw: () => view && draw() });
const tableCard = new TableCard(friends, { send, current: () => view, redraw: draw });
const explorer = new Explorer({ send, current: () => view, redraw: draw, onOpen: toTop });

/** @type {Send} */
function send(request) {
  const pasted = request.type === "open" && friendLink(request.text);
  if (pasted) return void friends.open(pasted);
  keepsAddress = false;
  showFault("");
  connection.send(request);
}

/** @returns {Promise<Request>} */
async function greeting() {
  const game = await keeper.resume(addresses.gamesAt(location.search), isReload());
  await friends.ready;
  const isDeleted = game === "deleted";
  const random = crypto.getRandomValues(new Uint32Array(3));
  const setup = {
    ...gameInAddress(),
    ...left.line,
    ...(isDeleted && { position: "" }),
    saved: isDeleted ? null : (game ?? null),
    bookmark: view?.bookmark ?? left.bookmark ?? "",
    language: language(),
    idPrefix: `${random[0]?.toString(36)}${random[1]?.toString(36)}`,
    levelStart: settings.levelStart,
    clock: chosenClock(),
    rowOneAtBottom: settings.rowOneAtBottom,
    seed: seedInAddress() ?? random[2] ?? 0,
    paceMs: prefersStillness() ? PACE_MS.still : PACE_MS.animated,
  };
  return { type: "start", setup };
}

/** Leaves word of where the tab is, for a reload and for whoever opens its address. */
function notePlace() {
  if (!view || !keeper.kept || keepsAddress) return;
  writeHistory(view, keeper.kept, { puzzle, course });
  addresses.note(keeper.kept.saved.id, view.query);
}

function toTop() {
  scrollTo({ top: 0 });
}

function showBoard() {
  board.focus();
  toTop();
}

/** @param {string} player */
async function showSearch(player) {
  const subject = view;
  linkedSearch = null;
  try {
    await (await import("./search/view.js")).openSearch(subject, player);
  } catch {
    showFault(t("fault.part"));
  }
}

/** @param {Posed} first */
async function showPractice(first) {
  linkedPuzzle = null;
  /** @param {Posed | undefined} posed */
  const onPosed = (posed) => {
    puzzle = posed;
    notePlace();
  };
  try {
    (await import("./practice/view.js")).openPractice(first, onPosed);
  } catch {
    showFault(t("fault.part"));
  }
}

/** @param {Part} first */
async function showCourse(first) {
  /** @param {Part | undefined} part */
  const onShown = (part) => {
    course = part;
    notePlace();
  };
  try {
    (await import("./lessons/course.js")).openCourse(first, onShown);
  } catch {
    showFault(t("fault.part"));
  }
}

/** @param {URL} link */
function openLinkedGame(link) {
  linkedFriend = undefined;
  // The computer must not begin the game that stands in until this one has come.
  if (view.stage === "thinking") connection.send({ type: "pause" });
  friends.open(link);
}

function drawSaved() {
  if (!view || !keeper.kept) return;
  drawScore(view, keeper.kept.saved);
  drawSavedGames(keeper.kept.saved.id);
}

/** @returns {[number, MarkView][]} */
function marksShown() {
  if (view.stage === "editing" || view.line?.shown) return [];
  /** @type {[number, MarkView][]} */
  const labels = explorer.labels(view).map(([cell, text]) => [cell, { type: "label", text }]);
  return [...labels, ...view.notes.marks];
}

function draw() {
  const focused = document.activeElement;
  speakOfStones(view.board.stones);
  document.body.dataset.pieces = view.board.stones ? "stones" : "discs";
  drawHeadline(view);
  drawLine(view);
  drawChoices(view, send);
  const mover = view.stage === "person" && !isMarking(view) ? view.side : null;
  const values = view.line?.shown ? [] : view.analysis?.moves;
  board.draw(view.board, { mover, values, numbered: settings.moveNumbers, marks: marksShown() });
  byId("side").hidden = false;
  drawGames(view);
  drawPlayers(view);
  drawAnalysis(view);
  drawReview(view);
  drawEditor(view, showBoard);
  tableCard.draw(view);
  const ownClocks = view.clocks ? { ...view.clocks, readAt: viewAt } : undefined;
  drawClocks(friends.clocks ?? ownClocks, () => view.clocks && connection.send({ type: "refresh" }));
  setEnabled("undo", view.canUndo);
  setEnabled("redo", view.ply < view.plies);
  setEnabled("search", view.stage !== "over" && view.stage !== "editing");
  setEnabled("hint", view.canHint);
  setEnabled("review", view.plies > 0 && !view.steps);
  byId("new").classList.toggle("primary", view.stage === "over" && !view.table);
  byId("review").classList.toggle("primary", view.stage === "over" && !!view.table && !view.review);
  byId("analyze").ariaPressed = String(view.analysis !== null);
  byId("review").ariaPressed = String(view.review !== null);
  drawMoves(view);
  setText("opening-name", view.openingName ?? "");
  drawNotes(view);
  explorer.draw(view);
  drawSaved();
  drawFault();
  // The control that had the keyboard may be gone.
  if (isGone(focused) && (document.activeElement === document.body || isGone(document.activeElement))) board.focus();
}

/** @param {Event} event */
function tell(event) {
  if (event.type === "fault") showFault(event.text);
  if (event.type === "file") download(event);
  if (event.type === "diagram") showDiagram(event);
  if (event.type === "qrCode") drawCode(event);
  if (event.type === "jumped") announce(event.text);
  if (event.type === "moved") {
    animate(board, event.played);
    announce(event.played.text);
  }
}

/** @param {Event[]} events */
function onEvents(events) {
  const last = events.at(-1);
  if (last?.type !== "view") return;
  const isFirst = !view;
  view = last.view;
  viewAt = performance.now();
  keepsAddress ||= isFirst && (!!linkedFriend || events.some(({ type }) => type === "fault"));
  keepsAddress &&= view.plies === 0 && !view.table;
  friends.hear(events, view);
  for (const event of events) keeper.hear(event);
  notePlace();
  draw();
  if (linkedFriend) openLinkedGame(linkedFriend);
  if (linkedSearch !== null) showSearch(linkedSearch);
  if (linkedPuzzle !== null) showPractice({ game: view.board.game, query: linkedPuzzle });
  else if (isFirst && puzzle) showPractice(puzzle);
  else if (isFirst && course) showCourse(course);
  for (const event of events) tell(event);
}

/**
 * @param {number} cell
 * @param {boolean} isDoubleTap
 */
function pick(cell, isDoubleTap) {
  if (view.stage === "editing") send(paint(cell));
  else if (isMarking(view)) send(markCell(cell, view));
  else if (view.line?.shown) send({ type: "closePreview" });
  // A tap made during the computer's turn must not arrive just after its reply.
  else if (view.stage !== "thinking" && !isDoubleTap) send({ type: "play", cell, at: view.at });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!view || event.altKey || isTyping(event) || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (key === "escape" && view.stage === "editing") {
    send({ type: "edit", edit: { type: "cancel" } });
  } else if (view.board.drops && !event.repeat && /^[1-9]$/.test(key) && Number(key) <= view.board.columns) {
    pick(Number(key) - 1, false);
  }
}

function onLanguage() {
  if (view) draw();
  send({ type: "language", language: language() });
}

function onStoreFailure() {
  if (byId("unsaved").hidden) showFault(t("fault.store"));
  byId("unsaved").hidden = false;
}

function listen() {
  listenToGames(send, () => view, draw);
  listenToSections();
  listenToPlayers(send);
  listenToInvite(
    friends,
    () => view,
    () => {
      tableCard.isInviting = true;
      showBoard();
    },
  );
  listenToLink();
  listenToLine(send, () => view);
  listenToAnalysis(send, () => view, toTop);
  listenToMoves(
    send,
    () => view,
    () => board.reveal(),
  );
  listenToReview(send, { onShow: toTop, onRetry: showBoard });
  listenToEditor(send);
  listenToFiles(send, () => view, explorer, toTop);
  listenToNotes(send, draw);
  listenToDiagram(send);
  explorer.listen();
  listenToSavedGames(send, showBoard);
  listenToBackups();
  for (const type of /** @type {const} */ (["undo", "redo", "hint", "step"])) onClick(type, () => send({ type }));
  onClick("analyze", () => send({ type: "analyze", on: view.analysis === null }));
  onClick("pause", () => send({ type: byId("pause").dataset.action === "resume" ? "resume" : "pause" }));
  onClick("search", () => showSearch(""));
  onClick("practice", () => showPractice({ game: view.board.game }));
  onClick("lessons", () => showCourse("lessons"));
  onClick("drill", () => showCourse("drill"));
  onClick("dismiss", () => {
    showFault("");
    board.focus();
  });
  onClick("reconnect", () => connection.retry());
  addEventListener("keydown", onKey);
  // A seat's link differs from its game's only in this.
  addEventListener("hashchange", () => friendLink(location.href) && friends.open(new URL(location.href)));
  addEventListener("pageshow", ({ persisted }) => persisted && library.load());
  library.addEventListener("change", drawSaved);
  library.addEventListener("failure", onStoreFailure);
}

applyTheme(byId("theme"));
try {
  await applyLanguage(onLanguage);
  listen();
  if (damaged) showFault(t("fault.storage"));
  library.load();
  connection.open();
} catch {
  // With no language loaded, the page has only the words that are written into it.
  setText("status", "inarow");
  byId("no-words").hidden = false;
  onClick("reload", () => location.reload());
}
