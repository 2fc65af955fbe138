// Joins two tabs' copies of one game, so that neither overwrites the other. It needs no rules: moves are only text.

/** @import { SavedGame } from "./messages.js" */

/**
 * Each line from the first move, with a space after every move.
 * @param {SavedGame} saved
 */
function wholeLines({ lines }) {
  /** @type {string[]} */
  let moves = [];
  return lines.map((line) => {
    moves = [...moves.slice(0, line.after), ...line.moves.split(" ").filter(Boolean)];
    return moves.map((move) => `${move} `).join("");
  });
}

/**
 * @param {SavedGame} ours
 * @param {SavedGame} theirs which was stored first, so that its result stands
 * @returns {SavedGame} `ours` itself if it lacks nothing
 */
export function union(ours, theirs) {
  const known = wholeLines(ours);
  const exact = new Set(known);
  const missing = wholeLines(theirs).filter((line) => !exact.has(line) && !known.some((own) => own.startsWith(line)));
  const hasOtherResult = theirs.result !== null && JSON.stringify(theirs.result) !== JSON.stringify(ours.result);
  if (missing.length === 0 && !hasOtherResult) return ours;
  const goesOn = !ours.played || theirs.played.startsWith(`${ours.played} `);
  const isAhead = theirs.result !== null || (ours.result === null && goesOn);
  const { result, played } = isAhead ? theirs : ours;
  const lines = [...ours.lines, ...missing.map((line) => ({ after: 0, moves: line.trim(), comments: {} }))];
  return { ...ours, lines, result, played };
}
