// Keeps the page joined to its controller: it notices silence, and reconnects by itself.

import { connect, isStatic } from "./transport.js";

/** @import { Event, Request } from "./messages.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {"server" | "busy" | "engine" | "silent"} Trouble */

const LOST = isStatic ? "engine" : "server";
const RETRY_MS = 2000;
/** Every request is answered at once, even while a search runs. */
const LONGEST_SILENCE_MS = 5000;

export class Connection {
  /** @type {Transport | undefined} */
  #transport;
  /** @type {Trouble | undefined} */
  #trouble;
  /** Until then the controller has no game of ours, and nothing else may be sent. */
  #isGreeted = false;
  #hasLoaded = false;
  #retry = 0;
  #watchdog = 0;

  /**
   * @param {object} host
   * @param {() => Promise<Request>} host.greeting the request that sets a new controller going
   * @param {(events: Event[]) => void} host.onEvents
   * @param {(trouble: Trouble | undefined) => void} host.onTrouble
   */
  constructor(host) {
    this.host = host;
    if (isStatic) return;
    // A page in the back/forward cache can keep no socket, and should keep no search running.
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
  }

  async open() {
    this.#close();
    try {
      const transport = await connect({
        onEvents: (events) => this.#hear(events),
        onLost: (isBusy) => this.#lose(isBusy ? "busy" : LOST),
      });
      this.#transport = transport;
      this.#hasLoaded = true;
      const greeting = await this.host.greeting();
      // The connection may have been lost, and another begun, in the meantime.
      if (transport !== this.#transport) return;
      this.#isGreeted = true;
      this.#transmit(greeting);
    } catch {
      this.#lose(LOST);
    }
  }

  /** A module that failed to load is not fetched again until the page is. */
  retry() {
    if (this.#hasLoaded && !isStatic) this.open();
    else location.reload();
  }

  /** @param {Request} request */
  send(request) {
    if (this.#isGreeted) this.#transmit(request);
  }

  /** @param {Request} request */
  #transmit(request) {
    this.#transport?.send(request);
    if (!isStatic) this.#watchdog ||= setTimeout(() => this.#report(this.#trouble ?? "silent"), LONGEST_SILENCE_MS);
  }

  /** @param {Event[]} events */
  #hear(events) {
    this.#stopTimers();
    this.#report(undefined);
    this.host.onEvents(events);
  }

  /** @param {Trouble} trouble */
  #lose(trouble) {
    this.#close();
    this.#report(trouble);
    if (!isStatic) this.#retry = setTimeout(() => this.open(), RETRY_MS);
  }

  /** @param {Trouble | undefined} trouble */
  #report(trouble) {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.host.onTrouble(trouble);
  }

  #stopTimers() {
    clearTimeout(this.#retry);
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #close() {
    this.#stopTimers();
    this.#transport?.close();
    this.#transport = undefined;
    this.#isGreeted = false;
  }
}
