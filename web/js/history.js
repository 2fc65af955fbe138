// The tab's history entry holds what a reload needs but a link should not carry: the whole game, the place in it, and
// an open puzzle or lesson. Unlike IndexedDB, it is written at once and needs no permission.

import { readGame, textOf } from "./saved/format.js";
import { isCount, isPlayers } from "./settings.js";

/** @import { Part } from "./lessons/course.js" */
/** @import { Setup, View } from "./messages.js" */
/** @import { Posed } from "./practice/view.js" */
/** @import { Kept } from "./saved/keeper.js" */

/**
 * @typedef {object} Left what the tab held before it was reloaded
 * @property {Kept} [kept]
 * @property {string} [bookmark]
 * @property {Posed} [puzzle]
 * @property {Part} [course]
 * @property {Partial<Setup>} [line] all that version 1 held
 */

const VERSION = 3;

/** @param {unknown} text */
function parse(text) {
  try {
    return JSON.parse(String(text));
  } catch {
    return undefined;
  }
}

/**
 * In version 2, setting up was a mode that held another, and a review was a list.
 * @param {string} text
 */
function migrateBookmark(text) {
  const bookmark = parse(text);
  const editing = bookmark?.mode?.Edit;
  const review = bookmark?.review && { end: bookmark.review[0], ply: bookmark.review[1] };
  return JSON.stringify({ ...bookmark, mode: editing?.before ?? bookmark?.mode, draft: editing?.draft, review });
}

/** @returns {Left} */
export function leftInHistory() {
  const entry = history.state;
  if (entry?.query !== location.search) return {};
  if (entry.version === 1 && typeof entry.record === "string" && isCount(entry.ply) && isPlayers(entry.players)) {
    return { line: { position: entry.record, ply: entry.ply, players: entry.players, takeTurn: false } };
  }
  const saved = readGame(parse(entry.saved));
  if (!saved) return {};
  if (entry.version === 2) return { kept: { saved, base: undefined }, bookmark: migrateBookmark(entry.bookmark) };
  if (entry.version !== VERSION) return {};
  const base = entry.isStored ? saved : readGame(parse(entry.base));
  return { kept: { saved, base }, bookmark: entry.bookmark, puzzle: entry.puzzle, course: entry.course };
}

/** @type {unknown[]} */
let written = [];
/** @type {{ query: string } | undefined} */
let latest;

/** @param {{ query: string }} entry */
function replaceEntry(entry) {
  history.replaceState(entry, "", location.pathname + entry.query);
  latest = entry;
}

/**
 * Also puts the position shown in the address bar.
 * @param {View} view
 * @param {Kept} kept
 * @param {Pick<Left, "puzzle" | "course">} open
 */
export function writeHistory({ query, bookmark }, { saved, base }, { puzzle, course }) {
  const parts = [saved, base, bookmark, puzzle, course];
  if (parts.every((part, index) => part === written[index])) return;
  const isStored = base === saved;
  // One string is far quicker to copy than a tree's worth of objects.
  const game = { saved: textOf(saved), isStored, base: base && !isStored ? textOf(base) : null };
  const entry = { version: VERSION, query, ...game, bookmark, puzzle, course };
  try {
    replaceEntry(entry);
    written = parts;
  } catch {
    // Safari refuses very frequent changes. The next view tries again.
  }
}

/**
 * Gives a view that covers the page an entry of its own, so that Back closes it.
 * @param {() => void} onBack
 * @returns {() => void} takes the entry away again, if the view was closed in another way
 */
export function addHistoryEntry(onBack) {
  let hasEntry = true;
  const leave = () => {
    hasEntry = false;
    // The game may have gone on under the view, and the entry below has not heard of it.
    if (latest && written !== writtenBelow && !location.hash) replaceEntry(latest);
    onBack();
  };
  const writtenBelow = written;
  try {
    history.pushState(history.state, "");
  } catch {
    return () => {};
  }
  addEventListener("popstate", leave, { once: true });
  return () => {
    if (hasEntry) history.back();
  };
}
