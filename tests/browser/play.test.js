// Whole games and the faults that other products have, over both transports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, suite, TRANSPORTS } from "./player.js";

const ENDLESS = "?x=human&o=minimax:depth=40";

/** The share of a core that the engine uses over half a second. */
async function load({ transport, host, browser }) {
  const seconds = async () => {
    if (transport === "server") {
      const fields = readFileSync(`/proc/${host.pid}/stat`, "utf8").split(" ");
      return (Number(fields[13]) + Number(fields[14])) / 100;
    }
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
  };
  const before = await seconds();
  await sleep(500);
  return ((await seconds()) - before) * 2;
}

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, (world) => {
    const { open } = world;

    it("plays a whole game of Connect Four by keyboard, and announces both sides' moves", async () => {
      const player = await open();
      const { keyboard } = player.page;
      await eventually(
        () => keyboard.press("Tab").then(async () => (await player.focused()) === "Column 1"),
        "no focus",
      );
      await player.playOut(async () => {
        while ((await player.page.locator(".open:focus").count()) === 0) await keyboard.press("ArrowRight");
        await keyboard.press("Enter");
      });
      assert.match(await player.status.innerText(), /wins|Draw/);
      assert.equal(await player.discs(), (await player.position()).length);
      const spoken = await player.page.locator("#announcer[aria-live]").textContent();
      assert.match(spoken, /Red played column \d\. Yellow played column \d\./);
      assert.notEqual(await player.text(".tally"), "0 – 0");
    });

    it("plays a whole game of Trinity", async () => {
      const player = await open("?seed=1", { reducedMotion: "no-preference" });
      await player.page.getByLabel("Game", { exact: true }).selectOption("trinity");
      await player.sees("#turn-bar", /Phase\s*2\s*next 0\s*1 placement left/);
      assert.equal(await player.page.locator(".cell.legal").count(), 8);
      await player.playOut();
      assert.match(await player.status.innerText(), /wins/);
      assert.ok((await player.page.locator(".cell.winning").count()) >= 5);
    });

    it("matches the game after five quick taps, none of which plays for the computer", async () => {
      const tapFiveTimes = (column) => column.evaluate((button) => [1, 2, 3, 4, 5].map(() => button.click()));
      const alone = await open("", { reducedMotion: "no-preference" });
      await tapFiveTimes(alone.button("Column 1"));
      await alone.ply(2);
      await alone.stage("person");
      assert.match(await alone.position(), /^1\d$/);
      assert.equal(await alone.discs(), 2);

      const pair = await open("?x=human&o=human", { reducedMotion: "no-preference" });
      await tapFiveTimes(pair.button("Column 1"));
      await pair.ply(1);
      await pair.drop("2");
      await pair.lists("1 2");
    });

    it("stops the search on a restart, and leaves the new board untouched", async () => {
      const player = await open(ENDLESS);
      await player.press("Column 4");
      await eventually(async () => (await load(world)) > 0.15, "the search never began");
      await player.press("New game");
      await eventually(async () => (await load(world)) < 0.03, "the search goes on");
      assert.equal(await player.discs(), 0);
      assert.equal(await player.status.innerText(), "Your turn, Red");
    });

    it("undoes to the person's last decision, also while the computer thinks", async () => {
      const player = await open(`${ENDLESS}&pos=44`);
      await player.press("Column 3");
      await player.stage("thinking");
      await player.press("Undo");
      await player.ply(2);
      await player.press("Undo");
      await player.ply(0);
      await player.page.reload();
      await player.press("Redo");
      await player.ply(2);
      assert.equal(await player.position(), "44");
    });

    it("says that a column is full, and keeps the turn", async () => {
      const player = await open("?pos=444444");
      await player.press("Column 4");
      await player.sees("#note", "Column 4 is full.");
      assert.equal(await player.status.innerText(), "Your turn, Red");
    });

    it("gives a hint, and proves each column's value", async () => {
      const player = await open("?pos=445566");
      await player.press("Hint");
      await player.sees("#note", /Hint: column [37]\. Proven: Red wins in 1 move\./);
      await player.press("Analyse");
      await player.sees("#verdict", "Proven: Red wins in 1 move");
      await player.page.locator("#analysis-card:not(.running)").waitFor();
      const values = await player.page.locator(".value").allTextContents();
      assert.deepEqual(
        values,
        [2, 2, 1, 2, 2, 2, 1].map((moves) => `wins in ${moves}`),
      );
    });

    it("reviews a game, draws the reason for its mistake, and tries again from there", async () => {
      const player = await open("?game=tictactoe&pos=a1+b1+b2+c3+a2+a3+c2");
      await player.press("Review");
      await player.sees("#leading", "Move 2, b1: Yellow turned a draw into a loss. Now Red can");
      await player.press("Show");
      await player.sees("#reason", "Better was b2.");
      assert.equal(await player.page.locator(".ghost", { hasText: "!" }).count(), 2);
      await player.press("Try again from here");
      await player.sees("#status", "Your turn, Yellow");
      assert.equal(await player.position(), "a1");
      await player.press("Back to the reviewed game");
      await player.sees("#leading", "Move 2, b1");
    });

    it("gives a message and a working page for a bad link", async () => {
      const player = await open("?pos=44<b>");
      await player.sees("[role=alert]", "move 3: '<' is not a column");
      assert.equal(await player.position(), "44<b>");
      await player.press("Column 2");
      await player.ply(2);
    });
  });
}
