// The analysis card. Each move's own value is drawn on the board.

import { byId, find, make, onClick, redraw, setText } from "./dom.js";
import { moveChip } from "./line.js";
import { HUMAN } from "./settings.js";
import { t } from "./words.js";

/** @import { AnalysisView, MoveValue, Tool, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

const toolMenu = find("tool", HTMLSelectElement);
const linesMenu = find("tool-lines", HTMLSelectElement);
const movesBox = find("tool-moves", HTMLInputElement);

/**
 * @param {Send} send
 * @param {() => View} current
 * @param {() => void} onPreview
 */
export function listenToAnalysis(send, current, onPreview) {
  /** @param {string[]} moves */
  const preview = (moves) => {
    const { analysis, at } = current();
    const lead = analysis?.focus?.tool === "threat" ? ["pass"] : [];
    send({ type: "preview", moves: [...lead, ...moves], shown: lead.length + 1, at });
    onPreview();
  };
  onClick("line-row", () => preview(current().analysis?.search?.line.map(({ name }) => name) ?? []));
  onClick("best-moves", ({ target }) => {
    const line = target instanceof Element ? target.closest("button")?.value : undefined;
    if (line) preview(line.split(" "));
  });
  byId("analysis-tools").addEventListener("change", () => {
    const tool = /** @type {Tool} */ (toolMenu.value);
    send({ type: "focus", focus: { tool, lines: Number(linesMenu.value), moves: movesBox.value } });
  });
}

/** @param {View} view */
export function drawAnalysis({ analysis, engine, players, stage, warning }) {
  const card = byId("analysis-card");
  card.hidden = !analysis;
  if (!analysis) return;
  // In a duel the engine is always busy, so its own findings stand in.
  const borrowed = stage === "thinking" && !players.includes(HUMAN) ? engine : null;
  const search = analysis.search ?? borrowed;
  card.classList.toggle("running", analysis.running);
  setText("analysis-title", t(search && search === borrowed ? "analysis.lastSearch" : "analysis"));
  setText("verdict", search?.verdict ?? "");
  const line = search?.line ?? [];
  redraw(byId("line"), line, () => line.flatMap((move) => [make("b", "", ...moveChip(move)), " "]));
  setText("effort", search?.effort ?? t(analysis.running ? "analysis.searching" : "analysis.idle"));
  setText("warning", analysis.objection ?? warning ?? "");
  byId("warning").hidden = !analysis.objection && !warning;
  drawTools(analysis);
  const few = analysis.moves.filter(({ line }) => line !== null);
  drawRows(few);
  byId("best-moves").hidden = few.length === 0;
  byId("line-row").hidden = line.length === 0 || few.length > 0;
}

/** @param {AnalysisView} analysis */
function drawTools({ focus }) {
  byId("analysis-tools").hidden = !focus;
  if (!focus) return;
  // Setting them again would disturb an open menu, or what is being typed.
  if (toolMenu.value !== focus.tool) toolMenu.value = focus.tool;
  if (Number(linesMenu.value) !== focus.lines) linesMenu.value = String(focus.lines);
  if (document.activeElement !== movesBox) movesBox.value = focus.moves;
  byId("tool-lines-row").hidden = focus.tool !== "best" && focus.tool !== "threat";
  byId("tool-moves-row").hidden = focus.tool !== "best";
}

/**
 * The rows' buttons stay while the search deepens, or a click or the keyboard's focus could be lost with them.
 * @param {MoveValue[]} values
 */
function drawRows(values) {
  const list = byId("best-moves");
  while (list.childElementCount > values.length) list.lastElementChild?.remove();
  while (list.childElementCount < values.length) list.append(make("li", "", make("button")));
  for (const [index, button] of [...list.querySelectorAll("button")].entries()) {
    const { name = "", kind = "", text = "", line } = values[index] ?? {};
    button.className = kind;
    button.value = `${name} ${line}`.trim();
    redraw(button, [name, text, line], () => [
      make("b", "", name),
      make("span", "worth", text),
      make("span", "muted", line ?? ""),
    ]);
  }
}
