// What puzzles, lessons and the drill share: a dialog with a board of its own, whose moves the controller judges.

import { Board } from "../board.js";
import { button, make } from "../dom.js";
import { animate, prefersStillness } from "../effects.js";
import { settings } from "../settings.js";
import { ask } from "../transport.js";
import { language, t } from "../words.js";

/** @import { Frame, PracticeAnswer, PracticeTask } from "../messages.js" */

const FRAME_MS = { animated: 650, still: 250 };

/** @type {Omit<PracticeAnswer, "note">} */
const NO_ANSWER = {
  frames: [],
  puzzle: null,
  isRight: null,
  searched: [],
  source: null,
  topLevel: 0,
  lessons: [],
  lines: [],
  study: null,
};

export const isTableOpen = () => document.querySelector("dialog.practice[open]") !== null;

export class Table {
  dialog = make("dialog", "practice");
  #speech = Object.assign(make("p", "unseen"), { ariaLive: "polite" });
  #pending = new AbortController();

  /** @param {(cell: number) => void} onPick */
  constructor(onPick) {
    this.board = new Board(make("div"), onPick);
    Object.assign(this.board.root, { role: "group", ariaLabel: t("board") });
    this.dialog.addEventListener("keydown", ({ key, repeat }) => {
      const shape = this.board.shape;
      if (shape?.drops && !repeat && /^[1-9]$/.test(key) && Number(key) <= shape.columns) onPick(Number(key) - 1);
    });
    this.dialog.addEventListener("close", () => {
      this.#pending.abort();
      this.dialog.remove();
    });
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} controls what stands between the title and Close
   * @param {HTMLElement[]} parts what stands under them
   */
  open(title, controls, parts) {
    const close = button(t("practice.close"), () => this.dialog.close());
    this.dialog.ariaLabel = title;
    this.dialog.append(make("div", "top", make("h2", "", title), ...controls, close), ...parts, this.#speech);
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  /**
   * Nothing comes back if a later request has taken over.
   * @param {PracticeTask} task
   * @returns {Promise<PracticeAnswer | undefined>}
   */
  async ask(task) {
    this.#pending.abort();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    const request = { language: language(), rowOneAtBottom: settings.rowOneAtBottom, task };
    const answer = await ask("practice", request, signal).catch(() => ({ ...NO_ANSWER, note: t("practice.failed") }));
    return signal.aborted ? undefined : answer;
  }

  /**
   * Shows moves one after another, and says whether it got to the end.
   * @param {Frame[]} frames
   */
  async play(frames) {
    const { signal } = this.#pending;
    const pause = prefersStillness() ? FRAME_MS.still : FRAME_MS.animated;
    for (const [index, { board, played }] of frames.entries()) {
      if (index > 0) await new Promise((resolve) => setTimeout(resolve, pause));
      if (signal.aborted) return false;
      this.board.draw(board);
      animate(this.board, played);
      this.#speech.textContent = played.text;
    }
    return true;
  }
}
