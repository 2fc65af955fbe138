// The move list.

import { byId, make, onClick, redraw, setEnabled } from "./dom.js";
import { language, t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

const list = byId("moves");
let [ply, length] = [0, 0];

/** @param {Send} send */
export function listenToMoves(send) {
  onClick("first", () => send({ type: "goTo", ply: 0 }));
  // Counting here keeps quick presses from asking twice for the same move.
  onClick("back", () => send({ type: "goTo", ply: ply > 0 ? --ply : 0 }));
  onClick("forward", () => send({ type: "goTo", ply: ++ply }));
  onClick("last", () => send({ type: "goTo", ply: length }));
  list.addEventListener("click", (event) => {
    const index = [...list.children].findIndex((item) => event.composedPath().includes(item));
    if (index >= 0) send({ type: "goTo", ply: index + 1 });
  });
}

/** @param {View} view */
export function drawMoves(view) {
  const moved = view.ply !== Number(list.dataset.ply);
  [ply, length] = [view.ply, view.moves.length];
  list.dataset.ply = String(ply);
  for (const id of ["first", "back"]) setEnabled(id, ply > 0);
  for (const id of ["forward", "last"]) setEnabled(id, ply < length);
  byId("no-moves").hidden = length > 0;
  list.hidden = length === 0;

  while (list.children.length > length) list.lastElementChild?.remove();
  while (list.children.length < length) list.append(make("li", "", make("button")));
  const buttons = list.querySelectorAll("button");
  for (const [index, { name, side }] of view.moves.entries()) {
    const button = buttons[index];
    if (!button) continue;
    redraw(button, [name, side, language()], () => {
      button.ariaLabel = button.title = t("history.move", { number: index + 1, side: t(`side.${side}`), move: name });
      return [make("span", `disc ${side}`), name];
    });
    button.ariaCurrent = String(index + 1 === ply);
    // One stop for the Tab key: the arrows above the list step through it.
    button.tabIndex = index + 1 === Math.max(ply, 1) ? 0 : -1;
    button.classList.toggle("later", index >= ply);
  }
  // Measuring now would lay out the whole page inside the task that handles the move.
  if (moved) requestAnimationFrame(scrollToCurrent);
}

function scrollToCurrent() {
  list.scrollTop = (list.querySelectorAll("button")[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}
