// How the page reaches the program that serves it.
//
// The static site's build puts site/transport.js in this module's place. That has the same exports, and sends the same
// messages to WebAssembly in the browser.

import { socketAddress } from "./socket.js";

/** @import { Event, Language, PracticeAnswer, PracticeRequest, Request, TreeAnswer, TreeRequest } from "./messages.js" */
/** @import { Catalogue } from "./templates.js" */

/** @typedef {(request: Request) => void} Send */
/** @typedef {{ onEvents(events: Event[]): void, onLost(isBusy: boolean): void }} Listeners */
/** @typedef {{ send: Send, close(): void }} Transport */
/** @typedef {(listeners: Listeners) => Promise<Transport>} Connect */

/**
 * The requests that stand alone, apart from any game in progress, each with its answer.
 * @typedef {{ tree: [TreeRequest, TreeAnswer], practice: [PracticeRequest, PracticeAnswer] }} Queries
 */
/** @typedef {<K extends keyof Queries>(query: K, request: Queries[K][0], signal: AbortSignal) => Promise<Queries[K][1]>} Ask */
/** @typedef {(language: Language) => Promise<Catalogue>} LoadCatalogue */
/** @typedef {{ ask(message: Blob, wantsBook: boolean): Promise<string>, close(): void }} DeskLine it takes one message at a time */

export { connect, openDesk } from "./socket.js";

/** @type {boolean} */
export const isStatic = false;

/**
 * Where games between people are played, if anywhere.
 * @returns {Promise<string | undefined>}
 */
export async function hostAddress() {
  const answer = fetch("host.json").then((response) => response.json());
  const { games } = await answer.catch(() => ({}));
  return games ? socketAddress(games) : undefined;
}

/** A host reads no large files for its visitors. */
export const hasDesk = async () => !(await hostAddress());

/** @type {Ask} */
export async function ask(query, request, signal) {
  const response = await fetch(query, { method: "POST", body: JSON.stringify(request), signal });
  return response.json();
}

/** @type {LoadCatalogue} */
export async function loadCatalogue(language) {
  const response = await fetch(`locales/${language}.json`);
  return response.json();
}
