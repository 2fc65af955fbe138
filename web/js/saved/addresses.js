// The address at which each recent game was last shown. An address names only a position, so this is how one that is
// opened again, in another tab or after the browser has shown an error, leads to its game and not to a copy.

const KEY = "inarow-addresses";
const VERSION = 1;
const MOST_KEPT = 100;

/** @typedef {{ id: string, query: string }} Address */

export class Addresses {
  /** This tab's latest. @type {Address | undefined} */
  #own;
  #storage;

  /**
   * @param {() => Pick<Storage, "getItem" | "setItem">} storage which may be switched off
   * @param {Address | undefined} own what this tab noted before it was reloaded
   */
  constructor(storage, own) {
    this.#storage = storage;
    this.#own = own;
  }

  /**
   * @param {string} query as the controller writes it
   * @returns {string[]} the games that were last shown there, the latest first
   */
  gamesAt(query) {
    return this.#read().flatMap((address) => (address.query === query ? [address.id] : []));
  }

  /**
   * @param {string} id
   * @param {string} query
   */
  note(id, query) {
    const before = this.#own;
    if (before?.id === id && before.query === query) return;
    this.#own = { id, query };
    const games = this.#read();
    // Another tab may show the same game, even at the same address, and keeps its own note.
    const left = games.findIndex((address) => address.id === id && id === before?.id && address.query === before.query);
    if (left >= 0) games.splice(left, 1);
    // An empty board is the address of every new game.
    if (new URLSearchParams(query).has("pos")) games.unshift(this.#own);
    try {
      this.#storage().setItem(KEY, JSON.stringify({ version: VERSION, games: games.slice(0, MOST_KEPT) }));
    } catch {
      // The address then opens as any link does.
    }
  }

  /** @returns {Address[]} */
  #read() {
    try {
      const { version, games } = JSON.parse(this.#storage().getItem(KEY) ?? "");
      return version === VERSION ? games.filter((/** @type {any} */ address) => typeof address?.id === "string") : [];
    } catch {
      return [];
    }
  }
}
