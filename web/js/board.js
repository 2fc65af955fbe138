// A board: a picture of the cells, and over it one button for each column or cell. A page may hold any number.

import { Aim } from "./aim.js";
import { icon, make, redraw } from "./dom.js";
import { placeOf } from "./grid.js";
import { markElement, markName } from "./marks.js";
import { sideName, t } from "./words.js";

/** @import { BoardView, CellView, Colour, MarkView, MoveValue } from "./messages.js" */

/**
 * @typedef {object} Overlay what is drawn over a position
 * @property {Colour | null} [mover] whose stone is previewed under the pointer
 * @property {MoveValue[]} [values] best first
 * @property {boolean} [numbered] whether stones show their move numbers
 * @property {[number, MarkView][]} [marks] by cell; of two on one, the later is drawn
 */

/** @typedef {(cell: number, isDoubleTap: boolean) => void} OnPick */

/** Up to this size, cells are so large that a rim of the usual share would look heavy. */
const TINY_BOARD = 5;
const MANY_MOVES = 36;
/** Not every browser counts taps as it counts clicks. */
const DOUBLE_TAP_MS = 350;

export class Board {
  rack = make("div", "rack");
  /** In reading order, however the board is turned. @type {HTMLElement[]} */
  cells = [];
  /** @type {BoardView | undefined} */
  shape;
  #targets = make("div", "targets");
  #badges = make("div", "badges");
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  /** @type {HTMLElement[]} */
  #slots = [];
  /** @type {Aim | undefined} */
  #aim;
  /** @type {Colour | null} */
  #mover = null;
  #lastTap = { index: -1, time: 0 };

