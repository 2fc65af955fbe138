// Joins the parts of the page to the controller. The page holds no rules: it draws what it is told.

import { gameInAddress, seedInAddress, showInAddress } from "./address.js";
import { drawAnalysis } from "./analysis.js";
import { drawBoard, listenToBoard } from "./board.js";
import { byId, onClick, setEnabled } from "./dom.js";
import { animate, prefersStillness } from "./effects.js";
import { drawGames, listenToGames } from "./games.js";
import { announce, drawHeadline, fault, notice } from "./headline.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { drawPlayers, listenToPlayers } from "./players.js";
import { drawEditor, listenToPosition, paint } from "./position.js";
import { applyPreferences } from "./preferences.js";
import { drawReview } from "./review.js";
import { damaged, save, saved } from "./storage.js";
import { connect } from "./transport.js";
import { language, t } from "./words.js";

/** @import { Event, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** Long enough for a disc to land before the reply falls. With no animation there is less to wait for. */
const PACE_MS = { animated: 600, still: 250 };

/** @type {View} */
let view;
/** @type {Send | undefined} */
let transport;

/** @type {Send} */
function send(request) {
  if (!transport) return;
  fault("");
  transport(request);
}

function draw() {
  drawHeadline(view);
  drawBoard(view);
  byId("side").hidden = false;
  drawGames(view);
  drawPlayers(view);
  drawAnalysis(view);
  drawReview(view, send);
  drawEditor(view);
  setEnabled("undo", view.canUndo);
  setEnabled("redo", view.ply < view.moves.length);
  setEnabled("hint", view.canHint);
  setEnabled("review", view.moves.length > 0);
  byId("new").classList.toggle("primary", view.stage === "over");
  byId("analyze").ariaPressed = String(view.analysis !== null);
  byId("review").ariaPressed = String(view.review !== null);
  drawMoves(view);
  showInAddress(view);
  const { players, score, board, trinity } = view;
  save({ players, score, game: board.game, levelStart: trinity?.levelStart ?? saved.levelStart });
}

/** @param {Event[]} events */
function onEvents(events) {
  const last = events.at(-1);
  if (last?.type !== "view") return;
  view = last.view;
  draw();
  for (const event of events) {
    if (event.type === "notice") notice(event.text);
    if (event.type === "fault") fault(event.text);
    if (event.type !== "moved") continue;
    animate(view.board, event.step);
    announce(event.step);
  }
}

/** @param {string} phrase */
function onLost(phrase) {
  transport = undefined;
  fault(t(phrase), true);
}

/** @param {number} cell */
function pick(cell) {
  // A tap made during the computer's turn must not arrive just after its reply.
  if (view.stage !== "thinking") send(view.stage === "editing" ? paint(cell) : { type: "play", cell });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!view || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (view.board.drops && !event.repeat && /^[1-9]$/.test(key) && Number(key) <= view.board.columns) {
    pick(Number(key) - 1);
  }
}

async function start() {
  transport = await connect({ onEvents, onLost });
  const seed = seedInAddress() ?? Math.floor(Math.random() * 2 ** 32);
  const paceMs = prefersStillness() ? PACE_MS.still : PACE_MS.animated;
  send({
    type: "start",
    setup: { ...gameInAddress(), language: language(), levelStart: saved.levelStart, seed, paceMs },
  });
}

listenToBoard(pick);
listenToGames(send, () => view);
listenToPlayers(send);
listenToMoves(send);
listenToPosition(send, () => view);
for (const type of /** @type {const} */ (["undo", "redo", "hint", "step"])) onClick(type, () => send({ type }));
onClick("analyze", () => send({ type: "analyze", on: view.analysis === null }));
onClick("review", () => send({ type: "review", on: view.review === null }));
onClick("back-to-review", () => {
  send({ type: "backToReview" });
  byId("review").focus();
});
onClick("pause", () => send({ type: view.stage === "paused" ? "resume" : "pause" }));
onClick("dismiss", () => fault(""));
onClick("reconnect", () => {
  byId("reconnect").hidden = true;
  start();
});
addEventListener("keydown", onKey);

await applyPreferences(send);
await start();
if (damaged && transport) fault(t("fault.storage"));
