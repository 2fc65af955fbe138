// What a Trinity puzzle needs beside its board: the phase, the placements left, and the rules.

import { button, byId, make } from "../dom.js";
import { t } from "../words.js";

/** @import { PuzzleView } from "../messages.js" */

export class TrinityBar {
  #facts = make("span", "facts");
  #rules = make("div", "card");
  #toggle = button(t("trinity.showRules"), () => this.#showRules(this.#toggle.ariaExpanded === "false"));
  root = make("div", "trinity", make("p", "", this.#facts, this.#toggle), this.#rules);

  constructor() {
    // The page has the rules already, in the language in use.
    const parts = byId("trinity-card").querySelectorAll(".legend, .rules");
    this.#rules.append(...[...parts].map((part) => part.cloneNode(true)));
    this.#showRules(false);
    this.root.hidden = true;
  }

  /** @param {PuzzleView | null} puzzle */
  draw(puzzle) {
    this.root.hidden = !puzzle?.trinity;
    if (!puzzle?.trinity) return;
    const { phase, nextPhase, left } = puzzle.trinity;
    const discs = Array.from({ length: left }, () => make("span", `disc ${puzzle.side}`));
    this.#facts.replaceChildren(
      make(
        "span",
        "",
        t("trinity.phase"),
        " ",
        make("b", "", String(phase)),
        " ",
        t("trinity.next", { phase: nextPhase }),
      ),
      make("span", "", ...discs, " ", t("trinity.left", { n: left })),
    );
  }

  /** @param {boolean} isShown */
  #showRules(isShown) {
    this.#toggle.ariaExpanded = String(isShown);
    this.#rules.hidden = !isShown;
    if (isShown) this.#rules.scrollIntoView({ block: "nearest" });
  }
}
