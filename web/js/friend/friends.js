// Joins the controller to a host's game, or to the links of a game by message.

import { showFault } from "../faults.js";
import { library } from "../saved/shared.js";
import { settings } from "../settings.js";
import { hostAddress } from "../transport.js";
import { hasPhrase, t } from "../words.js";
import { Host } from "./host.js";
import { tokenOf } from "./tokens.js";

/** @import { Reading } from "../clocks.js" */
/** @import { Event, SharedGame, TableView, View } from "../messages.js" */
/** @import { Send } from "../transport.js" */
/** @import { State } from "./host.js" */
/** @import { Terms } from "./invite.js" */

const TERMINATIONS = /** @type {const} */ (["time", "resignation", "agreement"]);

/**
 * @param {State} state
 * @param {number | null} seat
 * @returns {SharedGame}
 */
function sharedGame({ id, game, start, rule, actions, names, status, result }, seat) {
  const termination = TERMINATIONS.find((known) => known === result?.reason);
  return {
    way: "host",
    id,
    game,
    start,
    rule,
    actions: actions.filter((action) => action !== "resign"),
    names: [names[0] ?? "", names[1] ?? ""],
    seat,
    isOpen: status === "open",
    ending: result && termination ? [{ winner: result.winner === "draw" ? null : result.winner }, termination] : null,
  };
}

export class Friends {
  /** Without one, games are played by message. @type {Host | undefined} */
  host;
  /** Settled once it is known whether there is a host. */
  ready;
  /** Whether the host's game is still to replace the one on the board. */
  #isAwaited = false;
  /** The saved id of a game whose link has been opened on purpose, even if it had been deleted. */
  #wantedId = "";
  /** @type {TableView | null} */
  #table = null;
  #page;

  /**
   * @param {object} page
   * @param {Send} page.send
   * @param {() => void} page.redraw
   */
  constructor(page) {
    this.#page = page;
    this.ready = hostAddress().then((url) => {
      if (!url) return;
      this.host = new Host(url, {
        onState: (state, before) => this.#onState(state, before),
        onError: (code, message) => this.#onError(code, message),
        onConnection: page.redraw,
      });
    });
  }

  /** @param {URL} link of a game on a host, or by message */
  async open(link) {
    await Promise.all([this.ready, library.settled()]);
    const id = link.searchParams.get("play");
    if (id === null) return this.#receive(link.search, null);
    if (!this.host) return showFault(t("friend.error.no-host"));
    this.#bring(id, new URLSearchParams(link.hash.slice(1)).get("seat") ?? undefined);
  }

  /** @param {Terms} terms */
  invite({ isLive, game, start, seat, clock, rule }) {
    if (isLive && this.host) {
      this.#isAwaited = true;
      const times = clock && { initial_ms: clock.initialMs, increment_ms: clock.incrementMs };
      return this.host.create({ game, start, seat, clock: times, rule, name: settings.name ?? "" });
    }
    const [lot = 0, ...random] = crypto.getRandomValues(new Uint32Array(3));
    const message = random.map((number) => number.toString(36)).join("");
    const fields = new URLSearchParams({ game, ...(start && { start }), ...(rule && { rule }), message });
    this.#receive(`?${fields}`, seat ?? lot % 2);
  }

  goToRematch() {
    const state = this.host?.state;
    // Both players' tokens hold in it.
    if (state?.next) this.#bring(state.next, tokenOf(state.id));
  }

  /**
   * Hears the controller, before the saved games do.
   * @param {Event[]} events
   * @param {View} view
   */
  hear(events, { table }) {
    this.#table = table;
    for (const event of events) {
      if (event.type === "act" && event.action === "resign") this.host?.send({ type: "resign" });
      else if (event.type === "act") this.host?.send(event);
      if (event.type === "opened" && event.saved.id === this.#wantedId) {
        this.#wantedId = "";
        const { saved } = event;
        if (library.isDeleted(saved.id)) library.restore({ id: saved.id, playedAt: Date.now(), saved });
      }
    }
    const shown = table?.way === "host" ? table.id : undefined;
    if (shown !== undefined && shown === this.host?.id) this.#isAwaited = false;
    if (!this.#isAwaited && shown !== this.host?.id) this.host?.follow(shown);
    // A controller that has just opened a stored copy may be behind the host.
    else if (events.some(({ type }) => type === "opened")) this.#tellController();
  }

  /** The host's state, if it is of the game on the board. */
  get state() {
    const state = this.host?.state;
    return this.#table?.way === "host" && state?.id === this.#table.id ? state : undefined;
  }

  /** @returns {Reading | undefined} */
  get clocks() {
    const { state, host } = this;
    if (!state?.left_ms || !host) return undefined;
    const [first, second] = state.left_ms;
    const side = state.to_act === state.x_seat ? "x" : "o";
    const running = state.running ? side : null;
    return { leftMs: state.x_seat === 0 ? [first, second] : [second, first], running, readAt: host.stateAt };
  }

  /**
   * @param {string} id
   * @param {string | undefined} token
   */
  #bring(id, token) {
    this.#isAwaited = true;
    this.#wantedId = `host-${id}`;
    this.host?.follow(id, token);
  }

  /**
   * @param {string} query
   * @param {number | null} seat
   */
  #receive(query, seat) {
    this.#wantedId = `message-${new URLSearchParams(query).get("message")}`;
    const saved = library.get(this.#wantedId)?.saved ?? null;
    this.#page.send({ type: "receive", query, saved, seat, name: settings.name ?? "" });
  }

  #tellController() {
    if (!this.host?.state) return;
    const { state, seat } = this.host;
    const bring = this.#isAwaited;
    const saved = (bring && library.get(`host-${state.id}`)?.saved) || null;
    this.#page.send({ type: "follow", shared: sharedGame(state, seat), saved, bring });
  }

  /**
   * @param {State} state
   * @param {State | undefined} before
   */
  #onState(state, before) {
    this.#tellController();
    if (state.next && before && !before.next) this.goToRematch();
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  #onError(code, message) {
    const isGone = code === "no_game";
    const isOnBoard = this.host?.id !== undefined && this.host.id === this.#table?.id;
    if (isGone || this.host?.id === undefined) this.#isAwaited = false;
    // The end of a finished game's stay on the host is no news.
    if (isGone && isOnBoard && !this.#table?.isLive) return;
    if (isGone && isOnBoard) this.#page.send({ type: "leaveTable" });
    const cause = code.replaceAll("_", "-");
    const key = `friend.error.${cause}`;
    showFault(hasPhrase(key) ? t(key) : t("friend.error.other", { message }));
  }
}
