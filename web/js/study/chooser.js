// The list of a source's games.

import { button, byId, find, make, onClick, setText } from "../dom.js";
import { showFault } from "../faults.js";
import { gameName, outcomeOf } from "../names.js";
import { t } from "../words.js";
import { ask } from "./desk.js";

/** @import { GameRow } from "../messages.js" */
/** @import { Source } from "./desk.js" */

const dialog = find("chooser", HTMLDialogElement);
const filter = find("chooser-filter", HTMLInputElement);
const list = byId("chooser-games");

/** @type {{ source: Source, onChosen: (row: GameRow) => void } | undefined} */
let shown;
let requests = 0;

/**
 * A game as a list shows it.
 * @param {GameRow} row
 * @param {() => void} action
 */
export function gameItem(row, action) {
  const { names, event, date, plies, number, fileName } = row;
  const players = names.some(Boolean) ? names.map((name) => name ?? "?").join(" – ") : undefined;
  const place = number > 1 || !fileName ? t("chooser.game", { number }) : fileName;
  const title = players ?? event ?? place;
  const facts = [gameName(row.game), row.result && outcomeOf(row), t("moves", { n: plies }), players && event, date];
  const entry = button(make("b", "", title), action);
  entry.type = "button";
  entry.append(" ", make("span", "muted", [...new Set(facts)].filter(Boolean).join(" · ")));
  return make("li", "", entry);
}

/** @param {number} from */
async function listGames(from) {
  if (!shown) return;
  const { source, onChosen } = shown;
  const request = ++requests;
  const answer = await ask({ type: "list", source: source.id, filter: filter.value, from }, [source]).catch(() => {});
  if (request !== requests) return;
  if (answer?.type !== "listed") {
    dialog.close();
    return showFault(t("explorer.failed"));
  }
  const items = answer.games.map((row) =>
    gameItem(row, () => {
      dialog.close();
      onChosen(row);
    }),
  );
  if (from === 0) list.replaceChildren();
  list.append(...items);
  if (from > 0) items[0]?.querySelector("button")?.focus();
  setText("chooser-count", `${source.name} · ${t("explorer.games", { n: answer.total })}`);
  byId("chooser-more").hidden = list.childElementCount >= answer.total;
}

/**
 * @param {Source} source
 * @param {(row: GameRow) => void} onChosen
 */
export function chooseGame(source, onChosen) {
  shown = { source, onChosen };
  filter.value = "";
  list.replaceChildren();
  setText("chooser-count", t("explorer.reading"));
  dialog.showModal();
  listGames(0);
}

export function listenToChooser() {
  filter.addEventListener("input", () => listGames(0));
  onClick("chooser-more", () => listGames(list.childElementCount));
  onClick("chooser-cancel", () => dialog.close());
  // Enter in the filter takes the first game that is left.
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("button")?.click();
  });
}
