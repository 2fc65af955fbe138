// The explorer's card: what a person's own games and libraries have in the position shown.

import { button, byId, find, icon, isGone, make, onClick, redraw, setText } from "../dom.js";
import { showFault } from "../faults.js";
import { playerNames, recordNames } from "../names.js";
import { library } from "../saved/shared.js";
import { hasDesk } from "../transport.js";
import { language, t } from "../words.js";
import { chooseGame, gameItem, listenToChooser } from "./chooser.js";
import { addCollection, collections, playedGames, removeCollection } from "./collections.js";
import { ask, forget, MOST_SOURCE_MIB, read, sourceOf, summaryOf } from "./desk.js";
import { drawValues, moveTable } from "./move-table.js";

/** @import { ExplorerView, GameRow, View } from "../messages.js" */
/** @import { Send } from "../transport.js" */
/** @import { Source } from "./desk.js" */

/** The files of a folder that are taken for records, as in `inarow explore`. */
const RECORD_NAME = /^[^.].*\.(sgf|psq|rif|xml|lib|pos|sav|pgn|jsonl?|txt)$/i;
const FIRST_MOVES = 8;
/** Stepping through a game starts no searches. */
const VALUE_DELAY_MS = 200;

const card = byId("explorer-card");

export class Explorer {
  /** The answer that is drawn, and the position that it is of. @type {{ found: ExplorerView, at: string } | undefined} */
  #shown;
  /** All that the latest question depended on. */
  #asked = "";
  #showsAll = false;
  /** Counts the changes to the collections. */
  #revision = 0;
  #host;

  /**
   * @param {object} host
   * @param {Send} host.send
   * @param {() => View} host.current
   * @param {() => void} host.redraw
   * @param {() => void} host.onOpen a game has been put on the board
   */
  constructor(host) {
    this.#host = host;
  }

