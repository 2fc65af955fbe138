// What a record says beside its moves, and the card in which a person writes comments and marks the board.

import { byId, find, make, onClick, redraw, setText } from "../dom.js";
import { announce } from "../headline.js";
import { markName } from "../marks.js";
import { t } from "../words.js";

/** @import { MarkView, Request, View } from "../messages.js" */
/** @import { Send } from "../transport.js" */

/** @typedef {"triangle" | "square" | "circle" | "cross" | "letter" | "number"} Tool */

/** A comment is stored when typing pauses for this long. */
const PAUSE_MS = 500;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

const card = byId("notes-card");
const box = find("notes-comment", HTMLTextAreaElement);
const tools = [...byId("mark-tools").querySelectorAll("button")];

/** The position whose comment is in the box. @type {Pick<View, "node" | "at"> | undefined} */
let target;
let timer = 0;
/** @type {Tool | undefined} */
let tool;

/**
 * Whether a tap on the board marks it.
 * @param {View} view
 */
export const isMarking = ({ stage, table, line }) => !!tool && stage !== "editing" && !table?.isLive && !line?.shown;

/** @param {MarkView} mark */
function toolOf(mark) {
  if (mark.type !== "label") return mark.type;
  return /^\d+$/.test(mark.text) ? "number" : "letter";
}

/**
 * A label is the first of its kind that the position does not have.
 * @param {Tool} chosen
 * @param {View} view
 * @returns {MarkView}
 */
function newMark(chosen, { notes, board }) {
  if (chosen !== "letter" && chosen !== "number") return { type: chosen };
  const used = new Set(notes.marks.map(([, mark]) => mark.type === "label" && mark.text));
  const labels = chosen === "letter" ? LETTERS : board.cells.map((_, index) => String(index + 1));
  return { type: "label", text: labels.find((text) => !used.has(text)) ?? "?" };
}

/**
 * The request that puts the tool's mark on a cell, or takes it off again.
 * @param {number} cell
 * @param {View} view
 * @returns {Request}
 */
export function markCell(cell, view) {
  const old = view.notes.marks.find(([at]) => at === cell)?.[1];
  const mark = !tool || (old && toolOf(old) === tool) ? null : newMark(tool, view);
  const name = view.board.cells[cell]?.name ?? "";
  announce(mark ? t("notes.markAt", { mark: markName(mark), cell: name }) : t("notes.cleared", { cell: name }));
  return { type: "mark", cell, mark, at: view.at };
}

/**
 * @param {Send} send
 * @param {() => void} redrawPage
 */
export function listenToNotes(send, redrawPage) {
  const store = () => {
    clearTimeout(timer);
    timer = 0;
    if (target) send({ type: "comment", text: box.value.toWellFormed(), ...target });
  };
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(store, PAUSE_MS);
  });
  box.addEventListener("blur", () => (timer ? store() : redrawPage()));
  /** @param {boolean} isShown */
  const show = (isShown) => {
    card.hidden = !isShown;
    tool = undefined;
    redrawPage();
    (isShown ? box : byId("annotate")).focus();
  };
  onClick("annotate", () => show(Boolean(card.hidden)));
  onClick("notes-close", () => show(false));
  for (const button of tools) {
    button.addEventListener("click", () => {
      tool = tool === button.value ? undefined : /** @type {Tool} */ (button.value);
      redrawPage();
    });
  }
}

/** @param {View} view */
export function drawNotes({ notes, comment, node, at, table }) {
  const isEditable = !card.hidden && !table?.isLive;
  byId("comment").hidden = !notes.title && (!comment || isEditable);
  redraw(byId("comment"), [notes.title, comment, isEditable], () => [
    ...(notes.title ? [make("b", "", `${notes.title}\n`)] : []),
    isEditable ? "" : comment,
  ]);
  byId("facts").hidden = notes.facts.length === 0 || !!table;
  redraw(byId("fact-list"), notes.facts, () =>
    notes.facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]),
  );

  byId("annotate").ariaPressed = String(!card.hidden);
  for (const button of tools) button.ariaPressed = String(button.value === tool);
  setText("notes-help", tool ? t("notes.marking") : "");
  // What is being typed stays with its position, even if the computer moves meanwhile.
  if (document.activeElement === box && target) return;
  target = { node, at };
  box.value = comment;
}
