// What a lesson writes over a board: threats, a diagram's numbers, and the names of the rows.

import { make } from "../dom.js";
import { placeOf } from "../grid.js";

/** @import { Board } from "../board.js" */
/** @import { CellMark } from "../messages.js" */

export class Marks {
  #layer = Object.assign(make("div", "cell-marks"), { ariaHidden: "true" });
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.root.append(this.#layer);
  }

  /**
   * Follows a drawing of the board, whose buttons it describes further.
   * @param {CellMark[]} marks
   * @param {boolean} showsRows
   */
  draw(marks, showsRows) {
    const { shape, buttons, root } = this.#board;
    if (!shape) return;
    const cells = shape.cells.map(() => make("div"));
    for (const { cell, threats, number, isInReach, text } of marks) {
      const mark = make("span", threats.map((side) => `threat-${side}`).join(" "), String(number ?? "!"));
      mark.classList.toggle("number", number !== null);
      mark.classList.toggle("in-reach", isInReach);
      cells[cell]?.append(mark);
      const button = buttons[placeOf(cell, shape.columns).column];
      if (text) button?.setAttribute("aria-description", `${button.getAttribute("aria-description")}. ${text}`);
    }
    for (let row = 0; showsRows && row < shape.rows; row++) {
      cells[row * shape.columns]?.setAttribute("data-row", String(shape.rows - row));
    }
    root.classList.toggle("striped", showsRows);
    this.#layer.replaceChildren(...cells);
  }

  /**
   * Takes the mark off a cell that a disc is falling on.
   * @param {number | null} cell
   */
  erase(cell) {
    this.#layer.children[cell ?? -1]?.replaceChildren();
  }
}
