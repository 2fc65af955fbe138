// One page, two transports: the same messages go to a server, or to WebAssembly in this browser.

/** @import { Event, Request } from "./messages.js" */

/** @typedef {(request: Request) => void} Send */
/** @typedef {{ onEvents(events: Event[]): void, onLost(isBusy: boolean): void }} Listeners */
/** @typedef {{ send: Send, close(): void }} Transport */
/** @typedef {(listeners: Listeners) => Promise<Transport>} Connect */

// The site's build changes this tag.
export const isStatic = document.querySelector("meta[name=engine]")?.getAttribute("content") === "wasm";

/** @type {Connect} */
export async function connect(listeners) {
  return (await (isStatic ? import("./local.js") : import("./socket.js"))).connect(listeners);
}
