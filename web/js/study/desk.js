// The page's end of the desk, which reads files where that cannot hold up the board: in a worker, or in the program.

import { openDesk } from "../transport.js";
import { language } from "../words.js";

/** @import { DeskAnswer, DeskRequest } from "../messages.js" */
/** @import { DeskLine } from "../transport.js" */

/**
 * @typedef {object} Source files that were brought together
 * @property {string} id
 * @property {string} name
 * @property {[string, number][]} files each with its name and size
 * @property {Blob} bytes theirs, one after another
 * @property {string} game for the files that name none
 */
/** @typedef {Extract<DeskAnswer, { type: "added" }>} Summary */

export const MOST_SOURCE_MIB = 256;

/** @type {DeskLine | undefined} */
let line;
/** What the desk has been given, by id. @type {Map<string, { source: Source, summary: DeskAnswer }>} */
const held = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} name
 * @param {File[]} files
 * @param {string} game
 * @returns {Source}
 */
export function sourceOf(name, files, game) {
  const bytes = new Blob(files);
  return { id: `${bytes.size} ${name}`, name, files: files.map((file) => [file.name, file.size]), bytes, game };
}

/**
 * @param {DeskRequest} request
 * @param {Blob | string} bytes
 * @returns {Promise<DeskAnswer>}
 */
async function exchange(request, bytes = "") {
  try {
    line ??= await openDesk();
    const wantsBook = request.type === "explore" && request.valued && !request.query.includes("game=");
    return JSON.parse(await line.ask(new Blob([JSON.stringify(request), "\n", bytes]), wantsBook));
  } catch (error) {
    // The next request begins again, with an empty desk.
    line?.close();
    line = undefined;
    held.clear();
    throw error;
  }
}

/** @param {Source} source */
async function give(source) {
  const { id, files, bytes, game } = source;
  const known = held.get(id);
  if (known?.source === source) return known.summary;
  const summary = await exchange({ type: "add", source: id, files, game, language: language() }, bytes);
  held.set(id, { source, summary });
  return summary;
}

/**
 * One thing at a time. What fails is tried once more, as the program may have been restarted since the last.
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const done = queue.then(() => (line ? task().catch(task) : task()));
  queue = done.catch(() => {});
  return done;
}

/**
 * Has the desk read a source, and says what is in it. Like `ask`, it fails if the desk is out of reach.
 * @param {Source} source
 */
export const read = (source) => inTurn(() => give(source));

/**
 * What the desk found in a source, if it has read it.
 * @param {Source} source
 */
export function summaryOf({ id }) {
  const summary = held.get(id)?.summary;
  return summary?.type === "added" ? summary : undefined;
}

/**
 * @param {DeskRequest} request
 * @param {Source[]} sources those that it is about
 */
export const ask = (request, sources) =>
  inTurn(async () => {
    for (const source of sources) await give(source);
    return exchange(request);
  });

/** @param {Source} source */
export function forget({ id }) {
  inTurn(async () => held.delete(id) && exchange({ type: "remove", source: id })).catch(() => {});
}
