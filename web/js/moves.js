// The move list, with its variations.

import { byId, isGone, make, onClick, redraw, setEnabled } from "./dom.js";
import { ignoreRepeat } from "./double-tap.js";
import { language, t } from "./words.js";

/** @import { MoveRow, Request, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** Deeper variations would leave no room for their moves. */
const DEEPEST_INDENT = 4;
const BEYOND_THE_END = 2 ** 31;

const list = byId("moves");
const buttons = () => [...list.querySelectorAll("button")];

/**
 * @param {Send} send
 * @param {() => View} current
 * @param {() => void} onStep
 */
export function listenToMoves(send, current, onStep) {
  /** @param {Request} request */
  const step = (request) => {
    send(request);
    onStep();
  };
  onClick("first", () => step({ type: "goTo", ply: 0 }));
  onClick("back", () => step({ type: "back" }));
  onClick("forward", () => step({ type: "forward" }));
  onClick("last", () => step({ type: "goTo", ply: BEYOND_THE_END }));
  onClick("promote", () => send({ type: "promote", at: current().at }));
  onClick("delete-variation", (click) => {
    ignoreRepeat(click);
    send({ type: "deleteVariation", at: current().at });
  });
  onClick("restore-variation", (click) => {
    ignoreRepeat(click);
    send({ type: "restoreVariation" });
  });
  list.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) step({ type: "goToMove", node: Number(button.value) });
  });
  list.addEventListener("keydown", onKey);
}

/**
 * The list is one stop for the Tab key, and the arrow keys move within it.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const all = buttons();
  const index = all.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const row = all[index]?.parentElement;
  const moves = {
    ArrowLeft: all[index - 1],
    ArrowRight: all[index + 1],
    ArrowUp: row?.previousElementSibling?.querySelector("button"),
    ArrowDown: row?.nextElementSibling?.querySelector("button"),
    Home: all[0],
    End: all.at(-1),
  };
  if (event.altKey || event.metaKey || !Object.hasOwn(moves, event.key)) return;
  event.preventDefault();
  moves[/** @type {keyof typeof moves} */ (event.key)]?.focus();
}

/** @param {MoveRow} row */
function contents({ depth, moves, hasMore }) {
  const chips = moves.map(({ node, name, side, ply, judgement, hasComment }) => {
    const button = make("button", hasComment ? "commented" : "", make("span", `disc ${side}`), name + judgement);
    const move = t("history.move", { number: ply, side: t(`side.${side}`), move: name + judgement });
    const label = hasComment ? t("notes.commented", { move }) : move;
    button.ariaLabel = button.title = depth > 0 ? t("history.variation", { move: label }) : label;
    button.value = String(node);
    return button;
  });
  const number = moves[0]?.ply ?? 1;
  const lead = number > 1 || depth > 0 ? [make("span", "muted", `${number}.`)] : [];
  return [...lead, ...chips, ...(hasMore ? [make("span", "muted", "…")] : [])];
}

/** @param {View} view */
export function drawMoves({ moveList, node, ply, plies, inVariation, canRestoreVariation }) {
  const moved = String(node) !== list.dataset.node;
  const hadFocus = document.activeElement?.closest("#moves, #variation, #restore-variation")
    ? document.activeElement
    : null;
  Object.assign(list.dataset, { ply, node });
  for (const id of ["first", "back"]) setEnabled(id, ply > 0);
  for (const id of ["forward", "last"]) setEnabled(id, ply < plies);
  byId("no-moves").hidden = moveList.length > 0;
  list.hidden = moveList.length === 0;
  list.classList.toggle("branched", moveList.length > 1);
  byId("variation").hidden = !inVariation;
  byId("restore-variation").hidden = !canRestoreVariation;

  drawRows(moveList);
  const stop = markCurrent(moveList, node);
  if (isGone(hadFocus)) stop?.focus({ preventScroll: true });
  // Measuring now would lay out the whole page inside the task that handles the move.
  if (moved) requestAnimationFrame(scrollToCurrent);
}

/** @param {MoveRow[]} moveList */
function drawRows(moveList) {
  while (list.children.length > moveList.length) list.lastElementChild?.remove();
  while (list.children.length < moveList.length) list.append(make("li"));
  for (const [index, item] of list.querySelectorAll("li").entries()) {
    const row = moveList[index];
    if (!row) continue;
    const { depth, moves, hasMore } = row;
    item.className = depth > 0 ? "variation" : "";
    item.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
    const key = moves.map((move) => [move.node, move.name, move.side, move.judgement, move.hasComment]).join();
    redraw(item, [key, depth, hasMore, language()], () => contents(row));
  }
}

/**
 * @param {MoveRow[]} moveList
 * @param {number} node
 * @returns {HTMLButtonElement | undefined} the one at which the Tab key stops
 */
function markCurrent(moveList, node) {
  const listed = moveList.flatMap((row) => row.moves);
  const current = listed.findIndex((move) => move.node === node);
  const stop = Math.max(current, 0);
  const all = buttons();
  for (const [index, button] of all.entries()) {
    button.ariaCurrent = String(index === current);
    button.tabIndex = index === stop ? 0 : -1;
    button.classList.toggle("later", !listed[index]?.isShown);
  }
  return all[stop];
}

/** A move that can be seen stays under the finger that picked it. */
function scrollToCurrent() {
  const { offsetTop = 0, offsetHeight = 0 } = buttons().find((button) => button.tabIndex === 0) ?? {};
  list.scrollTop = Math.min(Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight), offsetTop);
}
