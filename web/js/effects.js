// Animations. The board already shows the true position, so one that is cut short loses nothing.

import { make } from "./dom.js";
import { placeOf } from "./grid.js";

/** @import { Board } from "./board.js" */
/** @import { PlayedMove } from "./messages.js" */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Board} board
 * @param {PlayedMove} played
 */
export function animate(board, played) {
  const cell = board.cells[played.cell ?? -1];
  const disc = cell?.querySelector(".disc");
  if (played.cell === null || !board.shape || !cell || !disc || prefersStillness()) return;
  const { columns, drops } = board.shape;
  const { row, column } = placeOf(played.cell, columns);
  if (drops) return fall(disc, row);
  if (played.power === "sabotage") return turnOver(cell, disc, played);
  disc.animate({ scale: [0.3, 1.12, 1] }, { duration: 220, easing: "ease-out" });
  if (played.power === "bomb") explode(board, row, column, played);
  if (played.power === "mystic") {
    flash(cell, make("span", "burst", "+1"), { translate: ["0 0", "0 -130%"], opacity: [1, 1, 0] }, 1100);
  }
}

/**
 * Shows an element for the length of one animation.
 * @param {Element} parent
 * @param {HTMLElement} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
function flash(parent, element, frames, duration) {
  parent.append(element);
  element.animate(frames, { duration, easing: "ease-out" }).onfinish = () => element.remove();
}

/**
 * @param {Element} disc
 * @param {number} row
 */
function fall(disc, row) {
  const frames = [
    { translate: `0 calc(${-(row + 1.15)} * var(--cell))`, easing: "cubic-bezier(0.4, 0, 0.9, 0.6)" },
    { translate: "0 0", offset: 0.72, easing: "ease-out" },
    { translate: "0 -14%", offset: 0.86, easing: "ease-in" },
    { translate: "0 0" },
  ];
  disc.animate(frames, { duration: 190 * Math.sqrt(row + 1.15) });
}

/**
 * The stone lands in the mover's colour, and flips to the other.
 * @param {HTMLElement} cell
 * @param {Element} disc
 * @param {PlayedMove} played
 */
function turnOver(cell, disc, { side }) {
  const frames = { scale: ["0.3", "1", "1", "0 1", "0 1"], offset: [0, 0.1, 0.6, 0.9, 1] };
  flash(cell, make("span", `disc ${side}`), frames, 700);
  disc.animate({ scale: ["0 1", "1"] }, { delay: 500, duration: 200, fill: "backwards" });
}

/**
 * @param {Board} board
 * @param {number} row
 * @param {number} column
 * @param {PlayedMove} played
 */
function explode({ shape, rack, cells }, row, column, { cleared }) {
  if (!shape) return;
  const { columns, rows } = shape;
  const beams = [
    { area: `${row + 1} / 1 / span 1 / -1`, from: "0 0.3", to: "1 0.3" },
    { area: `1 / ${column + 1} / span ${rows} / span 1`, from: "0.3 0", to: "0.3 1" },
  ];
  for (const [index, { area, from, to }] of beams.entries()) {
    const beam = make("span", "beam");
    beam.style.gridArea = area;
    beam.style.transformOrigin = index
      ? `50% ${((row + 0.5) / rows) * 100}%`
      : `${((column + 0.5) / columns) * 100}% 50%`;
    flash(rack, beam, { scale: [from, to, to], opacity: [1, 1, 0] }, 900);
  }
  for (const [index, side] of cleared) {
    const cell = cells[index];
    if (cell) flash(cell, make("span", `disc ${side}`), { scale: [1, 1, 1.3, 0], opacity: [1, 1, 1, 0] }, 900);
  }
}
