// Runs the search that the controller wants, one at a time.

import { EngineWorker } from "./engine-worker.js";

/** @typedef {{ id: number, paceMs: number, wantsBook: boolean, game: string, kind: string | object }} Job */
/** @typedef {{ onUpdate(update: string): void, onFailure(id: number, error: unknown): void }} Listeners */

/** A browser lets a terminated worker run on for a moment, so quick steps through a game must not each start one. */
const RESTART_DELAY_MS = 200;

export class Jobs {
  /** It is kept from job to job, with its tables, unless one is cancelled. @type {EngineWorker | undefined} */
  #worker;
  /** @type {Job | null} */
  #job = null;
  #isSearching = false;
  #notBefore = 0;
  /** Holds back the job's start, or its last update. */
  #timer = 0;

  /**
   * @param {() => Promise<WebAssembly.Module>} loadModule
   * @param {Listeners} listeners
   */
  constructor(loadModule, listeners) {
    this.loadModule = loadModule;
    this.listeners = listeners;
  }

  /**
   * Cancels any other job, and starts this one.
   * @param {Job | null} job
   */
  follow(job) {
    if (job?.id === this.#job?.id) return;
    clearTimeout(this.#timer);
    if (this.#isSearching) this.#discardWorker();
    this.#job = job;
    if (job) this.#timer = setTimeout(() => this.#run(job), this.#notBefore - performance.now());
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isSearching = false;
    this.#notBefore = performance.now() + RESTART_DELAY_MS;
  }

  /** @param {Job} job */
  async #run(job) {
    const { onUpdate, onFailure } = this.listeners;
    const due = performance.now() + job.paceMs;
    try {
      const module = await this.loadModule();
      if (job !== this.#job) return;
      this.#isSearching = true;
      this.#worker ??= new EngineWorker(module);
      const lastUpdate = await this.#worker.run(job, onUpdate);
      this.#isSearching = false;
      this.#timer = setTimeout(() => onUpdate(lastUpdate), due - performance.now());
    } catch (error) {
      const wasCancelled = job !== this.#job;
      if (wasCancelled) return;
      this.#discardWorker();
      onFailure(job.id, error);
    }
  }
}