  /**
   * @param {HTMLElement} root it fills the width of the nearest CSS container, and at most `--height`
   * @param {OnPick} [onPick] without it, the board is only a picture
   */
  constructor(root, onPick) {
    this.root = root;
    // The buttons' names and descriptions say all that these two layers show.
    this.rack.ariaHidden = this.#badges.ariaHidden = "true";
    root.classList.add("board");
    root.append(this.rack, ...(onPick ? [this.#targets] : []), this.#badges);
    if (onPick) this.#listen(onPick);
  }

  /** Brings the keyboard to the board. */
  focus() {
    this.buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Scrolls as little as will show the whole board. */
  reveal() {
    this.root.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {BoardView} board
   * @param {Overlay} overlay
   */
  draw(board, { mover = null, values = [], numbered = false, marks = [] } = {}) {
    // Analysis redraws many times, and should not spoil an aim.
    const isSamePosition = board.game === this.shape?.game && String(board.last) === String(this.shape.last);
    if (mover !== this.#mover || !isSamePosition) this.#aim?.clear();
    if (board.game !== this.shape?.game || board.rowOneAtBottom !== this.shape.rowOneAtBottom) this.#build(board);
    this.shape = board;
    this.#mover = mover;
    this.root.classList.toggle("numbered", numbered);
    this.root.classList.toggle("restricted", board.isRestricted);
    const markAt = new Map(marks);
    for (const [index, element] of this.cells.entries()) drawCell(element, board, index, numbered, markAt.get(index));
    const byName = new Map(values.map((value) => [value.name, value]));
    for (const [index, button] of this.buttons.entries()) {
      const own = board.drops
        ? board.cells.filter((_, at) => at % board.columns === index)
        : board.cells.slice(index, index + 1);
      const value = byName.get(own[0]?.name ?? "");
      const ownMarks = [...markAt].filter(([cell]) => (board.drops ? cell % board.columns : cell) === index);
      drawButton(
        button,
        board,
        own,
        mover,
        value,
        ownMarks.map(([, mark]) => markName(mark)),
      );
      const slot = this.#slots[index];
      slot?.classList.toggle("minor", !!value && values.length > MANY_MOVES && values.indexOf(value) >= MANY_MOVES / 3);
      if (slot) redraw(slot, value ?? null, () => (value ? [badge(value)] : []));
    }
  }

  /** @param {BoardView} board */
  #build(board) {
    const { drops, stones, phased, columns, rows, rowOneAtBottom } = board;
    const kinds = {
      drops,
      tiles: !drops && !stones,
      lines: stones,
      phased,
      tiny: Math.max(columns, rows) <= TINY_BOARD,
    };
    for (const [name, on] of Object.entries(kinds)) this.root.classList.toggle(name, on);
    this.root.dataset.pieces = stones ? "stones" : "discs";
    this.#aim?.clear();
    this.root.style.setProperty("--columns", String(columns));
    this.root.style.setProperty("--rows", String(rows));
    const topRow = board.cells.slice(0, columns);
    const pickable = drops ? topRow : board.cells;
    this.cells = board.cells.map(({ power }) => make("div", `cell ${power ?? ""}`));
    this.#slots = pickable.map(({ power }) => make("div", power ? "special" : ""));
    this.buttons = pickable.map(() => make("button"));
    if (!drops) this.#rove(this.buttons[(rows >> 1) * columns + (columns >> 1)]);
    const order = Array.from({ length: rows }, (_, row) => (rowOneAtBottom ? rows - 1 - row : row));
    /** @param {HTMLElement[]} parts */
    const turned = (parts) => order.flatMap((row) => parts.slice(row * columns, (row + 1) * columns));
    for (const [index, cell] of stones ? turned(this.cells).entries() : []) {
      const { row, column } = placeOf(index, columns);
      const edges = { top: row === 0, bottom: row === rows - 1, left: column === 0, right: column === columns - 1 };
      for (const [name, on] of Object.entries(edges)) cell.classList.toggle(name, on);
    }
    for (const star of board.stars) this.cells[star]?.classList.add("star");
    const across = topRow.map(({ name }) => (drops ? name : name.charAt(0)));
    const down = drops ? [] : order.map((row) => String(row + 1));
    this.rack.replaceChildren(...turned(this.cells), edge("across", across), edge("down", down));
    this.#targets.replaceChildren(...turned(this.buttons));
    this.#badges.replaceChildren(...turned(this.#slots));
  }

  /**
   * Many cells make one stop for the Tab key.
   * @param {EventTarget | null | undefined} stop
   */
  #rove(stop) {
    for (const button of this.buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {OnPick} onPick */
  #listen(onPick) {
    /** @param {Event} event */
    const indexOf = (event) => this.buttons.findIndex((button) => event.composedPath().includes(button));
    let isTouch = false;
    const aim = new Aim(this, (cell) => onPick(cell, false));
    this.#aim = aim;
    this.#targets.addEventListener("pointerdown", (event) => {
      isTouch = event.pointerType !== "mouse";
    });
    this.#targets.addEventListener("click", (event) => {
      const index = indexOf(event);
      const last = this.#lastTap;
      if (index < 0) return;
      // A key gives a click with no count, and no place.
      if (event.detail === 0) return onPick(index, false);
      const isAimed = this.buttons[index]?.classList.contains("aimed");
      if (isTouch && this.#mover && aim.takes(index)) return;
      const isQuick = isTouch ? event.timeStamp - last.time < DOUBLE_TAP_MS : event.detail > 1;
      this.#lastTap = { index, time: event.timeStamp };
      onPick(this.#cellAt(index, event.clientY), isQuick && index === last.index && !isAimed);
    });
    this.#targets.addEventListener("focusin", (event) => {
      if (!this.shape?.drops) this.#rove(event.target);
    });
    this.#targets.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.repeat) return event.preventDefault();
      if (!this.shape || event.altKey || event.metaKey) return;
      const next = neighbour(this.shape, indexOf(event), event.key);
      if (next === undefined) return;
      event.preventDefault();
      this.buttons[next]?.focus();
    });
  }

  /**
   * A column's button covers all its cells.
   * @param {number} index
   * @param {number} y
   */
  #cellAt(index, y) {
    if (!this.shape?.drops) return index;
    const { columns } = this.shape;
    const isReached = (/** @type {HTMLElement} */ cell, /** @type {number} */ at) =>
      at % columns === index && cell.getBoundingClientRect().top <= y;
    return Math.max(this.cells.findLastIndex(isReached), index);
  }
}

/**
 * @param {BoardView} board
 * @param {number} index
 * @param {string} key
 */
