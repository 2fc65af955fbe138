// The controls that choose a search, and the player's name with options that they stand for.

import { make } from "../dom.js";
import { t } from "../words.js";

/** @typedef {{ algorithm: string, depth: string, eval: string, ordering: string, nodes: string }} Options */

/** @type {Options} */
const DEFAULTS = { algorithm: "alphabeta", depth: "3", eval: "windows", ordering: "off", nodes: "1000" };

/** The options that each search takes. @type {Record<string, (keyof Options)[]>} */
const TAKES = { minimax: ["depth", "eval"], alphabeta: ["depth", "eval", "ordering"], mcts: ["nodes"] };

/** @type {Record<keyof Options, string[]>} */
const CHOICES = {
  algorithm: Object.keys(TAKES),
  depth: ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
  eval: ["windows", "runs", "centre"],
  ordering: ["off", "on"],
  nodes: ["10", "30", "100", "1000", "20000"],
};

/**
 * What a link asks for, as far as the controls offer it.
 * @param {string} player such as `alphabeta:depth=3,ordering=on`
 * @returns {Options}
 */
export function readOptions(player) {
  const [algorithm = "", options = ""] = player.toLowerCase().split(":");
  const given = { algorithm, ...Object.fromEntries(options.split(",").map((option) => option.split("="))) };
  const read = { ...DEFAULTS };
  for (const name of keys()) if (CHOICES[name].includes(given[name])) read[name] = given[name];
  return read;
}

const keys = () => /** @type {(keyof Options)[]} */ (Object.keys(CHOICES));

/** @param {Options} options */
export const playerOf = (options) =>
  `${options.algorithm}:${(TAKES[options.algorithm] ?? []).map((name) => `${name}=${options[name]}`).join(",")}`;

/** @param {Options} options */
export const hasBounds = (options) => !!TAKES[options.algorithm]?.includes("ordering");

/**
 * @param {Options} options is changed in place
 * @param {() => void} onChange
 */
export function optionMenus(options, onChange) {
  const labels = keys().map((name) => {
    const named = (/** @type {string} */ choice) => (Number(choice) ? choice : t(`search.${name}.${choice}`));
    const menu = make("select", "", ...CHOICES[name].map((choice) => new Option(named(choice), choice)));
    menu.value = options[name];
    menu.addEventListener("change", () => {
      options[name] = menu.value;
      showThoseTaken();
      onChange();
    });
    return { name, label: make("label", "", make("span", "muted", t(`search.${name}`)), menu) };
  });
  const showThoseTaken = () => {
    for (const { name, label } of labels)
      label.hidden = name !== "algorithm" && !TAKES[options.algorithm]?.includes(name);
  };
  showThoseTaken();
  return labels.map(({ label }) => label);
}
