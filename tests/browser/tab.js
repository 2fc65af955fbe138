// A tab with no screen: the page's own library, keeper and addresses, on the real server's controller. Every message
// and transaction waits until a test lets it through, so that a seed decides their order.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { setImmediate as nextTask } from "node:timers/promises";
import { WebSocket } from "ws";
import { Addresses } from "../../web/js/saved/addresses.js";
import { Keeper } from "../../web/js/saved/keeper.js";
import { Library } from "../../web/js/saved/library.js";

/** What the tabs of one browser share. */
export class Browser {
  /** @type {Map<string, any>} */
  rows = new Map();
  /** @type {Set<Tab>} */
  tabs = new Set();
  #items = new Map();
  localStorage = { getItem: (key) => this.#items.get(key) ?? null, setItem: (key, text) => this.#items.set(key, text) };
  connections = 0;

  /**
   * @param {string} url of the server
   * @param {object} watcher hears `onEvent(tab, request, event)` and `onWrite(tab, before, after)`
   */
  constructor(url, watcher) {
    this.url = url;
    this.watcher = watcher;
  }

  /** Lets everything through, until nothing is left. */
  async settle() {
    for (;;) {
      const [step] = [...this.tabs].flatMap((tab) => tab.steps());
      if (!step) return;
      await step();
    }
  }
}

/** One load of the page. */
export class Tab {
  /** The latest that has arrived. */
  view;
  /** The address and the history entry, which a reload finds. */
  query;
  history;
  #transactions = [];
  #broadcasts = [];
  #requests = [];
  #batches = [];
  #connection;
  /** Whether a game has come to the board since the tab last had no transaction waiting. */
  #hasOpened = false;
  #channel = new EventTarget();

  /**
   * @param {Browser} browser
   * @param {{ query: string, history?: object, isReload?: boolean }} arrival
   */
  constructor(browser, { query, history, isReload = false }) {
    Object.assign(this, { browser, query, history, isReload });
    browser.tabs.add(this);
    this.library = new Library(this.#database(), {
      addEventListener: (...details) => this.#channel.addEventListener(...details),
      postMessage: (data) => {
        for (const tab of browser.tabs) if (tab !== this) tab.#broadcasts.push(data);
      },
    });
    const kept = history?.kept;
    this.keeper = new Keeper(
      this.library,
      { send: (request) => this.send(request), onStored: () => this.#note() },
      kept,
    );
    this.addresses = new Addresses(() => browser.localStorage, kept && { id: kept.saved.id, query });
    this.library.load();
  }

  #database() {
    const { rows, watcher } = this.browser;
    const inTurn = (transaction) => new Promise((resolve) => this.#transactions.push(() => resolve(transaction())));
    return {
      async *rows() {
        yield* await inTurn(() => structuredClone([...rows.values()]));
      },
      update: (id, change) =>
        inTurn(() => {
          const before = rows.get(id);
          const after = change(structuredClone(before));
          if (!after) return;
          rows.set(id, structuredClone(after));
          watcher.onWrite(this, before, after);
        }),
    };
  }

  get isReady() {
    return this.#connection?.isGreeted === true && this.view !== undefined;
  }

  /** Whether a game that is no longer on the board may still be waiting for its transaction. */
  get hasLeftGame() {
    return this.#transactions.length > 0 && this.#hasOpened;
  }

  send(request) {
    if (this.#connection?.isGreeted) this.#requests.push(request);
  }

  /** What could happen next. */
  steps() {
    const steps = [];
    if (!this.#connection) steps.push(() => this.#connect());
    if (this.#requests.length > 0) steps.push(() => this.#ask(this.#requests.shift()));
    if (this.#batches.length > 0) steps.push(() => this.#hear(this.#batches.shift()));
    if (this.#transactions.length > 0) steps.push(() => this.#transactions.shift()());
    if (this.#broadcasts.length > 0) {
      steps.push(() => this.#channel.dispatchEvent(new MessageEvent("message", { data: this.#broadcasts.shift() })));
    }
    return steps.map((step) => async () => {
      await step();
      await nextTask();
    });
  }

  /** Whatever is on its way is lost. */
  async disconnect() {
    const socket = this.#connection?.socket;
    this.#connection = undefined;
    this.#requests = [];
    this.#batches = [];
    if (!socket) return;
    socket.close();
    await once(socket, "close");
  }

  /** Transactions that have not run never will. */
  close() {
    this.browser.tabs.delete(this);
    return this.disconnect();
  }

  async #connect() {
    const socket = new WebSocket(`${this.browser.url.replace("http", "ws")}engine`);
    const connection = { socket, messages: on(socket, "message"), isGreeted: false };
    this.#connection = connection;
    await once(socket, "open");
    this.#greet(connection);
  }

  async #greet(connection) {
    const game = await this.keeper.resume(this.addresses.gamesAt(this.query), this.isReload);
    if (connection !== this.#connection) return;
    const isDeleted = game === "deleted";
    const link = new URLSearchParams(this.query);
    this.browser.connections += 1;
    const setup = {
      game: link.get("game") ?? "connect4",
      position: isDeleted ? "" : (link.get("pos") ?? ""),
      players: ["human", "human"],
      takeTurn: true,
      saved: isDeleted ? null : game,
      bookmark: this.history?.bookmark ?? "",
      idPrefix: `tab${this.browser.connections}`,
      paceMs: 0,
    };
    connection.isGreeted = true;
    this.send({ type: "start", setup });
  }

  /** The computer's replies are waited for, since their timing would otherwise depend on the machine. */
  async #ask(request) {
    const { socket, messages } = this.#connection;
    socket.send(JSON.stringify(request));
    for (let isBusy = true; isBusy; ) {
      const batch = JSON.parse((await messages.next()).value[0]);
      this.#batches.push({ request, batch });
      const { view } = batch.at(-1);
      isBusy = view.stage === "thinking" || view.review?.running === true;
    }
  }

  #hear({ request, batch }) {
    this.view = batch.at(-1).view;
    const isWriting = this.#transactions.length > 0;
    this.#hasOpened = batch.some(({ type }) => type === "opened") || (isWriting && this.#hasOpened);
    for (const event of batch) {
      assert.notEqual(event.type, "fault", event.text);
      this.browser.watcher.onEvent(this, request, event);
      this.keeper.hear(event);
    }
    this.#note();
  }

  #note() {
    if (!this.view) return;
    this.query = this.view.query;
    this.history = { kept: this.keeper.kept, bookmark: this.view.bookmark };
    this.addresses.note(this.keeper.kept.saved.id, this.query);
  }
}