function neighbour({ columns, rowOneAtBottom }, index, key) {
  const rowStart = index - (index % columns);
  const down = rowOneAtBottom ? -columns : columns;
  /** @type {Record<string, number>} */
  const steps = {
    ArrowLeft: Math.max(index - 1, rowStart),
    ArrowRight: Math.min(index + 1, rowStart + columns - 1),
    ArrowUp: index - down,
    ArrowDown: index + down,
    Home: rowStart,
    End: rowStart + columns - 1,
  };
  return steps[key];
}

/**
 * @param {string} direction
 * @param {string[]} names
 */
function edge(direction, names) {
  const labels = names.map((name) => {
    const label = make("span");
    label.dataset.name = name;
    return label;
  });
  return make("div", `edge ${direction}`, ...labels);
}

/**
 * @param {HTMLElement} element
 * @param {BoardView} board
 * @param {number} index
 * @param {boolean} numbered
 * @param {MarkView | undefined} mark
 */
function drawCell(element, board, index, numbered, mark) {
  const cell = board.cells[index];
  if (!cell) return;
  const { stone, power, legal, forbidden, inPhase } = cell;
  const marks = {
    legal,
    "in-phase": inPhase,
    last: board.last.includes(index),
    hinted: index === board.hint,
    marked: !!board.sketch?.marked.includes(index),
    winning: board.winning.includes(index),
  };
  for (const [name, on] of Object.entries(marks)) element.classList.toggle(name, on);
  const number = numbered && cell.number && !mark ? String(cell.number) : "";
  const ghost = ghostAt(board, index);
  redraw(element, [stone, number, ghost, forbidden, mark], () => [
    ...(power ? [icon(power)] : []),
    ...(forbidden ? [icon("forbidden")] : []),
    ...(stone ? [make("span", `disc ${stone}`, number)] : []),
    ...(mark ? [markElement(mark)] : []),
    ...(ghost ? [make("span", `ghost ${ghost.side}`, ghost.sign)] : []),
  ]);
}

/**
 * The stone that a sketch puts on a cell: a numbered move or a threat.
 * @param {BoardView} board
 * @param {number} index
 */
function ghostAt({ sketch, cells }, index) {
  if (!sketch || cells[index]?.stone) return undefined;
  const order = sketch.ghosts.findIndex(([at]) => at === index);
  if (sketch.targets.includes(index)) return { side: sketch.side, sign: "!" };
  return order >= 0 ? { side: sketch.ghosts[order]?.[1], sign: String(order + 1) } : undefined;
}

/**
 * @param {HTMLButtonElement} button
 * @param {BoardView} board
 * @param {CellView[]} own the cells that the button covers, from the top
 * @param {Colour | null} mover
 * @param {MoveValue | undefined} value
 * @param {string[]} marks the names of those on its cells
 */
function drawButton(button, { drops, stones: hasStones }, own, mover, value, marks) {
  const [top] = own;
  if (!top) return;
  const open = own.some((cell) => cell.legal);
  button.classList.toggle("open", open);
  button.classList.toggle("best", value?.best ?? false);
  const stones = own.flatMap(({ stone }) => (stone ? [sideName(stone, hasStones)] : [])).reverse();
  const state = top.forbidden ? "board.forbidden" : open ? "board.playable" : "board.empty";
  const facts = drops
    ? [stones.length ? t("board.fromBottom", { discs: stones.join(", ") }) : t("board.empty")]
    : [stones[0] ?? t(state), top.power && t(`power.${top.power}`)];
  if (marks.length > 0) facts.push(t("notes.marks", { marks: marks.join(", ") }));
  button.setAttribute("aria-label", drops ? t("board.column", { column: top.name }) : top.name);
  button.setAttribute("aria-description", [...facts, value?.text].filter(Boolean).join(". "));
  // A column's value takes the place of its arrow.
  const inviting = open && !(drops && value);
  redraw(button, inviting && [mover], () => [
    ...(inviting && drops ? [icon("down")] : []),
    ...(inviting && mover ? [make("span", `disc preview ${mover}`)] : []),
  ]);
}

/** @param {MoveValue} value */
function badge({ kind, best, label, figure }) {
  const element = make("span", `value ${kind}`, make("small", "", label), " ", make("b", "", figure));
  element.classList.toggle("best", best);
  return element;
}
