// Play, Study and Practise. A first visit finds only Play open, and the others stay as the person leaves them.

import { find } from "./dom.js";
import { remember, settings } from "./settings.js";

const NAMES = ["play", "study", "practise"];

/** @param {string} name */
const section = (name) => find(`section-${name}`, HTMLDetailsElement);

export function listenToSections() {
  for (const name of NAMES) {
    if (settings.sections) section(name).open = settings.sections.includes(name);
    // Not `toggle`, which is also fired for what the page opens by itself.
    section(name)
      .querySelector("summary")
      ?.addEventListener("click", () => {
        remember({ sections: NAMES.filter((other) => section(other).open !== (other === name)) });
      });
  }
}

/** @param {HTMLElement} element is about to be shown to the person, whichever section it is in */
export function openSectionOf(element) {
  const around = element.closest("details.section");
  if (around instanceof HTMLDetailsElement) around.open = true;
}
