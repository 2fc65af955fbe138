// The message at the foot of the page: something was refused, or the engine is out of reach.

import { byId, setText } from "./dom.js";
import { t } from "./words.js";

/** @import { Trouble } from "./connection.js" */

let refusal = "";
/** @type {Trouble | undefined} */
let trouble;

/** @param {string} text empty to take the message away */
export function showFault(text) {
  refusal = text;
  drawFault();
}

/** @param {Trouble | undefined} news */
export function showTrouble(news) {
  trouble = news;
  drawFault();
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
