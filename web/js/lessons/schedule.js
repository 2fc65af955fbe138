// Which line of the drill comes next. Time is counted in lines played.

/** @typedef {"missed" | "shown" | "learned"} Result a line is `shown` if it had a new move, or was left unfinished */
/** @typedef {Record<string, { result: Result, due: number } | undefined>} Results */

/** How many other lines come before one returns. One that is learned returns only when there is no other. */
const WAITS = { missed: 1, shown: 3, learned: 0 };

/**
 * @param {Result} result
 * @param {number} played the lines played, this one among them
 */
export const rescheduled = (result, played) => ({ result, due: played + WAITS[result] });

/**
 * A line that is due, a missed one first; or else a new one; or else the one that has waited longest.
 * @param {string[]} lines
 * @param {Results} results
 * @param {number} played
 */
export function nextLine(lines, results, played) {
  const due = (/** @type {string} */ line) => results[line]?.due ?? 0;
  /** @param {Result} wanted */
  const queue = (wanted) =>
    lines.filter((line) => results[line]?.result === wanted).sort((one, other) => due(one) - due(other));
  const unlearned = [...queue("missed"), ...queue("shown")];
  return (
    unlearned.find((line) => due(line) <= played) ??
    lines.find((line) => !results[line]) ??
    unlearned[0] ??
    queue("learned")[0]
  );
}
