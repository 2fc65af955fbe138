// No game, variation, score or setting is lost, over both transports.

import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, PEOPLE, suite, TRANSPORTS } from "./player.js";

const RED_WINS = "1212121";
const LOST_GAME = "?game=tictactoe&pos=a1+b1+b2+c3+a2+a3+c2";

/** Playwright loses track of a page that comes from the cache, so this gives a way to wait on it directly. */
async function goBack({ page }) {
  const session = await page.context().newCDPSession(page);
  const run = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
  // The page may be gone before it has answered. If it never goes, the wait fails.
  await run("history.back()").catch(() => {});
  return (expression) => eventually(() => run(expression).catch(() => false), expression);
}

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, ({ open }) => {
    /** Leaves a game and comes back. It gives nothing if the browser did not keep the page, as is its right. */
    async function backFromCache() {
      const player = await open(`${PEOPLE}&pos=4`);
      await player.stored();
      // A service worker that takes over while a page is away throws it out of the cache.
      if (transport === "site") await player.page.waitForFunction(() => navigator.serviceWorker.controller);
      // So does a download that is under way.
      await player.page.waitForLoadState("networkidle");
      await player.page.evaluate(
        `addEventListener("pageshow", (event) => setTimeout(() => (cached = event.persisted), 100))`,
      );
      await player.page.goto(new URL("icon.svg", player.page.url()).href);
      const until = await goBack(player);
      const wasReloaded = `performance.getEntriesByType("navigation")[0].type === "back_forward"`;
      const how = await until(`globalThis.cached ? "cached" : ${wasReloaded} && "reloaded"`);
      return how === "cached" ? until : null;
    }

    it("plays on after Back, from the back/forward cache", async () => {
      let until = null;
      for (let tries = 0; tries < 5 && !until; tries++) until = await backFromCache();
      assert.ok(until, "the page was never kept");
      await until(`(document.querySelector(".targets button").click(), true)`);
      await until(`location.search === "?pos=41"`);
    });

    it("has a score that does not go back with Back", async () => {
      const player = await open();
      const winTwice = async () => {
        for (const _ of [1, 2]) {
          await player.drop(RED_WINS);
          await player.press("New game");
          await player.ply(0);
        }
      };
      await player.pick("Two people");
      await player.sees("#status", "Red’s turn");
      await winTwice();
      await player.drop("4");
      await player.score("2 – 0");
      await player.stored();
      await player.visit("");
      await winTwice();
      await player.stored();
      const until = await goBack(player);
      await until(`location.search === "?pos=4" && document.getElementById("wins").textContent === "4 – 0"`);
    });

    it("keeps a game that is left in the middle, one step away", async () => {
      const player = await open(`${PEOPLE}&game=trinity`);
      await player.press("f1");
      const leave = {
        "New game": () => player.press("New game"),
        "Level start": () => player.pick("Level start"),
        "the game menu": () => player.page.getByLabel("Game", { exact: true }).press("ArrowDown"),
      };
      for (const action of Object.values(leave)) {
        await player.ply(1);
        await action();
        await player.ply(0);
        await player.sees("#saved", "Trinity · Red – Yellow Unfinished · 1 move");
        await player.press("Back to the unfinished game");
        await player.page.waitForURL(/game=trinity&pos=f1$/);
      }
      await player.savedGames(1);
    });

    it("makes a variation of a move or a Resume while looking back, and steps through what exists", async () => {
      const player = await open("?x=human&o=alphabeta:depth=1&pos=1122");
      await player.press("Move 1: Red, 1");
      await player.sees("#note", "Looking back: move 1 of 4.");
      await player.page.locator(".looking-back").waitFor();
      await player.press("Resume");
      await player.lists(/^1 1 \| >[2-7] \| 2 2$/);
      await player.press("Move 2: Yellow, 1");
      await player.pick("Two people");
      await player.sees("#status", "Red’s turn");
      await player.drop("7");
      await player.reload();
      await player.press("Make main line");
      await player.lists(/^1 1 \| >\d \| 7 \| >2 2$/);
      await player.page.getByRole("button", { name: /^Move 2.*variation/ }).click();
      await player.press("Delete variation");
      await player.lists("1 1 7 | >2 2");
      await player.pick("Watch");
      await player.press("Step");
      await player.press("Step");
      await player.page.waitForURL(/pos=117$/);
      await player.lists("1 1 7 | >2 2");
    });

    it("keeps a reviewed game through Show, two tries, a reload and a change of level", async () => {
      const player = await open(LOST_GAME);
      await player.press("Review");
      await player.sees("#leading", "Move 2, b1");
      await player.press("Show");
      await player.ply(2);
      await player.press("c1");
      await player.stage("person");
      await player.press("Back to the reviewed game");
      for (const cell of ["b2", "a3"]) {
        await player.press("Try again from here");
        await player.sees("#status", "Your turn, Yellow");
        await player.press(cell);
        await player.ply(3);
        await player.pick("Easy");
        await player.sees("#score", "Easy");
        await player.reload();
        await player.press("Back to the reviewed game");
        await player.sees("#leading", "Move 2, b1");
        await player.picked("Easy");
      }
      await player.lists(/^a1 b1 \| >b2 \w+ \| >a3 \w+ \| b2 \| >c1( \w+)? \| c3 a2 a3 c2$/);
    });

    it("keeps the moves through an unchanged Set up, and the draft through a reload", async () => {
      const player = await open(`${PEOPLE}&pos=445`);
      await player.press("Set up");
      await player.press("Play from here");
      await player.stage("person");
      await player.lists("4 4 5");
      await player.press("Set up");
      await player.stage("editing");
      await player.press("Column 1");
      await player.sees("#note", "Red has 3");
      await player.reload();
      await player.stage("editing");
      assert.equal(await player.discs(), 4);
      await player.press("Cancel");
      await player.lists("4 4 5");
    });

    it("holds both tabs' settings, scores and moves", async () => {
      const first = await open("?pos=121212");
      const second = await first.newTab();
      await first.select("Language", "es");
      await first.press("Columna 1");
      await first.score("1 – 0");
      await second.score("1 – 0");
      await second.pick("Hard");
      await second.score("0 – 0");
      const third = await second.newTab();
      await third.picked("Difícil");
      await third.pick("Medio");
      await third.score("1 – 0");

      await first.pick("Dos personas");
      await first.press("Nueva partida");
      await first.ply(0);
      await first.drop("4");
      await second.page.getByRole("button", { name: /^Connect Four · Red – Yellow/ }).click();
      await second.ply(1);
      await first.drop("1");
      await second.lists("4 1");
      await second.drop("7");
      await second.lists("4 1 | >7");
      await first.reload();
      await first.lists("4 1 | >7");
    });

    it("counts a game once, however it is undone, reloaded and won again", async () => {
      const player = await open(PEOPLE);
      await player.drop(RED_WINS);
      await player.press("Undo");
      await player.ply(6);
      await player.drop("3");
      await player.reload();
      await player.drop("2");
      await player.sees("#status", "Yellow wins");
      await player.reload();
      await player.score("1 – 0");
    });

    it("keeps the chosen colour and level through other modes and a link", async () => {
      const player = await open("?game=tictactoe");
      for (const choice of ["Hard", "Yellow", "Two people", "Computer"]) await player.pick(choice);
      await Promise.all([player.picked("Hard"), player.picked("Yellow"), player.sees("#score", /Hard.*You/s)]);
      await player.pick("Red");
      await player.visit("?pos=445");
      await player.sees("#status", "Your turn, Yellow");
      await player.press("New game");
      await player.sees("#status", "Your turn, Red");
      await player.picked("Hard");
    });

    it("stays paused through a reload", async () => {
      const player = await open("?x=minimax:depth=40&o=random&pos=44");
      await player.press("Pause");
      await player.stage("paused");
      await player.reload();
      assert.equal(await player.page.locator("body").getAttribute("data-stage"), "paused");
      assert.equal(await player.discs(), 2);
    });
  });
}
