// The dialog in which an exercise or a line of the drill is played. Its owner says what is due, and keeps the progress.

import { button, make } from "../dom.js";
import { Table } from "../practice/table.js";
import { t } from "../words.js";
import { Marks } from "./marks.js";

/** @import { StudyView, Subject, TurnView } from "../messages.js" */

/** @typedef {"waiting" | "solving" | "wrong" | "solved" | "failed"} State */

/**
 * @typedef {object} Work
 * @property {Subject} subject
 * @property {string} [moves] how far it had come
 * @property {boolean} [showsRows]
 * @property {(turn: TurnView, moves: string, column: string) => { text: string, isShown?: boolean }} onTurn gives the
 *   words of a turn, and whether to ring its move, whose column is given
 * @property {() => void} [onSlip] hears of a wrong move, or of one that was asked for
 * @property {() => string} onSolved gives the last words
 */

export class Study {
  table = new Table((cell) => this.#try(cell));
  /** The owner names it. */
  next;
  #marks = new Marks(this.table.board);
  #disc = make("span", "disc");
  #note = Object.assign(make("p"), { ariaLive: "polite" });
  #retry = button(t("practice.retry"), () => this.#again());
  #reveal = button(t("practice.answer"), () => this.#showAnswer());
  /** @type {Work | undefined} */
  #work;
  /** The learner's turn. @type {StudyView | undefined} */
  #view;
  /** @type {State} */
  #state = "waiting";
  /** What "Try again" does after a failure. */
  #reload = () => {};

  /** @param {() => void} onNext */
  constructor(onNext) {
    this.next = button("", onNext);
    this.#retry.classList.add("primary");
    this.table.dialog.classList.add("study");
    this.table.dialog.dataset.pieces = "discs";
    this.table.board.root.hidden = true;
  }

  /**
   * @param {string} title
   * @param {{ controls?: HTMLElement[], text: HTMLElement, foot: HTMLElement[] }} parts
   */
  open(title, { controls = [], text, foot }) {
    text.classList.add("text");
    this.table.open(title, controls, [
      text,
      make("div", "holder", this.table.board.root),
      make("div", "say", this.#disc, this.#note),
      make("div", "buttons", this.#retry, this.#reveal, this.next),
      make("div", "foot", ...foot),
    ]);
    this.#enter("waiting", t("drill.loading"));
  }

  /**
   * @param {string} text
   * @param {() => void} reload
   */
  fail(text, reload) {
    this.#reload = reload;
    this.#enter("failed", text);
    this.#retry.focus();
  }

  /** @param {Work} work */
  async begin(work) {
    this.#work = work;
    this.#view = undefined;
    this.#enter("waiting");
    const answer = await this.table.ask({ type: "study", subject: work.subject, moves: work.moves ?? "", cell: null });
    if (!answer) return;
    if (answer.study) this.#pose(answer.study);
    else this.fail(answer.note, () => this.begin({ ...work, moves: "" }));
  }

  /**
   * @param {StudyView} view
   * @param {string} [note] in place of the owner's words, with the move ringed if `isAsked`
   */
  #pose(view, note, isAsked = false) {
    const { turn, board, moves } = view;
    if (!turn || !this.#work) return;
    this.#view = view;
    const { text, isShown } = this.#work.onTurn(turn, moves, answerColumn(view));
    this.#disc.className = `disc ${turn.side}`;
    this.#draw({ ...view, board: { ...board, hint: isShown || isAsked ? turn.answer : null } });
    // Someone who is going through a menu by its arrow keys stays there.
    const isChoosing = document.activeElement instanceof HTMLSelectElement;
    const isOnBoard = this.table.board.root.contains(document.activeElement);
    this.#enter("solving", note ?? text);
    if (!isChoosing && !isOnBoard) this.table.board.focus();
  }

  /** @param {StudyView} view */
  #draw({ board, marks, turn }) {
    this.table.board.root.hidden = false;
    this.table.board.draw(board, { mover: turn?.side });
    this.#marks.draw(marks, this.#work?.showsRows ?? false);
  }

  #again() {
    if (this.#state === "failed") this.#reload();
    else if (this.#view) this.#pose(this.#view);
  }

  /** @param {number} cell */
  async #try(cell) {
    const view = this.#view;
    const work = this.#work;
    if (!view || !work || this.#state !== "solving") return;
    this.#enter("waiting");
    const answer = await this.table.ask({ type: "study", subject: work.subject, moves: view.moves, cell });
    if (!answer) return;
    const { frames, study, isRight, note } = answer;
    if (!study) return this.#pose(view, note);
    if (!isRight) work.onSlip?.();
    this.#marks.erase(frames[0]?.played.cell ?? null);
    if (!(await this.table.play(frames))) return;
    if (study.turn) return this.#pose(study);
    this.#draw(study);
    this.#enter(isRight ? "solved" : "wrong", isRight ? work.onSolved() : note);
    (isRight ? this.next : this.#retry).focus();
  }

  #showAnswer() {
    const view = this.#view;
    if (!view || this.#state === "waiting") return;
    this.#work?.onSlip?.();
    this.#pose(view, t("practice.shown", { move: t("move.column", { column: answerColumn(view) }) }), true);
  }

  /**
   * @param {State} state
   * @param {string} [note]
   */
  #enter(state, note) {
    this.#state = this.table.dialog.dataset.state = state;
    if (note !== undefined && note !== this.#note.textContent) this.#note.textContent = note;
    this.#retry.hidden = state !== "wrong" && state !== "failed";
    this.#reveal.hidden = state === "solved" || state === "failed";
    this.next.hidden = state === "failed";
    this.next.classList.toggle("primary", state === "solved");
  }
}

/** @param {StudyView} view */
const answerColumn = ({ board, turn }) => board.cells[turn?.answer ?? -1]?.name ?? "";
