// The Search view: a textbook search of one position, to step through.

import { Board } from "../board.js";
import { button, copyLink, icon, make } from "../dom.js";
import { addHistoryEntry } from "../history.js";
import { ask } from "../transport.js";
import { language, t } from "../words.js";
import { drawTree } from "./diagram.js";
import { MinimaxTimeline } from "./minimax.js";
import { MonteCarloTimeline } from "./montecarlo.js";
import { counted, narrateMinimax, narrateMonteCarlo } from "./narration.js";
import { PlayerMenus } from "./options.js";
import { pathTo } from "./timeline.js";

/** @import { View } from "../messages.js" */
/** @import { AnyTimeline } from "./layout.js" */
/** @import { TreeNode } from "./timeline.js" */

/** @typedef {Pick<View, "board" | "query">} Subject */

const STEP_MS = 1100;
/** A link must show everyone the same playouts. */
const SEED = 1;
/** @type {Record<string, number>} */
const STEPS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {Subject} subject the position, and the query of a link to it
 * @param {string} player
 */
export function openSearch(subject, player) {
  if (!document.querySelector("dialog.search")) new SearchView(subject, player);
}

class SearchView {
  #dialog = make("dialog", "search");
  #frame = make("div", "frame");
  #totals = make("p", "totals");
  #sentence = make("p", "sentence");
  #line = make("p", "muted");
  #slider = Object.assign(make("input"), { type: "range", ariaLabel: t("search.slider") });
  #board = new Board(make("div"));
  #play = button(t("search.play"), () => this.#setPlaying(!this.#timer));
  #nextCut = button(t("search.nextCut"), () => this.#goToCut());
  #stepper = make("div", "stepper");
  #pending = new AbortController();
  /** @type {AnyTimeline | undefined} */
  #timeline;
  /** The node on the board: the step's own, or one that was picked. @type {TreeNode | undefined} */
  #current;
  #step = 0;
  #timer = 0;

