// Two tabs in random use, checked against a plain record of what each was shown. Requests, answers, transactions and
// news between the tabs overtake one another, while tabs are reloaded and connections drop.

import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { serveNative } from "./harness.js";
import { Browser, Tab } from "./tab.js";

const SEEDS = Number(process.env.INAROW_SEEDS ?? 6);
const ACTS = 400;
const PLAYERS = [
  ["human", "human"],
  ["human", "random"],
  ["random", "human"],
  ["random", "random"],
];
const LINES = "a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 a2 a3,b1 b2 b3,c1 c2 c3,a1 b2 c3,c1 b2 a3".split(",");

/** How a game of noughts and crosses stands, by rules that owe nothing to ours. */
function resultOf(played) {
  const moves = played.split(" ").filter(Boolean);
  for (const [parity, winner] of ["x", "o"].entries()) {
    const own = moves.filter((_, ply) => ply % 2 === parity);
    if (LINES.some((line) => line.split(" ").every((cell) => own.includes(cell)))) return { winner };
  }
  return moves.length === 9 ? { winner: null } : null;
}

/** The moves that lead to each position of a game. */
function positionsOf(saved) {
  const positions = new Set();
  let moves = [];
  for (const line of saved?.lines ?? []) {
    moves = moves.slice(0, line.after);
    for (const move of line.moves.split(" ").filter(Boolean)) {
      moves.push(move);
      positions.add(moves.join(" "));
    }
  }
  return positions;
}

const standingOf = ({ result, kind, played }) => ({ result, kind, played });

const without = (all, some) => [...all].filter((item) => !some.has(item));

/** Knows what the tabs were shown and what their owner asked for, and holds the database to it. */
class Witness {
  /** For each game, the positions that a tab was shown, and those that somebody asked to delete. */
  #games = new Map();
  /** The games that a deletion or a promotion may yet give another result. */
  #amendments = new Set();
  tried = { moves: 0, deletedVariations: 0, deletedGames: 0, syncs: 0, results: 0, addresses: 0 };

  #game(id) {
    if (!this.#games.has(id)) this.#games.set(id, { shown: new Set(), cut: new Set(), isRestored: false });
    return this.#games.get(id);
  }

  onEvent(tab, request, event) {
    if (event.type !== "changed" && event.type !== "opened") return;
    const { id } = event.saved;
    const game = this.#game(id);
    const before = event.type === "changed" ? tab.keeper.kept.saved : undefined;
    const now = positionsOf(event.saved);
    if (request.type === "sync") this.tried.syncs += 1;
    if (!before) return;
    const lost = without(positionsOf(before), now);
    assert.ok(lost.length === 0 || request.type === "deleteVariation", `${request.type} lost ${lost}`);
    if (lost.length > 0) this.tried.deletedVariations += 1;
    for (const position of lost) game.cut.add(position);
    for (const position of without(now, positionsOf(before))) {
      game.shown.add(position);
      this.tried.moves += 1;
    }
    if (before.result && !isDeepStrictEqual(standingOf(before), standingOf(event.saved))) {
      assert.match(request.type, /^(promote|deleteVariation|restoreVariation)$/, "a result changed");
      this.#amendments.add(id);
    }
  }

  /** Moves that were on their way when a game was deleted went with it. */
  onRestore(entry) {
    const game = this.#game(entry.id);
    game.isRestored = true;
    game.shown = positionsOf(entry.saved);
  }

  onWrite(_, before, after) {
    const game = this.#game(after.id);
    if (after.isDeleted) return;
    if (before?.isDeleted) {
      assert.ok(game.isRestored, "a deleted game has returned");
      game.isRestored = false;
    }
    const { saved } = after;
    assert.ok(saved.played === "" || positionsOf(saved).has(saved.played), "a row names moves that its game lacks");
    assert.deepEqual(saved.result, resultOf(saved.played), "a row and its game disagree");
    if (!before?.saved) return;
    assert.deepEqual(saved.players, before.saved.players, "a game's players have changed");
    const lost = without(positionsOf(before.saved), positionsOf(saved));
    assert.deepEqual(without(lost, game.cut), [], "moves that nobody deleted have left the database");
    if (saved.result && !before.saved.result) this.tried.results += 1;
    if (before.saved.result && !this.#amendments.has(after.id)) {
      assert.deepEqual(standingOf(saved), standingOf(before.saved), "a result has changed unasked");
    }
  }

  /** With nothing on its way, the database and both tabs must agree. */
  check({ rows, tabs }) {
    for (const [id, { shown, cut }] of this.#games) {
      if (rows.get(id)?.isDeleted) continue;
      assert.deepEqual(without(without(shown, cut), positionsOf(rows.get(id)?.saved)), [], `${id} has lost moves`);
      // From here on, a position that is played again must stay.
      this.#game(id).shown = positionsOf(rows.get(id)?.saved);
      cut.clear();
    }
    this.#amendments.clear();
    const listed = [...rows.values()].filter((row) => !row.isDeleted);
    const byId = (entries) => Object.fromEntries(entries.map((entry) => [entry.id, entry]));
    for (const tab of tabs) {
      assert.deepEqual(byId(tab.library.entries()), byId(listed), "a tab's list is out of date");
      const { saved } = tab.keeper.kept;
      assert.ok(!rows.get(saved.id)?.isDeleted, "a deleted game is still on the board");
      if (rows.has(saved.id)) assert.deepEqual(saved, rows.get(saved.id).saved, "a board and its row differ");
      else assert.equal(positionsOf(saved).size, 0, "a game with moves is not listed");
    }
  }
}

