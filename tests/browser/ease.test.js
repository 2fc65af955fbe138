// The page by finger, keyboard and screen reader. What hangs on the engine's timing is tried over both transports.

import assert from "node:assert/strict";
import { it } from "node:test";
import { assertAccessible, eventually, oneOrBoth, PEOPLE, PHONE, style, suite } from "./player.js";

const LONG_GAME = "444444333333555555111111";
const WON_ON_RUNS = "ooooxxooo/ooxxooxxo/oxoxoooxx/xxxoxxoxo/xoxxxoxxo/xooooxooo/xoxxoooxo/ooxxoxoxx/xxoxoxooo+x+0+2";

for (const transport of oneOrBoth("server")) {
  suite(transport, ({ open }) => {
    it("drops one disc for a double click, a double tap or a held Enter", async () => {
      const player = await open(PEOPLE, { hasTouch: true });
      const { page } = player;
      await player.button("Column 1").dblclick();
      await player.ply(1);
      const { x, y } = await player.button("Column 2").boundingBox();
      const touch = await page.context().newCDPSession(page);
      // The taps carry their own times, as a busy machine could space them too widely.
      const now = Date.now() / 1000;
      for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
        const touchPoints = type === "touchStart" ? [{ x: x + 9, y: y + 9 }] : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: now + index * 0.06 });
      }
      await player.ply(2);
      await player.button("Column 3").focus();
      for (const _ of [1, 2, 3]) await page.keyboard.down("Enter");
      await page.keyboard.up("Enter");
      await player.ply(3);
      await page.keyboard.press("7");
      await player.lists("1 2 3 7");
    });

    it("announces Undo and Redo, keeps the focus after Resume and Step, and counts every Step", async () => {
      const player = await open("?x=human&o=easy&pos=4455");
      await player.press("Undo");
      await player.sees("#announcer", "At move 2. Yellow played column 4.");
      await player.press("Redo");
      await player.sees("#announcer", "At move 4. Yellow played column 5.");
      await player.press("One move back");
      await player.button("Resume").press("Enter");
      await player.stage("person");
      assert.equal(await player.focused(), "Column 1");

      await player.visit("?x=random&o=random&pos=1212121");
      await player.paste("4");
      await player.stage("paused");
      await player.button("Step").focus();
      for (const _ of [1, 2, 3]) await player.page.keyboard.press("Enter");
      await player.ply(4);
      await player.stage("paused");
      assert.equal(await player.focused(), "Step");
    });
  });
}

