// The explorer's table of moves.

import { make } from "../dom.js";
import { language, t } from "../words.js";

/** @import { ExploredRow } from "../messages.js" */

/** A narrower part of a bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 24;

/** @param {ExploredRow} move */
function resultsBar({ games, results }) {
  const [xWins, draws, oWins] = results;
  const parts = results.map((count, index) => {
    const percent = Math.round((100 * count) / games);
    const part = make("span", ["x", "drawn", "o"][index], percent >= LEAST_LABELLED_PERCENT ? `${percent}%` : "");
    part.style.width = `${(100 * count) / games}%`;
    return part;
  });
  const bar = make("span", "results", ...parts);
  bar.role = "img";
  bar.ariaLabel = bar.title = t("explorer.tally", { x: t("side.x"), o: t("side.o"), xWins, draws, oWins });
  return bar;
}

/**
 * The table's head, and a body for each move. A column with nothing in it is left out.
 * @param {ExploredRow[]} moves
 * @param {(cell: number) => void} play
 */
export function moveTable(moves, play) {
  const numbers = new Intl.NumberFormat(language());
  /** @param {number} count */
  const figure = (count) => make("td", "figure", count > 0 ? numbers.format(count) : "");
  const hasGames = moves.some(({ games }) => games > 0);
  const hasLibrary = moves.some(({ libraryMoves }) => libraryMoves > 0);
  const heads = [
    make("th", "", t("explorer.move")),
    ...(hasGames ? [make("th", "figure", t("explorer.count")), make("th", "wide", t("explorer.results"))] : []),
    ...(hasLibrary ? [make("th", "figure", t("explorer.library"))] : []),
    make("th", "figure", t("explorer.value")),
  ];

  /** @param {ExploredRow} move */
  const body = (move) => {
    const { name, cell, games, libraryMoves, label, comment } = move;
    const cells = [
      make("td", "move", make(cell === null ? "b" : "button", "", name), ...(label ? [make("i", "", label)] : [])),
      ...(hasGames ? [figure(games), make("td", "", games > 0 ? resultsBar(move) : "")] : []),
      ...(hasLibrary ? [figure(libraryMoves)] : []),
      make("td", "figure worth"),
    ];
    const remark = make("td", "", make("p", "muted", comment ?? ""));
    remark.colSpan = cells.length;
    const rows = make("tbody", "", make("tr", "", ...cells), ...(comment ? [make("tr", "", remark)] : []));
    if (cell !== null) rows.addEventListener("click", () => play(cell));
    return rows;
  };
  return [make("thead", "", make("tr", "", ...heads)), ...moves.map(body)];
}

/**
 * @param {HTMLElement} table
 * @param {ExploredRow[]} moves
 */
export function drawValues(table, moves) {
  for (const [index, cell] of table.querySelectorAll(".worth").entries()) {
    const { kind = "", text = "", figure = "" } = moves[index]?.value ?? {};
    cell.className = `figure worth ${kind}`;
    cell.textContent = kind === "estimate" ? figure : text;
  }
}
