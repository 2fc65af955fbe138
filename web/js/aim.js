// Where points are smaller than a fingertip, a tap only aims. A second tap on the point, or on a button, plays it.

import { button } from "./dom.js";
import { placeOf } from "./grid.js";
import { t } from "./words.js";

/** @import { Board } from "./board.js" */

/** A point at least this wide is hit every time. */
const FINGERTIP_PX = 40;
/** Where few cells are legal, a slip mostly lands on one that plays nothing. A column can only be missed sideways. */
const SPARSE_FINGERTIP_PX = 28;

export class Aim {
  #cell = -1;
  #confirm;

  /**
   * @param {Board} board
   * @param {(cell: number) => void} play
   */
  constructor(board, play) {
    this.board = board;
    this.#confirm = button("", () => {
      const cell = this.#cell;
      this.clear();
      play(cell);
    });
    this.#confirm.className = "confirm primary";
  }

  /**
   * Takes a finger's tap, and says whether it only aimed.
   * @param {number} cell
   */
  takes(cell) {
    const { shape, cells } = this.board;
    const least = shape?.phased || shape?.drops ? SPARSE_FINGERTIP_PX : FINGERTIP_PX;
    const isSmall = (cells[cell]?.offsetWidth ?? least) < least;
    const isOpen = shape?.drops ? shape.cells[cell]?.stone === null : !!shape?.cells[cell]?.legal;
    const aims = isSmall && isOpen && cell !== this.#cell;
    this.#show(aims ? cell : -1);
    return aims;
  }

  clear() {
    if (this.#cell >= 0) this.#show(-1);
  }

  /** @param {number} cell */
  #show(cell) {
    const { shape, cells, buttons, root } = this.board;
    if (!shape) return;
    const { columns } = shape;
    const { row, column } = placeOf(cell, columns);
    this.#cell = cell;
    for (const [index, element] of cells.entries()) {
      const place = placeOf(index, columns);
      element.classList.toggle("in-sight", cell >= 0 && (place.row === row || place.column === column));
      buttons[index]?.classList.toggle("aimed", index === cell);
    }
    if (cell < 0) return this.#confirm.remove();
    this.#confirm.textContent = t("board.confirm", { move: shape.cells[cell]?.name ?? "" });
    root.append(this.#confirm);
  }
}
