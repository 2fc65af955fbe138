// The page's own labels. Whatever describes the game comes from the controller, already translated.
//
// Both take their phrases from the controller's Fluent files, where the key `status.win` has the id `status-win`.

import { fill } from "./templates.js";
import { loadCatalogue } from "./transport.js";

/** @import { Language } from "./messages.js" */
/** @import { Catalogue, Values } from "./templates.js" */

/** @type {Catalogue} */
let catalogue = {};
let plurals = new Intl.PluralRules("en");
/** In five in a row, whose sides are Black and White, a message's `.stones` attribute is preferred. */
let hasStones = false;
/** @type {Map<Language, Catalogue>} */
const loaded = new Map();

/**
 * @param {unknown} tag such as `es-MX`
 * @returns {Language | undefined}
 */
export function languageOf(tag) {
  const code = String(tag).toLowerCase().split("-")[0];
  if (code === "no" || code === "nn") return "nb";
  return code === "en" || code === "es" || code === "nb" ? code : undefined;
}

export const language = () => languageOf(document.documentElement.lang) ?? "en";

export const browserLanguage = () => navigator.languages.map(languageOf).find(Boolean) ?? "en";

/** @param {string} key */
const idOf = (key) => key.replaceAll(".", "-");

/** @param {string} key */
export const hasPhrase = (key) => Object.hasOwn(catalogue, idOf(key));

/** @param {string} key */
const hasPhraseForStones = (key) => Object.hasOwn(catalogue, `${idOf(key)}.stones`);

/**
 * @param {string} key
 * @param {Values} values
 * @param {boolean} stones
 */
function phrase(key, values, stones) {
  if (!hasPhrase(key)) return key;
  const id = stones && hasPhraseForStones(key) ? `${idOf(key)}.stones` : idOf(key);
  return fill(catalogue[id] ?? [], values, plurals);
}

/**
 * A phrase with its variables filled in, or its key if there is none. Only a number chooses a plural form.
 * @param {string} key
 * @param {Values} values
 */
export const t = (key, values = {}) => phrase(key, values, hasStones);

/**
 * A side's name in any game, whichever is on the board.
 * @param {string} side
 * @param {boolean} stones
 */
export const sideName = (side, stones) => phrase(`side.${side}`, {}, stones);

/** @param {boolean} stones whether the game on the board has them */
export function speakOfStones(stones) {
  if (stones === hasStones) return;
  hasStones = stones;
  for (const element of document.querySelectorAll("[data-t]")) {
    const key = element.getAttribute("data-t") ?? "";
    if (hasPhraseForStones(key)) element.textContent = t(key);
  }
}

/** @param {Language} wanted */
export async function loadLanguage(wanted) {
  const found = loaded.get(wanted) ?? (await loadCatalogue(wanted));
  loaded.set(wanted, found);
  return found;
}

/**
 * Loads a language, and puts it on every element marked `data-t` (its text) or `data-t-label` (its name).
 * @param {Language} wanted
 */
export async function speak(wanted) {
  catalogue = await loadLanguage(wanted);
  plurals = new Intl.PluralRules(wanted);
  document.documentElement.lang = wanted;
  for (const element of document.querySelectorAll("[data-t]")) {
    element.textContent = t(element.getAttribute("data-t") ?? "");
  }
  for (const element of document.querySelectorAll("[data-t-label]")) {
    const label = t(element.getAttribute("data-t-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
