// Keeps one tab's game and the library in step. The controller's changes are merged into the stored game, and
// whatever other tabs have done to that goes back to the controller.

import { isSame } from "./format.js";

/** @import { Event, Request, SavedGame } from "../messages.js" */
/** @import { Library } from "./library.js" */

/**
 * @typedef {object} Kept what outlives a reload of the tab
 * @property {SavedGame} saved the game on the board
 * @property {SavedGame | undefined} base the last copy of it that is known to be stored
 */

export class Keeper {
  /** @type {Kept | undefined} */
  kept;
  /** The controller's count of its own changes. It is absent until the controller has spoken. @type {number | undefined} */
  #revision;
  /** Counts the games that the controller has opened, so that a slow write knows whether its game is still there. */
  #openings = 0;
  #writes = 0;
  /** @type {Request | undefined} */
  #lastSent;
  #library;
  #host;

  /**
   * @param {Library} library
   * @param {object} host
   * @param {(request: Request) => void} host.send
   * @param {() => void} host.onStored `kept` has changed with no word from the controller
   * @param {Kept | undefined} kept from before a reload
   */
  constructor(library, host, kept) {
    this.#library = library;
    this.#host = host;
    this.kept = kept;
    library.addEventListener("change", () => this.#tellController());
  }

  /**
   * The game that a new controller is to carry on with.
   * @param {string[]} addressed the games that were last shown at the tab's address, the latest first
   * @param {boolean} isReload whether nobody has asked for that address anew
   * @returns {Promise<SavedGame | "deleted" | undefined>}
   */
  async resume(addressed, isReload) {
    this.#revision = undefined;
    await this.#library.settled();
    const { kept } = this;
    const listed = addressed.find((id) => this.#library.get(id));
    const id = kept?.saved.id ?? listed ?? (isReload ? addressed[0] : undefined);
    if (id === undefined) return undefined;
    // The tab may have been closed before its last change was stored.
    if (kept && this.#library.get(id)) await this.#library.keep(kept.saved, kept.base);
    if (this.#library.isDeleted(id)) return "deleted";
    return this.#library.get(id)?.saved ?? kept?.saved;
  }

  /** @param {Event} event */
  hear(event) {
    if (event.type !== "opened" && event.type !== "changed") return;
    const { saved, revision, isBlank } = event;
    const isOpened = event.type === "opened";
    const before = isOpened ? saved : this.kept?.saved;
    this.kept = { saved, base: isOpened ? saved : this.kept?.base };
    this.#revision = revision;
    if (isOpened) this.#openings += 1;
    this.#lastSent = undefined;
    // Opening one link or file again and again should not fill the list.
    const twin = isOpened && !isBlank ? this.#twinOf(saved) : undefined;
    if (twin) this.#host.send({ type: "sync", revision, saved: twin.saved });
    else if (isBlank) this.#tellController();
    else this.#store(saved, before);
  }

  /**
   * @param {SavedGame} saved
   * @param {SavedGame | undefined} before
   */
  async #store(saved, before) {
    const opening = this.#openings;
    this.#writes += 1;
    const isStored = await this.#library.keep(saved, before);
    this.#writes -= 1;
    if (isStored && this.kept && opening === this.#openings) {
      this.kept = { saved: this.kept.saved, base: saved };
      this.#host.onStored();
    }
    this.#tellController();
  }

  /** @param {SavedGame} saved */
  #twinOf(saved) {
    const isKnown = this.#library.get(saved.id) || this.#library.isDeleted(saved.id);
    return isKnown ? undefined : this.#library.twinOf(saved);
  }

  /** The controller ignores a copy that its own changes have overtaken. Those then lead here again. */
  #tellController() {
    const revision = this.#revision;
    if (!this.kept || revision === undefined || this.#writes > 0) return;
    const { saved } = this.kept;
    if (this.#library.isDeleted(saved.id)) return this.#sendOnce({ type: "discard", id: saved.id });
    const stored = this.#library.get(saved.id)?.saved;
    if (stored && !isSame(stored, saved)) this.#sendOnce({ type: "sync", revision, saved: stored });
  }

  /** @param {Request} request */
  #sendOnce(request) {
    if (isSame(request, this.#lastSent)) return;
    this.#lastSent = request;
    this.#host.send(request);
  }
}
