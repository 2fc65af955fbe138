// The message at the foot of the page: something was refused, or the engine is out of reach.

import { byId, setText } from "./dom.js";
import { announce } from "./headline.js";
import { t } from "./words.js";

/** @import { Trouble } from "./connection.js" */

let refusal = "";
/** @type {Trouble | undefined} */
let trouble;
/** What had the keyboard when the page went inert, which takes it away. @type {Element | null} */
let focused = null;

/** @param {string} text empty to take the message away */
export function showFault(text) {
  refusal = text;
  drawFault();
}

/** @param {Trouble | undefined} news */
export function showTrouble(news) {
  if (!trouble) focused = document.activeElement;
  const hasKeyboard = document.activeElement === document.body || byId("fault").contains(document.activeElement);
  trouble = news;
  drawFault();
  if (trouble) return;
  if (hasKeyboard && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  announce(t("lost.over"));
}

/** This comes after the rest of the page is drawn, as it may cover the status. */
export function drawFault() {
  const isLost = trouble !== undefined && trouble !== "silent";
  byId("fault").hidden = !trouble && !refusal;
  byId("reconnect").hidden = !trouble;
  byId("dismiss").hidden = !!trouble;
  setText("fault-text", trouble ? t(`lost.${trouble}`) : refusal);
  byId("board").inert = byId("side").inert = byId("game").inert = isLost;
  if (!isLost) return;
  setText("status", t("status.offline"));
  document.body.dataset.stage = "lost";
}
