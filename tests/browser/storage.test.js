// What the browser stores, which does not depend on the transport.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { PEOPLE, suite } from "./player.js";
import { copiesOf, FIRST_SAMPLE, SAMPLE, storeGames } from "./saved-games.js";

const settings = (version) => readFileSync(new URL(`storage-v${version}.json`, import.meta.url), "utf8");
const storing = (text) => [(text) => localStorage.getItem("inarow") ?? localStorage.setItem("inarow", text), text];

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
    const entry = { version: 2, query: "?pos=44", saved: JSON.stringify(FIRST_SAMPLE), bookmark };
    const player = await open("?pos=44", { init: [(entry) => history.replaceState(entry, ""), entry] });
    await player.ply(2);
    await player.lists("4 4 5 5 | >3 6 | >6 | 6 6 | >3 | 7");
  });

  it("keeps the draft of a history entry of the second version", async () => {
    const draft = {
      stones: ["o", ...Array(41).fill(null)].reverse(),
      side: "x",
      phase: 0,
      left: 1,
      side_is_chosen: false,
    };
    const bookmark = JSON.stringify({
      ...{
        line_end: SAMPLE.played,
        ply: 2,
        mode: { Edit: { draft, before: "Review" } },
        review: [SAMPLE.played, 2, "x"],
      },
      ...{ chosen_players: ["human", "hard"], is_dealt: false, analyzing: false, person_won: false },
    });
    const entry = { version: 2, query: "?pos=44", saved: JSON.stringify(FIRST_SAMPLE), bookmark };
    const player = await open("?pos=44", { init: [(entry) => history.replaceState(entry, ""), entry] });
    await player.sees("#note", "Red has 0, Yellow has 1");
    await player.press("Cancel");
    await player.page.locator("#review-card").waitFor();
  });

  it("carries on from a history entry of the third version", async () => {
    const entry = JSON.parse(readFileSync(new URL("history-v3.json", import.meta.url), "utf8"));
    const player = await open("?pos=44", { init: [(entry) => history.replaceState(entry, ""), entry] });
    await player.lists("4 4 5");
    await player.ply(2);
    await player.picked("Two people");
  });

  it("opens the games of a database of the first version", async () => {
    const player = await open("?o=hard");
    await player.page.goto(new URL("icon.svg", player.page.url()).href);
    await player.page.evaluate(
      (saved) =>
        new Promise((resolve) => {
          indexedDB.deleteDatabase("inarow");
          const request = indexedDB.open("inarow", 1);
          request.onupgradeneeded = () =>
            request.result.createObjectStore("games", { keyPath: "id" }).put({ id: saved.id, playedAt: 0, saved });
          request.onsuccess = () => resolve(request.result.close());
        }),
      { ...FIRST_SAMPLE, players: ["easy", "human"], played: "4 4 5 5 6 3" },
    );
    await player.visit(".?o=hard");
    await player.score("1 – 0");
    await player.page.getByRole("button", { name: /^Connect Four · You – Hard/ }).click();
    await player.sees("#status", "Red wins");
    await player.sees("#saved", "Red won · 7 moves");
  });

  it("asks the browser to keep its games, once there is one", async () => {
    const counting = () => {
      globalThis.asked = 0;
      navigator.storage.persist = async () => ++globalThis.asked > 0;
    };
    const player = await open(PEOPLE, { init: [counting] });
    await player.stored();
    assert.equal(await player.page.evaluate("asked"), 0);
    await player.drop("44");
    await player.sees("#saved", "2 moves");
    assert.equal(await player.page.evaluate("asked"), 1);
  });

  it("backs up every game to one file, and restores it without losing anything", async () => {
    const first = await open(`${PEOPLE}&pos=44`);
    await storeGames(first.page, copiesOf(SAMPLE, 2));
    await first.reload();
    const [name, text] = await first.download(first.button("Back up all"));
    assert.match(name, /^inarow-games-\d{4}-\d\d-\d\d\.json$/);
    const backedUp = await first.stored();
    const restore = (player, text) =>
      player.page
        .locator("#backup-file")
        .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });

    const fresh = await open("?o=hard");
    await restore(fresh, text.replace('"after":5', '"after":"five"'));
    await fresh.sees("[role=alert]", "Game 2 of the backup is damaged, so nothing was restored.");
    assert.deepEqual(await fresh.stored(), []);
    await restore(fresh, text);
    await fresh.sees("#backup-note", "3 games restored.");
    await fresh.score("2 – 0");
    assert.deepEqual(await fresh.stored(), backedUp);

    await first.drop("5");
    await first.button("Delete: Connect Four · You – Hard").first().click();
    await first.sees("#saved", "Bring it back");
    await first.paste(text);
    await first.sees("#backup-note", "3 games restored.");
    assert.deepEqual((await first.stored()).map(({ saved }) => saved.played).sort(), [
      "4 4 5",
      SAMPLE.played,
      SAMPLE.played,
    ]);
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
    const newer = { ...SAMPLE, id: "newer", version: 4 };
    await storeGames(player.page, [newer, ...copiesOf(FIRST_SAMPLE, 230)]);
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
