// The Practice view: one puzzle after another, on a board of its own. It is loaded when it is first opened.

import { button, copyLink, make } from "../dom.js";
import { gameName } from "../names.js";
import { library } from "../saved/shared.js";
import { HUMAN } from "../settings.js";
import { t } from "../words.js";
import { advance, progressIn } from "./progress.js";
import { isTableOpen, Table } from "./table.js";
import { TrinityBar } from "./trinity.js";

/** @import { PracticeTask, PuzzleView } from "../messages.js" */

/**
 * @typedef {object} Posed all that it takes to pose a puzzle again after a reload
 * @property {string} game
 * @property {string} [query] of a link to the puzzle; without it, the next one is wanted
 * @property {string} [note]
 * @property {string} [source] the saved game that it was found in
 * @property {boolean} [isRated] whether it is one of the rising series, and has yet to move the level
 */

/** @typedef {(posed: Posed | undefined) => void} OnPosed */

const GAMES = ["connect4", "trinity", "gomoku", "gomoku-exact", "renju"];
/** A request looks through only the first few games anyway. */
const GAMES_SENT = 5;

/**
 * @param {Posed} first
 * @param {OnPosed} onPosed
 */
export function openPractice(first, onPosed) {
  if (!isTableOpen()) new PracticeView(first, onPosed);
}

class PracticeView {
  #table = new Table((cell) => this.#try(cell));
  #dialog = this.#table.dialog;
  #board = this.#table.board;
  #trinity = new TrinityBar();
  #menu = Object.assign(make("select"), { ariaLabel: t("game") });
  #record = make("p", "record muted");
  #disc = make("span", "disc");
  #task = make("span");
  #note = Object.assign(make("p", "note"), { ariaLive: "polite" });
  #retry = button(t("practice.retry"), () => this.#pose(this.#puzzle, t("puzzle.new")));
  #reveal = button(t("practice.answer"), () => this.#showAnswer());
  #next = button(t("practice.next"), () => this.#skip());
  #copy = button(t("position.copy"), () => this.#copyLink());
  /** What is left to solve. @type {PuzzleView | null} */
  #puzzle = null;
  #posed;
  #onPosed;
  /** @type {"waiting" | "solving" | "wrong" | "solved"} */
  #state = "waiting";
  #topLevel = 1;

  /**
   * @param {Posed} first
   * @param {OnPosed} onPosed
   */
  constructor(first, onPosed) {
    this.#posed = first;
    this.#onPosed = onPosed;
    const { game, query } = first;
    const games = GAMES.includes(game) ? GAMES : [...GAMES, game];
    this.#menu.append(...games.map((name) => new Option(gameName(name), name, false, name === game)));
    this.#menu.addEventListener("change", () => this.#fetchNext());
    const heading = Object.assign(make("p", "task", this.#disc, this.#task), { ariaLive: "polite" });
    this.#retry.classList.add("primary");
    this.#next.autofocus = true;
    this.#dialog.addEventListener("close", () => onPosed(undefined));
    const parts = [
      heading,
      this.#note,
      make("div", "holder", this.#board.root),
      this.#trinity.root,
      make("div", "buttons", this.#retry, this.#reveal, this.#next),
      make("div", "foot", this.#record, this.#copy),
    ];
    this.#table.open(t("practice"), [this.#menu], parts);
    if (query === undefined) this.#fetchNext();
    else this.#open(first, query);
  }

  get #game() {
    return this.#menu.value;
  }

  /** @param {PracticeTask} task */
  #ask(task) {
    this.#enter("waiting");
    return this.#table.ask(task);
  }

  /** @param {Posed} posed */
  #remember(posed) {
    this.#posed = posed;
    this.#onPosed(posed);
  }

  /** @param {string[]} ids saved games that have no more to offer */
  #markSearched(ids) {
    if (ids.length === 0) return;
    advance(this.#game, ({ searched }) => ({ searched: [...new Set([...searched, ...ids])] }));
  }

  /** A puzzle from the person's own game comes back until it is solved or skipped. */
  #retire() {
    const { source } = this.#posed;
    if (source !== undefined) this.#markSearched([source]);
  }

  #skip() {
    this.#retire();
    this.#fetchNext();
  }

