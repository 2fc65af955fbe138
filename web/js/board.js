// The board: a picture of the cells, and over it one button for each column or cell.

import { byId, icon, make, redraw } from "./dom.js";
import { t } from "./words.js";

/** @import { BoardView, CellView, MoveValue, View } from "./messages.js" */

/** Up to this size, cells are so large that a rim of the usual share would look heavy. */
const TINY_BOARD = 5;
const MANY_MOVES = 36;

const root = byId("board");
export const rack = make("div", "rack");
const targets = make("div", "targets");
const badges = make("div", "badges");
// The buttons' names and descriptions say all that these two layers show.
rack.ariaHidden = badges.ariaHidden = "true";
root.append(rack, targets, badges);

/** @type {BoardView | undefined} */
let shape;
/** @type {HTMLElement[]} */
export let cells = [];
/** @type {HTMLButtonElement[]} */
let buttons = [];

/** @param {(cell: number) => void} onPick */
export function listenToBoard(onPick) {
  /** @param {Event} event */
  const indexOf = (event) => buttons.findIndex((button) => event.composedPath().includes(button));
  targets.addEventListener("click", (event) => {
    if (indexOf(event) >= 0) onPick(indexOf(event));
  });
  targets.addEventListener("focusin", (event) => {
    if (!shape?.drops) for (const button of buttons) button.tabIndex = button === event.target ? 0 : -1;
  });
  targets.addEventListener("keydown", (event) => {
    const next = shape && !event.altKey && !event.metaKey ? neighbour(shape, indexOf(event), event.key) : undefined;
    if (next === undefined) return;
    event.preventDefault();
    buttons[next]?.focus();
  });
}

/** Brings the board on screen, and the keyboard to it. */
export function focusBoard() {
  buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/**
 * @param {BoardView} board
 * @param {number} index
 * @param {string} key
 */
function neighbour({ columns }, index, key) {
  const rowStart = index - (index % columns);
  /** @type {Record<string, number>} */
  const steps = {
    ArrowLeft: Math.max(index - 1, rowStart),
    ArrowRight: Math.min(index + 1, rowStart + columns - 1),
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: rowStart,
    End: rowStart + columns - 1,
  };
  return steps[key];
}

/** @param {BoardView} board */
function build(board) {
  const { drops, columns, rows } = board;
  root.className = drops ? "drops" : "tiles";
  root.classList.toggle("tiny", Math.max(columns, rows) <= TINY_BOARD);
  root.style.setProperty("--columns", String(columns));
  root.style.setProperty("--rows", String(rows));
  cells = board.cells.map(() => make("div"));
  const topRow = board.cells.slice(0, columns);
  buttons = (drops ? topRow : board.cells).map(() => make("button"));
  if (!drops) for (const [index, button] of buttons.entries()) button.tabIndex = index === buttons.length >> 1 ? 0 : -1;
  const across = topRow.map(({ name }) => name.charAt(0));
  const down = drops ? [] : Array.from({ length: rows }, (_, row) => String(row + 1));
  rack.replaceChildren(...cells, edge("across", across), edge("down", down));
  targets.replaceChildren(...buttons);
  badges.replaceChildren(...buttons.map((_, index) => make("div", board.cells[index]?.power ? "special" : "")));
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

/** @param {View} view */
export function drawBoard(view) {
  const { board } = view;
  if (board.game !== shape?.game) build(board);
  shape = board;
  root.classList.toggle("phased", view.trinity !== null);
  for (const [index, cell] of board.cells.entries()) drawCell(view, cell, index);
  const values = view.analysis?.moves ?? [];
  const byName = new Map(values.map((value) => [value.name, value]));
  for (const [index, button] of buttons.entries()) {
    const own = board.drops
      ? board.cells.filter((_, at) => at % board.columns === index)
      : board.cells.slice(index, index + 1);
    const value = byName.get(own[0]?.name ?? "");
    drawButton(view, button, own, value);
    const slot = badges.children[index];
    slot?.classList.toggle("minor", !!value && values.length > MANY_MOVES && values.indexOf(value) >= MANY_MOVES / 3);
    if (slot) redraw(slot, value ?? null, () => (value ? [badge(value)] : []));
  }
}

/**
 * @param {View} view
 * @param {CellView} cell
 * @param {number} index
 */
function drawCell({ board, review }, { stone, power, legal, inPhase }, index) {
  const element = cells[index];
  if (!element) return;
  const marks = {
    cell: true,
    legal,
    "in-phase": inPhase,
    last: index === board.last,
    hinted: index === board.hint,
    winning: board.winning.includes(index),
  };
  for (const [name, on] of Object.entries(marks)) element.classList.toggle(name, on);
  if (power) element.classList.add(power);
  const order = review?.ghosts.findIndex(([at]) => at === index) ?? -1;
  const ghost = review?.ghosts[order]?.[1];
  redraw(element, [stone, ghost, order], () => [
    ...(power ? [icon(power)] : []),
    ...(stone ? [make("span", `disc ${stone}`)] : []),
    ...(ghost ? [make("span", `ghost ${ghost}`, String(order + 1))] : []),
  ]);
}

/**
 * @param {View} view
 * @param {HTMLButtonElement} button
 * @param {CellView[]} own the cells that the button covers, from the top
 * @param {MoveValue | undefined} value
 */
function drawButton({ board, side }, button, own, value) {
  const [top] = own;
  if (!top) return;
  const open = own.some((cell) => cell.legal);
  button.className = [open && "open", value?.best && "best"].filter(Boolean).join(" ");
  const stones = own.flatMap(({ stone }) => (stone ? [t(`side.${stone}`)] : [])).reverse();
  const facts = board.drops
    ? [stones.length ? t("board.fromBottom", { discs: stones.join(", ") }) : t("board.empty")]
    : [stones[0] ?? t(open ? "board.playable" : "board.empty"), top.power && t(`power.${top.power}`)];
  button.setAttribute("aria-label", board.drops ? t("board.column", { column: top.name }) : top.name);
  button.setAttribute("aria-description", [...facts, value?.text].filter(Boolean).join(". "));
  // A column's value takes the place of its arrow.
  const inviting = open && !(board.drops && value);
  redraw(button, inviting && side, () =>
    inviting ? [...(board.drops ? [icon("down")] : []), make("span", `disc preview ${side}`)] : [],
  );
}

/** @param {MoveValue} value */
function badge({ kind, best, label, figure }) {
  const element = make("span", `value ${kind}`, make("small", "", label), " ", make("b", "", figure));
  element.classList.toggle("best", best);
  return element;
}
