// The menus that edit a player's text, such as `alphabeta:depth=3`.
//
// Only the engine knows what a text means. So it is sent as it was given, and an option that it leaves out is shown as
// the default, never filled in here.

import { make } from "../dom.js";
import { hasPhrase, t } from "../words.js";

/** @import { BoardView } from "../messages.js" */

/** @typedef {{ method: string, options: Map<string, string> }} Player */

/** What each menu offers, besides whatever a link has asked for. @type {Record<string, string[]>} */
const CHOICES = {
  depth: ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
  eval: ["windows", "runs", "centre"],
  ordering: ["off", "on"],
  nodes: ["10", "30", "100", "1000", "20000"],
};

/** The options of each method that have a menu. */
const METHODS = new Map([
  ["minimax", ["depth", "eval"]],
  ["alphabeta", ["depth", "eval", "ordering"]],
  ["mcts", ["nodes"]],
]);

/** Where a menu starts when no link has set it: at a small tree, searched in the plainest order. */
const FIRST_CHOICES = { depth: "3", eval: "windows", ordering: "off", nodes: "1000" };
/** Where there are so many moves, only a shallow search with the best first can be read. */
const WIDE_BOARD_MOVES = 40;
const FIRST_CHOICES_IF_WIDE = { ...FIRST_CHOICES, depth: "2", ordering: "on" };
const FIRST_METHOD = "alphabeta";

/** The choice that stands for an option left out. */
const UNSET = "";

export class PlayerMenus {
  #method = make("select");
  #menus = new Map(Object.keys(CHOICES).map((name) => [name, make("select")]));
  /** The options of a link that have no menu. */
  #others = make("span", "muted");
  /** Each menu's last choice, which carries over to another method. */
  #chosen;

  /**
   * @param {string} text a player, or nothing
   * @param {BoardView} board
   * @param {() => void} onChange
   */
  constructor(text, board, onChange) {
    this.#chosen = new Map(Object.entries(isWide(board) ? FIRST_CHOICES_IF_WIDE : FIRST_CHOICES));
    this.text = text || this.#textOf(FIRST_METHOD);
    const labels = [...this.#menus].map(([name, menu]) => labelled(name, menu));
    this.root = make("div", "menus", labelled("algorithm", this.#method), ...labels, this.#others);
    this.#method.addEventListener("change", () => {
      this.text = this.#textOf(this.#method.value);
    });
    for (const [name, menu] of this.#menus) menu.addEventListener("change", () => this.#set(name, menu.value));
    this.root.addEventListener("change", () => {
      this.#draw();
      onChange();
    });
    this.#draw();
  }

  /** Whether the search keeps α and β. */
  get prunes() {
    return parse(this.text).method === "alphabeta";
  }

  /** @param {string} method */
  #textOf(method) {
    const names = METHODS.get(method) ?? [];
    return format({ method, options: new Map([...this.#chosen].filter(([name]) => names.includes(name))) });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    const player = parse(this.text);
    player.options.set(name, value);
    this.text = format(player);
  }

  #draw() {
    const { method, options } = parse(this.text);
    const names = METHODS.get(method) ?? [];
    offer(this.#method, "algorithm", [...METHODS.keys()], method);
    for (const [name, menu] of this.#menus) {
      const isShown = names.includes(name);
      menu.parentElement?.toggleAttribute("hidden", !isShown);
      if (!isShown) continue;
      const value = options.get(name) ?? UNSET;
      offer(menu, name, CHOICES[name] ?? [], value);
      if (value !== UNSET) this.#chosen.set(name, value);
    }
    const others = [...options].filter(([name]) => !names.includes(name));
    this.#others.textContent = others.map((option) => option.join("=")).join(", ");
    this.#others.hidden = others.length === 0;
  }
}

/** @param {BoardView} board */
const isWide = ({ drops, phased, cells }) =>
  !drops && !phased && cells.filter(({ stone }) => !stone).length > WIDE_BOARD_MOVES;

/**
 * @param {string} name
 * @param {HTMLSelectElement} menu
 */
const labelled = (name, menu) => make("label", "", make("span", "muted", t(`search.${name}`)), menu);

/**
 * Fills a menu with its usual choices, and selects a value that need not be among them.
 * @param {HTMLSelectElement} menu
 * @param {string} name
 * @param {string[]} usual
 * @param {string} value
 */
function offer(menu, name, usual, value) {
  const choices = usual.includes(value) ? usual : [value, ...usual];
  menu.replaceChildren(...choices.map((choice) => new Option(choiceName(name, choice), choice)));
  menu.value = value;
}

/**
 * @param {string} name
 * @param {string} choice
 */
function choiceName(name, choice) {
  if (choice === UNSET) return t("search.default");
  const key = `search.${name}.${choice}`;
  return hasPhrase(key) ? t(key) : choice;
}

/**
 * @param {string} text
 * @returns {Player}
 */
function parse(text) {
  const [method = "", list = ""] = text.toLowerCase().split(":");
  const options = new Map();
  for (const item of list.split(",")) {
    const [name = "", value = ""] = item.split("=");
    if (name.trim()) options.set(name.trim(), value.trim());
  }
  return { method: method.trim(), options };
}

/** @param {Player} player */
const format = ({ method, options }) => `${method}:${[...options].map((option) => option.join("=")).join(",")}`;
