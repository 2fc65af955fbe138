// The merge of saved games, their versions and the backup file. None of it needs a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { tokenOf } from "../../web/js/friend/tokens.js";
import { Addresses } from "../../web/js/saved/addresses.js";
import { readBackup, writeBackup } from "../../web/js/saved/backup.js";
import { readGame } from "../../web/js/saved/format.js";
import { merge } from "../../web/js/saved/merge.js";
import { FIRST_SAMPLE, MARKED_SAMPLE, SAMPLE, SECOND_SAMPLE } from "./saved-games.js";

const BACKUP = readFileSync(new URL("backup-v1.json", import.meta.url), "utf8");

/** Each line is given from the first move. */
const game = (played, ...others) => ({
  ...SAMPLE,
  lines: [played, ...others].map((moves) => ({ after: 0, moves, comments: {} })),
  played,
  result: null,
});
const listed = ({ lines }) => lines.map(({ after, moves }) => `${after}: ${moves}`);

it("migrates the first version of a saved game as the controller does", () => {
  assert.equal(JSON.stringify(readGame(FIRST_SAMPLE)), JSON.stringify(SAMPLE));
  assert.deepEqual(readGame({ ...FIRST_SAMPLE, players: ["easy", "human"] }).players, ["human", "hard"]);
  assert.equal(readGame({ ...FIRST_SAMPLE, result: { winner: "x", players: null } }).kind, "record");
  assert.equal(readGame({ ...FIRST_SAMPLE, result: null }).kind, "scored");
});

it("reads the second version, and keeps the marks of the third", () => {
  assert.deepEqual(readGame(SECOND_SAMPLE), SAMPLE);
  assert.equal(JSON.stringify(readGame(MARKED_SAMPLE)), JSON.stringify(MARKED_SAMPLE));
});

it("keeps what either tab has written or erased, and both comments if both have", () => {
  const noted = (comments, properties) => ({
    ...game("4 4"),
    lines: [{ after: 0, moves: "4 4", comments, properties }],
  });
  const base = noted({ 1: "old", 2: "old" }, { 1: "TR[aa]" });
  const ours = noted({ 0: "ours", 2: "new" }, { 1: "TR[aa]", 2: "CR[bb]" });
  const theirs = noted({ 0: "theirs", 1: "old", 2: "old" }, {});
  assert.deepEqual(merge(base, ours, theirs).lines, noted({ 0: "theirs\nours", 2: "new" }, { 2: "CR[bb]" }).lines);
});

it("reads a game with a friend, one on a clock, and the first version of the seats on a host", () => {
  const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
  const [shared, timed] = ["shared", "timed"].map((kind) => JSON.parse(read(`../page/saved-game-3-${kind}.json`)));
  assert.deepEqual(readGame(shared), shared);
  assert.deepEqual(readGame(timed), timed);
  globalThis.localStorage = { getItem: () => read("seats-v1.json") };
  assert.equal(tokenOf(shared.shared.id), "b5942a4fdac6d1dbab3954f3b2225a88");
});

it("joins two copies without losing a line, a comment or the first result", () => {
  const merged = merge(undefined, { ...game("4 4 5 3 6 1"), result: { winner: "o" } }, SAMPLE);
  assert.deepEqual(listed(merged), ["0: 4 4 5 5 6 6 7", "5: 3", "3: 3 6 1", "3: 6"]);
  assert.deepEqual([merged.result, merged.played, merged.lines[0]], [SAMPLE.result, SAMPLE.played, SAMPLE.lines[0]]);
  assert.equal(merge(undefined, game("a10"), game("a1")).played, "a1");
  assert.equal(merge(undefined, game("a1 b2"), game("a1")).played, "a1 b2");
});

it("keeps a variation deleted, unless the other tab has played on in it", () => {
  const base = game("4 4", "4 5 6");
  assert.deepEqual(listed(merge(base, game("4 4"), game("4 4 1", "4 5 6"))), ["0: 4 4 1"]);
  assert.deepEqual(listed(merge(base, game("4 4 1", "4 5 6"), game("4 4"))), ["0: 4 4 1"]);
  assert.deepEqual(listed(merge(base, game("4 4"), game("4 4", "4 5 6 7"))), ["0: 4 4", "1: 5 6 7"]);
});

it("keeps either tab's choice of main line", () => {
  const base = game("4 4", "4 5");
  assert.deepEqual(listed(merge(base, game("4 5", "4 4"), game("4 4 1", "4 5"))), ["0: 4 5", "1: 4 1"]);
  assert.deepEqual(listed(merge(base, game("4 4 1", "4 5"), game("4 5", "4 4"))), ["0: 4 5", "1: 4 1"]);
});

it("reads a backup of the first version, whatever an editor has done to its line ends", () => {
  const entries = readBackup(`\ufeff${BACKUP.replaceAll("\n", "\r\n")}`);
  assert.deepEqual(entries, [{ id: SAMPLE.id, playedAt: Date.UTC(2025, 0, 1), saved: SAMPLE }]);
  assert.deepEqual(readBackup(writeBackup(entries)), entries);
  assert.deepEqual(readBackup(writeBackup([])), []);
});

it("says what is wrong with a file that cannot be restored", () => {
  const damagedGame = { phrase: "backup.damagedGame", values: { number: 1 } };
  for (const [text, refusal] of [
    ["", { phrase: "backup.foreign" }],
    ["null", { phrase: "backup.foreign" }],
    [JSON.stringify(SAMPLE), { phrase: "backup.foreign" }],
    [BACKUP.slice(0, 200), { phrase: "backup.damaged" }],
    [BACKUP.replace('"version": 1', '"version": 2'), { phrase: "backup.newer" }],
    [BACKUP.replace('"after": 5', '"after": 50'), damagedGame],
    [BACKUP.replace('"scored"', "7"), damagedGame],
    [BACKUP.replace('"sample-1"', '"another"'), damagedGame],
  ]) {
    assert.deepEqual(readBackup(text), refusal, text);
  }
});

it("finds a game by an address of the first version", () => {
  const stored = readFileSync(new URL("addresses-v1.json", import.meta.url), "utf8");
  const addresses = new Addresses(() => ({ getItem: () => stored }), undefined);
  assert.deepEqual(addresses.gamesAt("?pos=44"), ["first"]);
  assert.deepEqual(addresses.gamesAt("?pos=45"), []);
});
