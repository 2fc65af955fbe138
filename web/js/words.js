// The page's own labels. Whatever describes the game comes from the controller, already translated.

/** @import { Language } from "./messages.js" */

/** @type {Record<string, string>} */
let phrases = {};
/** In five in a row, whose sides are Black and White, a phrase under `KEY.stones` is preferred. */
let hasStones = false;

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

export const catalogue = () => JSON.stringify(phrases);

/** @param {string} key */
export const hasPhrase = (key) => Object.hasOwn(phrases, key);

/**
 * A phrase with its `{names}` filled in. Where `n` is 1, a phrase under `KEY.one` is preferred.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const phrase =
    (values.n === 1 && phrases[`${key}.one`]) || (hasStones && phrases[`${key}.stones`]) || phrases[key] || key;
  return phrase.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/**
 * A side's name in any game, whichever is on the board.
 * @param {string} side
 * @param {boolean} stones
 */
export const sideName = (side, stones) => phrases[`side.${side}${stones ? ".stones" : ""}`] ?? side;

/** @param {boolean} stones whether the game on the board has them */
export function speakOfStones(stones) {
  if (stones === hasStones) return;
  hasStones = stones;
  for (const element of document.querySelectorAll("[data-t]")) {
    const key = element.getAttribute("data-t") ?? "";
    if (hasPhrase(`${key}.stones`)) element.textContent = t(key);
  }
}

/** @type {Map<Language, Record<string, string>>} */
const loaded = new Map();

/** @param {Language} wanted */
export async function loadLanguage(wanted) {
  const found =
    loaded.get(wanted) ?? (await (await fetch(new URL(`../locales/${wanted}.json`, import.meta.url))).json());
  loaded.set(wanted, found);
  return found;
}

/**
 * Loads a language, and puts it on every element marked `data-t` (its text) or `data-t-label` (its name).
 * @param {Language} wanted
 */
export async function speak(wanted) {
  phrases = await loadLanguage(wanted);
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

/**
 * Adds the phrases of a part of the page that is loaded later, in the language now spoken.
 * @param {string} part
 */
export async function addPhrases(part) {
  const address = new URL(`../locales/${part}/${language()}.json`, import.meta.url);
  phrases = { ...phrases, ...(await (await fetch(address)).json()) };
}
