// Opening rules: which a game takes, the menu of them, and the buttons for a step that is not a stone.

import { button, byId, make, redraw } from "./dom.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** @type {Record<string, string[]>} */
const RULES = {
  gomoku: ["swap2", "pro"],
  "gomoku-exact": ["swap2", "pro"],
  renju: ["taraguchi", "soosorv", "yamaguchi", "rif"],
};

/** More choices than this are numbers, of which none stands out. */
const FEW_CHOICES = 3;

/**
 * The rules that a game is usually played under.
 * @param {string} game
 */
export const rulesOf = (game) => RULES[game] ?? [];

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} rules
 * @param {string} chosen
 */
export function listRules(menu, rules, chosen) {
  const values = [...new Set(["none", ...rules, chosen])];
  const names = values.map((rule) => t(`opening.${rule}`));
  // Filling it again would disturb an open menu.
  redraw(menu, names, () => values.map((value, index) => Object.assign(make("option"), { value, text: names[index] })));
  if (menu.value !== chosen) menu.value = chosen;
}

/**
 * @param {View} view
 * @param {Send} send
 */
export function drawChoices({ steps }, send) {
  const { choices = [], taken = 0 } = steps ?? {};
  document.body.classList.toggle("opening", !!steps);
  byId("choices").hidden = choices.length === 0;
  redraw(byId("choices"), steps, () =>
    choices.map(({ action, text }) => {
      const element = button(text, () => send({ type: "choose", action, taken }));
      element.classList.toggle("primary", choices.length <= FEW_CHOICES);
      return element;
    }),
  );
}
