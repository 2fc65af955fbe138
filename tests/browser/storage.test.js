// What the browser stores, which does not depend on the transport.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { union } from "../../web/js/union.js";
import { PEOPLE, suite } from "./player.js";
import { copiesOf, SAMPLE, storeGames } from "./saved-games.js";

const settings = (version) => readFileSync(new URL(`storage-v${version}.json`, import.meta.url), "utf8");
const storing = (text) => [(text) => localStorage.getItem("inarow") ?? localStorage.setItem("inarow", text), text];

it("joins two copies of a game without losing a line or changing the first result", () => {
  const ours = { ...SAMPLE, lines: [{ after: 0, moves: "4 4 5 3 6 1" }], played: "4 4 5 3 6 1", result: null };
  const { lines, result } = union(ours, SAMPLE);
  assert.deepEqual(
    lines.map(({ after, moves }) => `${after}: ${moves}`),
    ["0: 4 4 5 3 6 1", "0: 4 4 5 5 6 6 7", "0: 4 4 5 5 6 3", "0: 4 4 5 6"],
  );
  assert.deepEqual(result, SAMPLE.result);
  const sized = (moves) => ({ ...ours, lines: [{ after: 0, moves }], played: moves });
  assert.equal(union(sized("a10"), sized("a1")).lines.length, 2);
  assert.equal(union(sized("a1"), sized("a10")).played, "a1");
});

suite("server", ({ open }) => {
  it("reads every version of its settings, and adds to the score of the first", async () => {
    for (const version of [1, 2]) {
      const player = await open("?pos=121212", { init: storing(settings(version)) });
      assert.equal(await player.status.innerText(), "Te toca, Rojo");
      assert.match(await player.text("#score"), /Tú\s+3 – 1\s+2 empates\s+Difícil/);
      await player.press("Columna 1");
      await player.press("Tema oscuro");
      await player.score("4 – 1");
      await player.reload();
      await player.score("4 – 1");
    }
  });

  it("survives damage to its settings", async () => {
    for (const damage of [settings(1).slice(0, 40), settings(2).replace('"hard"', "7")]) {
      const player = await open("", { init: storing(damage) });
      await player.sees("[role=alert]", "could not be read");
      await player.press("Column 1");
      await player.ply(2);
    }
  });

  it("carries on from a history entry of the first version", async () => {
    const entry = { version: 1, query: "?pos=44", record: "4455", ply: 2, players: ["human", "human"], score: {} };
    const player = await open("?pos=44", { init: [(entry) => history.replaceState(entry, ""), entry] });
    await player.ply(2);
    await player.lists("4 4 5 5");
    await player.savedGames(1);
  });

  it("carries on from a history entry of the second version", async () => {
    const bookmark =
      '{"line_end":"4 4 5 5 6 6 7","ply":2,"mode":"LookBack","review":null,"chosen_players":["human","hard"],' +
      '"is_dealt":false,"analyzing":false,"person_won":false}';
    const entry = { version: 2, query: "?pos=44", saved: JSON.stringify(SAMPLE), bookmark };
    const player = await open("?pos=44", { init: [(entry) => history.replaceState(entry, ""), entry] });
    await player.ply(2);
    await player.lists("4 4 5 5 | >3 6 | >6 | 6 6 | >3 | 7");
  });

  it("keeps a game deleted though a move of it was on its way", async () => {
    const player = await open(`${PEOPLE}&pos=44`);
    await player.savedGames(1);
    await player.page.evaluate(() => {
      for (const control of [".targets .open", "[data-action=delete]"]) document.querySelector(control).click();
    });
    await player.ply(0);
    assert.equal((await player.stored()).length, 0);
    await player.page.locator("[data-action=restore]").click();
    assert.equal((await player.stored()).length, 1);
  });

  it("lists, scores, reopens, reviews, exports, deletes and restores saved games", async () => {
    const player = await open("?o=hard");
    const newer = { ...SAMPLE, id: "newer", version: 2 };
    await storeGames(player.page, [newer, ...copiesOf(SAMPLE, 230)]);
    await player.reload();
    await player.score("230 – 0");
    await player.press("Show older (227)");
    await player.press("Show older (210)");
    await player.sees("#older", "190");
    await player.press("Show newer");
    await player.savedGames(20);
    const tool = (name) => player.button(`${name}: Connect Four · You – Hard`).first();
    assert.deepEqual(JSON.parse((await player.download(tool("Export")))[1]), { ...SAMPLE, id: "229" });
    await tool("Review").click();
    await player.lists("4 4 5 5 | >3 6 | >6 | 6 6 | >3 | 7");
    await player.page.locator("#review-card").waitFor();
    await tool("Delete").press("Enter");
    await Promise.all([player.score("229 – 0"), player.ply(0), player.sees("#saved :focus", "Bring it back")]);
    await player.page.keyboard.press("Enter");
    await player.score("230 – 0");
    await tool("Delete").click();
    await player.score("229 – 0");
    assert.equal((await player.stored()).length, 230, "the newer version's game is left alone");
  });

  it("lists a link once, however often it is opened", async () => {
    const player = await open("?pos=4453");
    await player.stored();
    const tab = await player.newTab("?pos=4453");
    await tab.stored();
    await tab.savedGames(1);
  });

  it("says that storage is full or switched off, and still plays, counts and reloads", async () => {
    const off = () => {
      for (const name of ["indexedDB", "localStorage"]) {
        Object.defineProperty(globalThis, name, {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        });
      }
    };
    const full = () => {
      IDBObjectStore.prototype.put = function () {
        this.transaction.abort();
      };
    };
    for (const failure of [off, full]) {
      const player = await open(`${PEOPLE}&pos=121212`, { init: [failure] });
      await player.sees("[role=alert]", "storage is full or switched off");
      await player.drop("1");
      await player.reload();
      await player.lists("1 2 1 2 1 2 1");
      await player.press("New game");
      await Promise.all([player.ply(0), player.score("1 – 0"), player.savedGames(1)]);
    }
  });
});
