// "Win as Red": one line of the repertoire after another.

import { make } from "../dom.js";
import { Store } from "../practice/store.js";
import { isCount } from "../settings.js";
import { t } from "../words.js";
import { nextLine, rescheduled } from "./schedule.js";
import { Study } from "./study.js";

/** @import { TurnView } from "../messages.js" */
/** @import { Result, Results } from "./schedule.js" */

/**
 * @typedef {object} Attempt the line that is being played
 * @property {string} line
 * @property {string} moves
 * @property {Result} result what it will be if the rest goes well
 */

const RESULTS = ["missed", "shown", "learned"];

const store = new Store("inarow-drill", 1);

/** @returns {{ played: number, results: Results, seen: string[], attempt: Attempt | undefined }} */
function progress() {
  const { played, results, seen, attempt } = store.read();
  const sound = Object.entries({ ...results }).filter(
    ([, line]) => RESULTS.includes(line?.result) && isCount(line.due),
  );
  return {
    played: isCount(played) ? played : 0,
    results: Object.fromEntries(sound),
    seen: Array.isArray(seen) ? seen : [],
    attempt: typeof attempt?.moves === "string" && RESULTS.includes(attempt.result) ? attempt : undefined,
  };
}

export class DrillView {
  #study = new Study(() => this.#goOn());
  dialog = this.#study.table.dialog;
  #text = make("div", "drill");
  #kind = make("p", "kind");
  #count = make("p", "record muted");
  /** @type {string[]} */
  #lines = [];
  /** @type {Attempt | undefined} */
  #attempt;
  /** The move to remember that is due. @type {string | null} */
  #moveName = null;

  constructor() {
    const rules = ["win", "safe", "number"].map((rule) => make("li", "", t(`drill.rule.${rule}`)));
    this.#text.append(
      make("p", "intro", t("drill.intro")),
      make("div", "rule", t("drill.rules"), make("ol", "", ...rules)),
    );
    this.#study.next.textContent = t("drill.next");
    this.#study.open(t("drill"), { text: this.#text, foot: [this.#kind, this.#count] });
    this.#load();
  }

  async #load() {
    const answer = await this.#study.table.ask({ type: "lines" });
    if (!answer) return;
    if (answer.lines.length === 0) return this.#study.fail(answer.note, () => this.#load());
    this.#lines = answer.lines;
    const { attempt } = progress();
    this.#begin(attempt && this.#lines.includes(attempt.line) ? attempt : this.#nextAttempt());
  }

  /** @returns {Attempt} */
  #nextAttempt() {
    const { results, played } = progress();
    return { line: nextLine(this.#lines, results, played) ?? "", moves: "", result: "learned" };
  }

  #goOn() {
    if (this.#lines.length === 0) return;
    if (this.#attempt) this.#finish(this.#attempt.result === "missed" ? "missed" : "shown");
    this.#begin(this.#nextAttempt());
  }

  /** @param {Attempt} attempt */
  #begin(attempt) {
    const { line, moves } = attempt;
    const before = progress().results[line]?.result;
    this.#attempt = attempt;
    this.#moveName = null;
    this.#kind.textContent = t(
      !before ? "drill.line.new" : before === "missed" ? "drill.line.missed" : "drill.line.again",
    );
    this.#drawCount();
    this.#study.begin({
      subject: { type: "drill", line },
      moves,
      onTurn: (turn, moves, column) => this.#onTurn(attempt, turn, moves, column),
      onSlip: () => {
        attempt.result = "missed";
        store.write({ attempt });
      },
      onSolved: () => {
        this.#finish(attempt.result);
        return t(`drill.won.${attempt.result}`);
      },
    });
  }

  /**
   * A move to remember is shown until it has been played once.
   * @param {Attempt} attempt
   * @param {TurnView} turn
   * @param {string} moves
   * @param {string} column
   */
  #onTurn(attempt, { moveName, prompt, hasDiagram }, moves, column) {
    const seen = new Set(progress().seen);
    if (this.#moveName !== null && this.#moveName !== moveName) seen.add(this.#moveName);
    this.#moveName = moveName;
    const isNew = moveName !== null && !seen.has(moveName);
    attempt.moves = moves;
    if (isNew && attempt.result === "learned") attempt.result = "shown";
    store.write({ seen: [...seen], attempt });
    this.#text.classList.toggle("numbered", hasDiagram);
    return { text: isNew ? t("drill.new", { column }) : (prompt ?? ""), isShown: isNew };
  }

  /** @param {Result} result */
  #finish(result) {
    if (!this.#attempt) return;
    const { played, results } = progress();
    results[this.#attempt.line] = rescheduled(result, played + 1);
    store.write({ played: played + 1, results, attempt: null });
    this.#attempt = undefined;
    this.#drawCount();
  }

  #drawCount() {
    const { results } = progress();
    const learned = this.#lines.filter((line) => results[line]?.result === "learned");
    this.#count.textContent = t("drill.count", { n: learned.length, total: this.#lines.length });
  }
}