class Owner {
  #state;
  #deleted = [];

  constructor(url, seed) {
    this.#state = seed;
    this.witness = new Witness();
    this.browser = new Browser(url, this.witness);
  }

  /** The linear congruential generator of Numerical Recipes, whose high bits are the good ones. */
  below(bound) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  oneOf(items) {
    return items[this.below(items.length)];
  }

  /** Made from the last view that has arrived, however stale that is. */
  #request(tab, other) {
    const { at, board, moveList, inVariation } = tab.view;
    const free = board.cells.flatMap((cell, index) => (cell.legal ? [index] : []));
    const listed = moveList.flatMap((row) => row.moves);
    const recent = tab.library.entries().sort((one, other) => one.id.localeCompare(other.id));
    const shared = tab.library.get(other.keeper.kept?.saved.id ?? "") ?? this.oneOf(recent);
    const chance = this.below(100);
    if (chance < 45 && free.length > 0) return { type: "play", cell: this.oneOf(free), at };
    if (chance < 58 && inVariation) return { type: this.oneOf(["deleteVariation", "deleteVariation", "promote"]), at };
    if (chance < 66 && listed.length > 0) return { type: "goToMove", node: this.oneOf(listed).node };
    if (chance < 80) return { type: this.oneOf(["undo", "back", "redo", "resume", "restoreVariation"]) };
    if (chance < 84) return { type: "players", players: this.oneOf(PLAYERS) };
    if (chance < 95 && shared) return { type: "reopen", saved: shared.saved, review: false };
    return this.oneOf([
      { type: "newGame", game: "tictactoe", levelStart: false },
      { type: "open", text: "?game=tictactoe&pos=a1+b2", number: null },
      { type: "retry", ply: this.below(5) },
      { type: "review", on: true },
    ]);
  }

  async #letSomeThrough() {
    for (let count = this.below(9); count > 0; count--) {
      const steps = [...this.browser.tabs].flatMap((tab) => tab.steps());
      if (steps.length > 0) await this.oneOf(steps)();
    }
  }

  async #settle() {
    await this.browser.settle();
    this.witness.check(this.browser);
  }

  /** The history entry holds the game on the board. One that has just been left has only its transaction. */
  async #reload(tab) {
    if (tab.hasLeftGame) await this.#settle();
    await tab.close();
    new Tab(this.browser, { query: tab.query, history: tab.history, isReload: true });
  }

  /** As in a second tab, or after the browser's own page of errors: only the address is left. */
  async #visitAddress(tab, shownIn) {
    await this.#settle();
    const { query } = shownIn;
    const count = this.browser.rows.size;
    await tab.close();
    const visitor = new Tab(this.browser, { query, isReload: tab === shownIn });
    await this.#settle();
    assert.equal(this.browser.rows.size, count, "a game is listed twice");
    assert.equal(visitor.query, query, "another position is shown");
    this.witness.tried.addresses += 1;
  }

  /** A reload or a new connection, with nothing else going on, changes no row. */
  async #interrupt(interruption) {
    await this.#settle();
    const before = structuredClone(this.browser.rows);
    await interruption();
    await this.#settle();
    assert.deepEqual(this.browser.rows, before);
  }

  #delete(tab, other) {
    const id = this.oneOf([tab, other]).keeper.kept?.saved.id;
    if (!tab.library.get(id)) return;
    tab.library.delete(id).then((entry) => entry && this.#deleted.push(entry));
    this.witness.tried.deletedGames += 1;
  }

  async #restore(tab) {
    await this.#settle();
    const entry = this.#deleted.pop();
    if (!entry) return;
    this.witness.onRestore(entry);
    tab.library.restore(entry);
    await this.#settle();
  }

  async act() {
    const tabs = [...this.browser.tabs];
    const [tab, other] = this.below(2) === 0 ? tabs : tabs.reverse();
    const chance = this.below(100);
    if (chance < 80 && tab.isReady) tab.send(this.#request(tab, other));
    else if (chance < 80) await this.#settle();
    else if (chance < 84) await this.#reload(tab);
    else if (chance < 88) await tab.disconnect();
    else if (chance < 90) await this.#interrupt(() => this.oneOf([() => this.#reload(tab), () => tab.disconnect()])());
    else if (chance < 92) await this.#visitAddress(tab, this.oneOf(tabs));
    else if (chance < 94) this.#delete(tab, other);
    else if (chance < 95) await this.#restore(tab);
    else await this.#settle();
    await this.#letSomeThrough();
  }

  async run() {
    for (const _ of [1, 2]) new Tab(this.browser, { query: "?game=tictactoe" });
    try {
      for (let act = 0; act < ACTS; act++) await this.act();
      await this.#settle();
    } finally {
      for (const tab of this.browser.tabs) await tab.close();
    }
  }
}

let server;
before(async () => {
  server = await serveNative("inarow", ["serve", "--port", "0", "--no-open", "--threads", "1", "--hash", "1"]);
});
after(() => server.stop());

it("loses no move, revives and doubles no game, and changes no players or result, in two tabs", async (test) => {
  const tried = {};
  for (let seed = 1; seed <= SEEDS; seed++) {
    const owner = new Owner(server.url, seed);
    await owner.run().catch((cause) => Promise.reject(new Error(`with seed ${seed}: ${cause.message}`, { cause })));
    for (const [what, count] of Object.entries(owner.witness.tried)) tried[what] = (tried[what] ?? 0) + count;
  }
  test.diagnostic(JSON.stringify(tried));
  for (const [what, count] of Object.entries(tried)) assert.ok(count >= 10, `only ${count} ${what} were tried`);
});
