// The Search view: a textbook search of one position, to step through. It is loaded when it is first opened.

import { Board } from "../board.js";
import { button, copyLink, icon, make } from "../dom.js";
import { ask } from "../transport.js";
import { language, t } from "../words.js";
import { drawTree } from "./diagram.js";
import { counted, narrate } from "./narration.js";
import { hasBounds, optionMenus, playerOf, readOptions } from "./options.js";
import { pathTo, Timeline } from "./timeline.js";

/** @import { View } from "../messages.js" */
/** @import { TreeNode } from "./timeline.js" */

/** @typedef {Pick<View, "board" | "query">} Subject */

const STEP_MS = 1100;
/** A link must show everyone the same playouts. */
const SEED = 1;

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
  /** @type {Timeline | undefined} */
  #timeline;
  #step = 0;
  #timer = 0;

  /**
   * @param {Subject} subject
   * @param {string} player
   */
  constructor(subject, player) {
    this.subject = subject;
    this.options = readOptions(player);
    this.#build();
    this.#listen();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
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
      this.#nextCut,
      this.#slider,
    );
    const copy = button(t("search.copy"), async () => {
      this.#sentence.textContent =
        (await copyLink(this.subject.query, `search=${playerOf(this.options)}`)) ?? t("search.copied");
    });
    const title = make("h2", "", t("search.title"));
    const menus = make("div", "menus", ...optionMenus(this.options, () => this.#search()));
    const exits = make(
      "div",
      "exits",
      copy,
      button(t("search.close"), () => this.#dialog.close()),
    );
    this.#dialog.ariaLabel = title.textContent;
    this.#sentence.ariaLive = "polite";
    this.#dialog.append(
      make("div", "top", title, menus, exits),
      make("div", "drawing", this.#totals, this.#frame, this.#stepper),
      make("div", "beside", make("div", "holder", this.#board.root), this.#line, this.#sentence),
    );
  }

  #listen() {
    const resizing = new ResizeObserver(() => this.#draw(this.current));
    resizing.observe(this.#dialog);
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    this.#dialog.addEventListener("keydown", (event) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!change || this.#stepper.hidden || event.target === this.#slider || event.target instanceof HTMLSelectElement)
        return;
      event.preventDefault();
      this.#goTo(this.#step + change);
    });
    this.#dialog.addEventListener("close", () => {
      this.#setPlaying(false);
      this.#pending.abort();
      resizing.disconnect();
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
    const request = { language: language(), query: this.subject.query, player: playerOf(this.options), seed: SEED };
    const answer = await ask("tree", request, signal).catch(() => undefined);
    if (signal.aborted) return;
    this.#dialog.ariaBusy = "false";
    const timeline = answer?.type === "tree" ? new Timeline(answer.tree) : undefined;
    this.#timeline = timeline;
    this.#stepper.hidden = !timeline || !!timeline.root.playouts;
    if (!timeline) {
      this.#totals.textContent =
        answer?.type === "fault" ? t("search.refused", { reason: answer.text }) : t("search.failed");
      for (const emptied of [this.#frame, this.#sentence, this.#line]) emptied.replaceChildren();
      return;
    }
    const figures = {
      nodes: counted(timeline.view.nodes.length),
      pruned: counted(timeline.pruned),
      side: t(`side.${timeline.root.side}`),
    };
    const kind = timeline.root.playouts ? "playouts" : hasBounds(this.options) ? "pruned" : "plain";
    this.#totals.replaceChildren(
      make("b", "", t(`search.totals.${kind}`, figures)),
      " ",
      t(`search.key.${kind}`, figures),
    );
    this.#nextCut.hidden = timeline.pruned === 0;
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
    const [timeline, step, prunes] = [this.#timeline, this.#step, hasBounds(this.options)];
    const now = timeline?.steps[step];
    if (!timeline || !current || !now) return;
    this.current = current;
    const told =
      now.node === current ? now : timeline.steps[step < current.leftAt ? current.enteredAt : current.leftAt];
    this.#sentence.textContent = narrate(timeline, told ?? now, prunes);
    const moves = pathTo(current).map(({ name }) => name);
    this.#line.textContent = current.up ? t("search.after", { moves: moves.join(" ").trim() }) : t("search.start");
    this.#board.draw(timeline.board(this.subject.board, current));
    drawTree(this.#frame, { timeline, step, current, prunes }, (node) => this.#pick(node));
  }
}
