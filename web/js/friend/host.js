// The page's end of a host's messages, which docs/host.md describes. It follows one game, and finds it again after any loss.

import { keepToken, tokenOf } from "./tokens.js";

/** @import { Colour } from "../messages.js" */

/** @typedef {"draw" | "takeback" | "rematch"} Offer */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {string} start
 * @property {string | null} rule
 * @property {{ initial_ms: number, increment_ms: number } | null} clock
 * @property {[string | null, string | null]} names
 * @property {[boolean, boolean]} present
 * @property {number} watchers
 * @property {"open" | "playing" | "over"} status
 * @property {string[]} actions
 * @property {number} ply
 * @property {number} x_seat
 * @property {number | null} to_act
 * @property {[number, number] | null} left_ms
 * @property {boolean} running
 * @property {{ what: Offer, seat: number } | null} offer
 * @property {{ winner: Colour | "draw", reason: string } | null} result
 * @property {string | null} next
 */

/**
 * @typedef {object} Listeners
 * @property {(state: State, before: State | undefined) => void} onState
 * @property {(code: string, message: string) => void} onError
 * @property {() => void} onConnection
 */

const RETRY_MS = 1000;
/** A phone that has lost its network closes no socket, so silence is asked about, and then taken for a loss. */
const PING_MS = 5000;
const LONGEST_SILENCE_MS = 10_000;

export class Host {
  /** The game that is followed. @type {string | undefined} */
  id;
  /** @type {State | undefined} */
  state;
  /** The `performance.now()` at which it came. */
  stateAt = 0;
  /** @type {number | null} */
  seat = null;
  isLost = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** The token to join with, which is kept only once the host has taken it. @type {string | undefined} */
  #token;
  /** An action that has not been acknowledged. It names its ply, so sending it twice does no harm. @type {object | undefined} */
  #unacknowledged;
  #timer = 0;
  #url;
  #listeners;

  /**
   * @param {string} url
   * @param {Listeners} listeners
   */
  constructor(url, listeners) {
    this.#url = url;
    this.#listeners = listeners;
    const wake = () => this.id !== undefined && (this.isLost || !this.#socket) && this.#join();
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    addEventListener("pagehide", () => this.#close());
  }

  /** @param {object} terms */
  create(terms) {
    this.follow(undefined);
    this.#connect({ type: "create", ...terms });
  }

  /**
   * @param {string | undefined} id
   * @param {string} [token]
   */
  follow(id, token) {
    this.#close();
    this.id = id;
    this.state = this.#unacknowledged = undefined;
    this.seat = null;
    this.isLost = false;
    this.#token = token;
    if (id !== undefined) this.#join();
  }

  /** @param {{ type: string, [key: string]: unknown }} message */
  send(message) {
    if (message.type === "act") this.#unacknowledged = message;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #join() {
    this.#connect({ type: "join", id: this.id, token: this.#token ?? tokenOf(this.id ?? "") });
  }

  /** @param {object} greeting */
  #connect(greeting) {
    this.#close();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => {
      for (const message of [greeting, this.#unacknowledged]) if (message) socket.send(JSON.stringify(message));
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#timer = setTimeout(() => this.#lose(), LONGEST_SILENCE_MS);
  }

  /** @param {any} message */
  #hear(message) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.send({ type: "ping" });
      this.#timer = setTimeout(() => this.#lose(), LONGEST_SILENCE_MS);
    }, PING_MS);
    if (message.type === "seated") {
      this.id = message.id;
      this.seat = message.seat;
      keepToken(message.id, message.token);
    } else if (message.type === "state" && message.id === this.id) {
      this.#take(message);
    } else if (message.type === "error") {
      this.#refused(message);
    }
  }

  /** @param {State} state */
  #take(state) {
    const before = this.state;
    if (state.ply !== before?.ply || state.result) this.#unacknowledged = undefined;
    this.state = state;
    this.stateAt = performance.now();
    this.isLost = false;
    this.#listeners.onState(state, before);
  }

  /** @param {{ code: string, message: string }} error */
  #refused({ code, message }) {
    this.#unacknowledged = undefined;
    if (code === "bad_token") this.send({ type: "join", id: this.id });
    else if (!this.state && this.id !== undefined && code !== "no_game") this.#lose();
    this.#listeners.onError(code, message);
  }

  #lose() {
    this.#close();
    // A game that may not have been made is not asked for twice.
    if (this.id === undefined) return this.#listeners.onError("lost", "");
    this.isLost = true;
    this.#timer = setTimeout(() => this.#join(), RETRY_MS * (1 + Math.random()));
    this.#listeners.onConnection();
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