  /**
   * @param {Subject} subject
   * @param {string} player
   */
  constructor(subject, player) {
    this.subject = subject;
    this.player = new PlayerMenus(player, subject.board, () => this.#search());
    this.#build();
    this.#listen();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    // On the first menu, the arrow keys would change the method.
    this.#play.focus();
    this.#search();
  }

  #build() {
    /** @type {(name: string, target: () => number) => HTMLElement} */
    const stepButton = (name, target) => {
      const element = button(icon(name), () => this.#goTo(target()));
      element.ariaLabel = element.title = t(`search.${name}`);
      return element;
    };
    this.#play.classList.add("primary");
    this.#stepper.append(
      stepButton("first", () => 0),
      stepButton("back", () => this.#step - 1),
      this.#play,
      stepButton("forward", () => this.#step + 1),
      stepButton("last", () => Infinity),
      make("div", "track", this.#slider, this.#nextCut),
    );
    const copy = button(t("search.copy"), () => this.#copyLink());
    const close = button(icon("close"), () => this.#dialog.close());
    close.ariaLabel = close.title = t("search.close");
    const title = make("h2", "", t("search.title"));
    this.#dialog.ariaLabel = title.textContent;
    this.#sentence.ariaLive = "polite";
    this.#dialog.append(
      make("div", "top", title, this.player.root, make("div", "exits", copy, close)),
      make("div", "drawing", this.#totals, this.#frame, this.#stepper),
      make("div", "beside", make("div", "holder", this.#board.root), this.#line, this.#sentence),
    );
  }

  async #copyLink() {
    // A player's own punctuation is safe in a link, and easier to read as it is.
    const player = encodeURIComponent(this.player.text).replace(/%3A|%3D|%2C/g, decodeURIComponent);
    const uncopied = await copyLink(this.subject.query, `search=${player}`);
    this.#sentence.textContent = uncopied ?? t("search.copied");
  }

  #listen() {
    const resizing = new ResizeObserver(() => this.#draw(this.#current));
    resizing.observe(this.#frame);
    const dropHistoryEntry = addHistoryEntry(() => this.#dialog.close());
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    this.#dialog.addEventListener("keydown", (event) => {
      const change = STEPS_BY_KEY[event.key];
      const targetUsesArrows = event.target === this.#slider || event.target instanceof HTMLSelectElement;
      if (!change || this.#stepper.hidden || targetUsesArrows) return;
      event.preventDefault();
      this.#goTo(this.#step + change);
    });
    this.#dialog.addEventListener("close", () => {
      this.#setPlaying(false);
      this.#pending.abort();
      resizing.disconnect();
      dropHistoryEntry();
      this.#dialog.remove();
    });
  }

  async #search() {
    this.#setPlaying(false);
    this.#pending.abort();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    this.#dialog.ariaBusy = "true";
    this.#timeline = undefined;
    this.#totals.textContent = t("search.searching");
    const request = { language: language(), query: this.subject.query, player: this.player.text, seed: SEED };
    const answer = await ask("tree", request, signal).catch(() => undefined);
    if (signal.aborted) return;
    this.#dialog.ariaBusy = "false";
    if (!answer) this.#showNoTree(t("search.failed"));
    else if (answer.type === "fault") this.#showNoTree(t("search.refused", { reason: answer.text }));
    else if (answer.tree.nodes[0]?.playouts) this.#showTree(new MonteCarloTimeline(answer.tree));
    else this.#showTree(new MinimaxTimeline(answer.tree));
  }

  /** @param {string} reason */
  #showNoTree(reason) {
    this.#stepper.hidden = true;
    this.#totals.textContent = reason;
    for (const emptied of [this.#frame, this.#sentence, this.#line]) emptied.replaceChildren();
  }

  /** @param {AnyTimeline} timeline */
  #showTree(timeline) {
    this.#timeline = timeline;
    this.#stepper.hidden = false;
    const pruned = timeline instanceof MinimaxTimeline ? timeline.pruned : 0;
    const { prunes } = this.player;
    const figures = {
      nodes: counted(timeline.view.nodes.length),
      pruned: counted(pruned),
      side: t(`side.${timeline.root.side}`),
    };
    const totals = t(prunes ? "search.totals.pruned" : "search.totals.plain", figures);
    const minimaxLegend = prunes ? "search.key.pruned" : "search.key.plain";
    const legend = t(timeline.root.playouts ? "search.key.playouts" : minimaxLegend, figures);
    this.#totals.replaceChildren(make("b", "", totals), " ", make("span", "", legend));
    this.#nextCut.hidden = pruned === 0;
    this.#slider.max = String(timeline.lastStep);
    this.#goTo(timeline.lastStep);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    if (playing && this.#step === this.#timeline?.lastStep) this.#show(0);
    this.#timer = playing ? setInterval(() => this.#show(this.#step + 1), STEP_MS) : 0;
    this.#play.textContent = t(playing ? "search.pause" : "search.play");
  }

  /** @param {number} step */
  #goTo(step) {
    this.#setPlaying(false);
    this.#show(step);
  }

  /** After the last cut-off comes the first. */
  #goToCut() {
    const steps = this.#timeline?.steps ?? [];
    const next = steps.findIndex(({ kind }, index) => kind === "cut" && index > this.#step);
    this.#goTo(next >= 0 ? next : steps.findIndex(({ kind }) => kind === "cut"));
  }

  /** @param {number} step */
  #show(step) {
    if (!this.#timeline) return;
    this.#step = Math.max(0, Math.min(step, this.#timeline.lastStep));
    if (this.#step === this.#timeline.lastStep) this.#setPlaying(false);
    this.#slider.value = String(this.#step);
    this.#draw(this.#timeline.steps[this.#step]?.node);
  }

  /**
   * A node that the search has reached is shown as it stands. For any other, the search moves on to it.
   * @param {TreeNode} node
   */
  #pick(node) {
    if (node.enteredAt > this.#step) return this.#goTo(node.enteredAt);
    this.#setPlaying(false);
    this.#draw(node);
  }

  /** @param {TreeNode | undefined} current */
  #draw(current) {
    const timeline = this.#timeline;
    if (!timeline || !current) return;
    this.#current = current;
    const step = this.#step;
    const { prunes } = this.player;
    const now = timeline.steps[step];
    this.#sentence.textContent =
      timeline instanceof MinimaxTimeline
        ? narrateMinimax(timeline, timeline.latestStepOf(current, step), prunes)
        : narrateMonteCarlo(timeline, current, step);
    const moves = pathTo(current).map(({ name }) => name);
    const place = current.up ? t("search.after", { moves: moves.join(" ").trim() }) : t("search.start");
    this.#line.textContent = now?.number
      ? `${t("search.playoutNumber", { n: counted(now.number) })} · ${place}`
      : place;
    this.#board.draw(timeline.board(this.subject.board, current, now));
    drawTree(this.#frame, { timeline, step, current, prunes }, (node) => this.#pick(node));
  }
}