  async #fetchNext() {
    const game = this.#game;
    const { level, searched } = progressIn(game);
    const games = library
      .entries()
      .map(({ saved }) => saved)
      .filter((saved) => saved.game === game && !searched.includes(saved.id))
      .filter((saved) => saved.result && saved.kind !== "record" && saved.players.includes(HUMAN))
      .slice(0, GAMES_SENT);
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    this.#remember({ game });
    const answer = await this.#search({ type: "next", game, level, seed, games });
    if (!answer) return;
    const { puzzle, note, source } = answer;
    this.#markSearched(answer.searched);
    this.#remember({ game, query: puzzle?.query, note, source: source ?? undefined, isRated: source === null });
    this.#pose(puzzle, note);
  }

  /**
   * @param {Posed} posed
   * @param {string} query
   */
  async #open(posed, query) {
    this.#remember(posed);
    const answer = await this.#search({ type: "open", query });
    if (!answer) return;
    const { puzzle, note } = answer;
    if (puzzle) this.#remember({ ...posed, query: puzzle.query });
    this.#pose(puzzle, puzzle ? (posed.note ?? note) : note);
  }

  /** @param {PracticeTask} task */
  async #search(task) {
    this.#task.textContent = t("practice.searching");
    this.#note.textContent = "";
    this.#puzzle = null;
    const answer = await this.#ask(task);
    this.#topLevel = answer?.topLevel || this.#topLevel;
    return answer;
  }

  /**
   * @param {PuzzleView | null} puzzle
   * @param {string} note
   */
  #pose(puzzle, note) {
    this.#puzzle = puzzle;
    this.#task.textContent = puzzle?.task ?? "";
    this.#note.textContent = note;
    this.#disc.className = `disc ${puzzle?.side ?? ""}`;
    this.#board.root.hidden = !puzzle;
    this.#trinity.draw(puzzle);
    this.#enter("solving");
    if (!puzzle) return;
    this.#dialog.dataset.pieces = puzzle.board.stones ? "stones" : "discs";
    this.#board.draw(puzzle.board, { mover: puzzle.side });
    if (document.activeElement !== this.#menu) this.#board.focus();
  }

  /** @param {number} cell */
  async #try(cell) {
    const puzzle = this.#puzzle;
    if (!puzzle || this.#state !== "solving") return;
    const answer = await this.#ask({ type: "try", query: puzzle.query, plies: puzzle.plies, cell });
    if (!answer || !(await this.#table.play(answer.frames))) return;
    if (answer.isRight === null || answer.puzzle) return this.#pose(answer.puzzle ?? puzzle, answer.note);
    this.#rate(answer.isRight ? 1 : -1);
    if (answer.isRight) {
      advance(this.#game, ({ solved }) => ({ solved: solved + 1 }));
      this.#retire();
      // A reload now goes on to the next.
      this.#onPosed({ game: this.#game });
    }
    this.#task.textContent = t(answer.isRight ? "practice.solved" : "practice.wrong");
    this.#note.textContent = answer.note;
    this.#enter(answer.isRight ? "solved" : "wrong");
    (answer.isRight ? this.#next : this.#retry).focus();
  }

  #showAnswer() {
    const puzzle = this.#puzzle;
    if (!puzzle || this.#state === "waiting") return;
    this.#rate(-1);
    const board = { ...puzzle.board, hint: puzzle.answer };
    const name = board.cells[puzzle.answer ?? -1]?.name ?? "";
    this.#pose(
      { ...puzzle, board },
      t("practice.shown", { move: board.drops ? t("move.column", { column: name }) : name }),
    );
  }

  /**
   * Only the first outcome of a puzzle counts.
   * @param {number} change
   */
  #rate(change) {
    if (!this.#posed.isRated) return;
    this.#remember({ ...this.#posed, isRated: false });
    advance(this.#game, ({ level }) => ({ level: Math.max(1, Math.min(level + change, this.#topLevel)) }));
  }

  /** @param {"waiting" | "solving" | "wrong" | "solved"} state */
  #enter(state) {
    const { level, solved } = progressIn(this.#game);
    this.#state = this.#dialog.dataset.state = state;
    this.#record.textContent = `${t("practice.level", { n: level })} · ${t("practice.count", { n: solved })}`;
    this.#retry.hidden = state !== "wrong";
    this.#reveal.hidden = state === "solved" || (state === "solving" && !this.#puzzle);
    this.#copy.hidden = !this.#puzzle;
    this.#next.classList.toggle("primary", state === "solved");
  }

  async #copyLink() {
    this.#note.textContent = (await copyLink(this.#posed.query ?? "", "puzzle")) ?? t("notice.copied");
  }
}
