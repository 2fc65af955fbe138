// The marks that a record puts on a board.

import { icon, make } from "./dom.js";
import { t } from "./words.js";

/** @import { MarkView } from "./messages.js" */

/** A longer label would cover its neighbours. */
const LONGEST_LABEL = 4;

/** @param {MarkView} mark */
export const markName = (mark) => (mark.type === "label" ? mark.text : t(`mark.${mark.type}`));

/** @param {MarkView} mark */
export function markElement(mark) {
  if (mark.type !== "label") return make("span", "mark", icon(mark.type));
  const letters = [...mark.text].slice(0, LONGEST_LABEL);
  return make("span", letters.length > 2 ? "mark long" : "mark", letters.join(""));
}
