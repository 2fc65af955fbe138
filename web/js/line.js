// Steps through a line of an analysis, a hint or a review, under the board. The game itself stays where it is.

import { byId, make, onClick, redraw, setEnabled, setText } from "./dom.js";
import { t } from "./words.js";

/** @import { LineMove, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

const list = byId("line-moves");

/**
 * A move with its side's disc. Its name alone could be any number.
 * @param {LineMove} move
 */
export const moveChip = ({ name, side }) => [make("span", `disc ${side}`), name];

/**
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToLine(send, current) {
  /** @param {(shown: number) => number} step */
  const go = (step) => {
    const { line, at } = current();
    if (line) send({ type: "preview", moves: line.moves.map(({ name }) => name), shown: step(line.shown), at });
  };
  onClick("line-back", () => go((shown) => shown - 1));
  onClick("line-forward", () => go((shown) => shown + 1));
  onClick("line-close", () => send({ type: "closePreview" }));
  list.addEventListener("click", ({ target }) => {
    const chip = target instanceof Element ? target.closest("button") : null;
    if (chip) go(() => Number(chip.value));
  });
}

/** @param {View} view */
export function drawLine({ line, legend }) {
  setText("legend", legend ?? "");
  byId("line-bar").hidden = !line;
  document.body.classList.toggle("previewing", !!line?.shown);
  if (!line) return;
  redraw(list, line.moves, () =>
    line.moves.map((move, index) => {
      const chip = Object.assign(make("button", "", ...moveChip(move)), { value: String(index + 1) });
      chip.ariaLabel = t("history.move", { number: index + 1, side: t(`side.${move.side}`), move: move.name });
      return chip;
    }),
  );
  for (const [index, chip] of [...list.querySelectorAll("button")].entries()) {
    const isCurrent = index + 1 === line.shown;
    chip.classList.toggle("later", index >= line.shown);
    chip.ariaCurrent = String(isCurrent);
    if (isCurrent) list.scrollLeft = chip.offsetLeft - list.clientWidth / 2;
  }
  setEnabled("line-back", line.shown > 0);
  setEnabled("line-forward", line.shown < line.moves.length);
  setEnabled("line-close", line.shown > 0);
}