  listen() {
    hasDesk().then((isThere) => {
      byId("explore").hidden = !isThere;
    });
    onClick("explore", () => {
      this.#show(Boolean(card.hidden));
      card.scrollIntoView({ block: "nearest" });
    });
    onClick("explorer-close", () => this.#show(false));
    onClick("explorer-all", () => {
      this.#showsAll = true;
      this.#drawFound();
      byId("explorer-moves").querySelectorAll("button")[FIRST_MOVES]?.focus();
    });
    for (const kind of ["files", "folder"]) {
      const picker = find(`explorer-${kind}`, HTMLInputElement);
      onClick(`explorer-add-${kind}`, () => picker.click());
      picker.addEventListener("change", () => {
        this.#addFiles([...(picker.files ?? [])]);
        picker.value = "";
      });
    }
    library.addEventListener("change", () => this.draw(this.#host.current()));
    listenToChooser();
  }

  /**
   * The libraries' labels for the board.
   * @param {View} view
   */
  labels({ at, table }) {
    return !card.hidden && !table?.isLive && this.#shown?.at === at ? this.#shown.found.labels : [];
  }

  /** @param {View | undefined} view */
  draw(view) {
    if (!view || card.hidden || view.table?.isLive) return;
    const question = JSON.stringify([view.at, language(), this.#revision, playedGames().key]);
    if (question === this.#asked) return;
    this.#asked = question;
    this.#explore(view, question).catch(() => {
      card.classList.remove("running");
      setText("explorer-summary", t("explorer.failed"));
    });
  }

  /**
   * Opens a file's game, or lists them if it has several. A file that holds more than the board joins the collections.
   * It fails if the desk is out of reach.
   * @param {File} file
   * @param {number | null} number
   */
  async openFile(file, number) {
    const source = sourceOf(file.name, [file], this.#host.current().board.game);
    const isKept = (await collections()).some(({ id }) => id === source.id);
    const summary = await read(source);
    if (summary.type === "added" && summary.games > 1 && number === null) {
      this.#keep(source);
      return this.#choose(source);
    }
    const isExcerpt = await this.#openGame(source, { file: 0, number });
    if (isExcerpt) this.#keep(source);
    else if (!isKept) forget(source);
  }

  /** @param {boolean} isShown */
  #show(isShown) {
    if (!isShown && card.contains(document.activeElement)) byId("explore").focus();
    card.hidden = !isShown;
    byId("explore").ariaPressed = String(isShown);
    this.#asked = "";
    this.#host.redraw();
  }

  /**
   * @param {View} view
   * @param {string} question
   */
  async #explore({ at, positionQuery: query }, question) {
    card.classList.add("running");
    const files = await collections();
    if (!files.every(summaryOf)) setText("explorer-summary", t("explorer.reading"));
    const sources = [playedGames().source, ...files];
    for (const valued of [false, true]) {
      if (question !== this.#asked) return;
      const answer = await ask({ type: "explore", query, valued, language: language() }, sources);
      if (question !== this.#asked) return;
      if (answer.type !== "explored") throw new Error("the position was refused");
      this.#showsAll &&= at === this.#shown?.at;
      this.#shown = { found: answer.found, at };
      this.#drawFound();
      this.#drawCollections(files);
      if (valued || answer.found.moves.length === 0) break;
      this.#host.redraw();
      await new Promise((resolve) => setTimeout(resolve, VALUE_DELAY_MS));
    }
    card.classList.remove("running");
    this.#host.redraw();
  }

  #drawFound() {
    if (!this.#shown) return;
    const { found, at } = this.#shown;
    const isEmpty = found.games === 0 && found.moves.length === 0;
    const count = found.games > 0 && t("explorer.games", { n: found.games });
    setText(
      "explorer-summary",
      [found.openingName, isEmpty ? t("explorer.nothing") : count].filter(Boolean).join(" · "),
    );
    const isOnBoard = found.comment === this.#host.current().comment;
    setText("explorer-comment", isOnBoard ? "" : (found.comment ?? ""));

    const table = byId("explorer-moves");
    const focused = card.contains(document.activeElement) ? document.activeElement : null;
    const moves = this.#showsAll ? found.moves : found.moves.slice(0, FIRST_MOVES);
    /** @param {number} cell */
    const play = (cell) => this.#host.send({ type: "play", cell, at });
    // The values come later, and must not take a button from under a finger.
    redraw(table, [at, language(), moves.map((move) => ({ ...move, value: null }))], () => moveTable(moves, play));
    drawValues(table, moves);
    table.hidden = moves.length === 0;
    byId("explorer-all").hidden = moves.length === found.moves.length;
    setText("explorer-all", t("explorer.all", { n: found.moves.length }));

    byId("explorer-examples").hidden = found.examples.length === 0;
    redraw(byId("explorer-games"), [found.examples, language()], () =>
      found.examples.map(([row, ply]) => this.#example(row, ply)),
    );
    if (isGone(focused)) (table.querySelector("button") ?? byId("explorer-close")).focus({ preventScroll: true });
  }

  /**
   * @param {GameRow} row
   * @param {number} ply at which it came to the position
   */
  #example(row, ply) {
    const { send, onOpen } = this.#host;
    const { source, entries } = playedGames();
    const saved = row.source === source.id ? entries[row.number - 1]?.saved : undefined;
    if (!saved) return gameItem(row, () => this.#openListed(row, ply));
    const names = saved.kind === "record" ? recordNames(saved) : playerNames(saved.game, saved.players);
    return gameItem({ ...row, names }, () => {
      send({ type: "reopen", saved, review: false });
      send({ type: "goTo", ply });
      onOpen();
    });
  }

  /** @param {Source[]} files */
  #drawCollections(files) {
    byId("explorer-invite").hidden = files.length > 0;
    const summaries = files.map((source) => [source.id, summaryOf(source)]);
    redraw(byId("explorer-sources"), [summaries, language()], () => files.map((source) => this.#collection(source)));
  }

  /** @param {Source} source */
  #collection(source) {
    const { games = 0, libraryMoves = 0, faults = 0, firstFault = null } = summaryOf(source) ?? {};
    const isOneLibrary = games === 1 && libraryMoves > 0;
    const counts = [
      !isOneLibrary && t("explorer.games", { n: games }),
      libraryMoves > 0 && t("moves", { n: libraryMoves }),
    ];
    const entry = button(make("b", "", source.name), () => this.#choose(source));
    entry.append(" ", make("span", "muted", counts.filter(Boolean).join(" · ")));
    if (firstFault) entry.append(" ", make("span", "warning", t("explorer.faults", { n: faults, reason: firstFault })));
    const remove = button(icon("delete"), () => {
      byId("explorer-add-files").focus();
      removeCollection(source);
      this.#noteChange();
    });
    remove.className = "quiet";
    remove.ariaLabel = remove.title = t("explorer.remove", { name: source.name });
    return make("li", "", entry, remove);
  }

  /** @param {File[]} picked */
  #addFiles(picked) {
    const folder = picked[0]?.webkitRelativePath.split("/")[0];
    const files = folder ? picked.filter(({ name }) => RECORD_NAME.test(name)) : picked;
    if (!files[0]) return showFault(t("explorer.noRecords"));
    const name = folder || (files.length > 1 ? `${files[0].name} +${files.length - 1}` : files[0].name);
    const source = sourceOf(name, files, this.#host.current().board.game);
    if (source.bytes.size > MOST_SOURCE_MIB * 2 ** 20) return showFault(t("fault.large", { mib: MOST_SOURCE_MIB }));
    this.#keep(source);
  }

  /** @param {Source} source */
  async #keep(source) {
    const storing = addCollection(source);
    this.#noteChange();
    if (!(await storing)) showFault(t("explorer.unstored"));
  }

  #noteChange() {
    this.#revision += 1;
    this.draw(this.#host.current());
  }

  /** @param {Source} source */
  #choose(source) {
    chooseGame(source, (row) => this.#openListed(row));
  }

  /**
   * @param {GameRow} row
   * @param {number} [ply]
   */
  async #openListed(row, ply) {
    const source = (await collections()).find(({ id }) => id === row.source);
    if (source) await this.#openGame(source, row, ply).catch(() => showFault(t("explorer.failed")));
  }

  /**
   * @param {Source} source
   * @param {{ file: number, number: number | null }} game
   * @param {number} [ply] where to show it, if not at its end
   * @returns {Promise<boolean>} whether the board got only its main line
   */
  async #openGame(source, { file, number }, ply) {
    const { send, onOpen } = this.#host;
    const answer = await ask({ type: "open", source: source.id, file, number, language: language() }, [source]);
    if (answer.type === "refused") showFault(t("fault.open", { reason: answer.reason }));
    if (answer.type !== "opened") return false;
    send({ type: "open", text: answer.text, number: null });
    // A large library is browsed from its start, in the explorer.
    if (answer.isExcerpt || ply !== undefined) send({ type: "goTo", ply: ply ?? 0 });
    if (answer.isExcerpt) this.#show(true);
    if (answer.damage) showFault(t("explorer.damage", { reason: answer.damage }));
    onOpen();
    return answer.isExcerpt;
  }
}
