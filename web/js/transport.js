// One page, two transports: the same messages go to a server, or to WebAssembly in this browser.

/** @import { Event, Request } from "./messages.js" */

/** @typedef {(request: Request) => void} Send */
/** @typedef {{ onEvents(events: Event[]): void, onLost(phrase: string): void }} Listeners */
/** @typedef {(listeners: Listeners) => Promise<Send>} Connect */

// The site's build changes this tag.
const isStatic = document.querySelector("meta[name=engine]")?.getAttribute("content") === "wasm";

/**
 * @param {Listeners} listeners
 * @returns {Promise<Send | undefined>} nothing if `onLost` was called instead
 */
export async function connect(listeners) {
  try {
    const transport = await (isStatic ? import("./local.js") : import("./socket.js"));
    return await transport.connect(listeners);
  } catch {
    listeners.onLost(isStatic ? "lost.engine" : "lost.server");
    return undefined;
  }
}