suite("server", ({ open }) => {
  it("shows a first visitor on a phone the board, the status and the score, and plays with one tap", async () => {
    const player = await open("", PHONE);
    for (const part of ["#status", "#board", "#score"]) {
      const { y, height } = await player.page.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
    }
    await player.button("Column 4").tap();
    await player.ply(2);
  });

  it("keeps the board and the moves in view while stepping on a phone, in text that can be read", async () => {
    const player = await open(`${PEOPLE}&pos=${LONG_GAME}`, PHONE);
    for (const name of ["One move back", "Move 2: Yellow, 4", "One move forward", "Go to the end"]) {
      await player.button(name).evaluate((button) => button.scrollIntoView({ block: "center" }));
      await player.button(name).tap();
      for (const part of ["#board", "#moves"]) {
        const { y, height } = await player.page.locator(part).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${part} after ${name}`);
      }
    }
    for (const label of [".edge span", "#actions button", "#note", "#moves button"]) {
      assert.ok(Number.parseFloat(await style(player, label, "fontSize")) >= 12, label);
    }
  });

  it("erases the disc that is clicked, undoes with Ctrl+Z and leaves with Escape in Set up", async () => {
    const player = await open(`${PEOPLE}&pos=111`);
    const { keyboard, mouse } = player.page;
    await player.press("Set up");
    await player.pick("Erase");
    const { x, y, width } = await player.page.locator(".rack .disc.o").boundingBox();
    await mouse.click(x + width / 2, y + width / 2);
    await player.sees("#note", "Red has 2, Yellow has 0");
    await keyboard.press("Control+z");
    await player.sees("#note", "Red has 2, Yellow has 1");
    await keyboard.press("Escape");
    await player.stage("person");
    await player.lists("1 1 1");
  });

  it("gives Trinity's counts of runs, and its whole rules on a phone", async () => {
    const player = await open(`?game=trinity&pos=${WON_ON_RUNS}`, PHONE);
    await player.sees("#status", "wins on runs of four");
    await player.sees("#note", /^Runs of four: Red 3, Yellow 10\.$/);
    await player.button("Rules").tap();
    const { y, height } = await player.page.getByText("the other side inherits").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  });

  it("draws a dark hint ring on the light board, shows the whole best line, and selects no board", async () => {
    const player = await open("?pos=44444326655553");
    await player.press("Hint");
    assert.equal(await style(player, ".hinted", "borderTopColor", "::after"), "rgb(11, 107, 58)");
    await player.press("Analyse");
    await player.sees("#line", /(\d ){15}/);
    assert.ok(await player.page.locator("#line-row").evaluate((row) => row.scrollWidth <= row.clientWidth));
    const sheet = await (await player.page.request.get(new URL("css/board.css", player.page.url()).href)).text();
    assert.match(sheet, /-webkit-user-select: none/, "WebKit knows the property only by this name");
  });

  it("makes, picks, promotes and deletes variations, and reopens a game, by keyboard alone", async () => {
    const player = await open(`${PEOPLE}&pos=445`);
    const { keyboard } = player.page;
    const tabTo = (name) =>
      eventually(() => keyboard.press("Tab").then(async () => (await player.focused()).startsWith(name)), name);
    const keys = async (...names) => {
      for (const name of names) await keyboard.press(name);
    };
    await keys("Control+z");
    await player.ply(2);
    await keys("1");
    await player.lists("4 4 5 | >1");
    await tabTo("Make main line");
    await keys("Enter");
    await player.lists("4 4 1 | >5");
    assert.equal(await player.focused(), "Move 3: Red, 1");
    await keys("ArrowDown", "Enter");
    await player.page.waitForURL(/445$/);
    await tabTo("Delete variation");
    await keys("Enter");
    await player.lists("4 4 1");
    await tabTo("New game");
    await keys("Enter");
    await player.ply(0);
    await tabTo("Connect Four · Red – Yellow");
    await keys("Enter");
    await player.lists("4 4 1");
    assert.equal(await player.focused(), "Column 1");
  });

  for (const [locale, options] of [
    ["en", { colorScheme: "light" }],
    ["es", { colorScheme: "dark" }],
    ["nb", PHONE],
  ]) {
    it(`has no accessibility violation and no missing phrase in any view, in ${locale}`, async () => {
      const player = await open("?game=tictactoe&pos=a1+b1+b2+c3+a2+a3+c2", { locale, ...options });
      const click = (selector) => player.page.locator(selector).first().click();
      const check = async () => {
        await assertAccessible(player);
        assert.doesNotMatch(await player.page.locator("body").ariaSnapshot(), /\b[a-z]+\.[a-z]{3}|undefined/);
      };
      await click("#review");
      await click("#review-card:not(.running) [name=show]");
      await click("#analyze");
      await player.sees(".value", /./);
      await check();
      await click(".targets .open");
      await click("[data-action=delete]");
      await click("[data-action=restore]");
      await click("[data-action=open]");
      await click("#moves .variation button");
      await player.page.locator("#variation").waitFor();
      await check();

      await player.visit("?game=trinity&pos=z9");
      await check();
      await click("#open");
      await check();
      await player.visit("?pos=445");
      await click("#edit");
      await player.stage("editing");
      await check();
    });
  }
});
