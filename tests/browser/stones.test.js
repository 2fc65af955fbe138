// The board of five in a row.

import assert from "node:assert/strict";
import { it } from "node:test";
import { assertAccessible, oneOrBoth, PEOPLE, PHONE, suite } from "./player.js";

for (const transport of oneOrBoth("site")) {
  suite(transport, ({ open }) => {
    it("aims with one tap on a phone, and plays with a second or with the button", async () => {
      const player = await open("?game=gomoku&x=human&o=hard:time=50ms", PHONE);
      await player.sees("#status", "Your turn, Black");
      await player.button("h7").tap();
      await player.button("h8").tap();
      assert.deepEqual([await player.discs(), await player.page.locator(".in-sight").count()], [0, 29]);
      const [board, confirm] = await Promise.all(
        [player.page.locator("#board .rack"), player.button("Play h8")].map((part) => part.boundingBox()),
      );
      assert.ok(confirm.y >= board.y + board.height, "the button covers no point");
      await player.button("Play h8").tap();
      await player.ply(2);
      for (const _ of [1, 2]) await player.button("a1").tap();
      await player.lists(/^h8 \w+ a1/);
      await player.page.getByLabel("Move numbers").check();
      await player.sees(".rack .disc.x", "3");
      await player.pick("Level start");
      await player.ply(0);
      assert.equal(await player.discs(), 4);
      await player.select("Game", "connect4");
      await player.sees("#status", "Your turn, Red");
    });

    it("analyses the few best moves, with their chances and lines", async () => {
      const player = await open(`${PEOPLE}&game=gomoku&pos=h8+h7+i7+g9`);
      await player.press("Analyse");
      await player.sees("#verdict", /^Estimate: \d+% chance for Black/);
      await player.sees("#best-moves li", /^\w+about \d+%\w+ \w+ \w+/);
      assert.equal(await player.page.locator(".badges .value").count(), 5);
      await player.page.locator("#best-moves button").first().click();
      await player.sees("#note", "A possible line: move 1 of");
      await player.press("Forward along the line");
      await player.sees("#note", "move 2 of");
      assert.deepEqual([await player.discs(), await player.page.locator(".badges .value").count()], [6, 0]);
      await player.press("Back to the game");
      await player.sees(".badges .value");
      await player.lists("h8 h7 i7 g9");
      await player.press("Analyse");
      await assertAccessible(player);
    });

    it("looks for the threat and a win by fours", async () => {
      const player = await open(`${PEOPLE}&game=gomoku&pos=a1+h8+a3+i8+o15+j8`);
      await player.press("Analyse");
      await player.page.getByText("Tools", { exact: true }).click();
      await player.page.getByLabel("Only these moves").fill("h8");
      await player.page.keyboard.press("Enter");
      await player.sees("#warning", "h8");
      await player.page.getByLabel("Look for").selectOption("fours");
      await player.sees("#verdict", "No such win was found for Black");
      await player.page.getByLabel("Look for").selectOption("threat");
      await player.sees("#verdict", /^Suppose that Black passes.*White wins/);
      await assertAccessible(player);
      await player.page.locator("#best-moves button").first().click();
      await player.sees("#note", "move 2 of 4");
    });

    it("plays Swap2 against the computer, and keeps the opening through a reload", async () => {
      const player = await open("?rule=swap2&x=medium&o=human", PHONE);
      await player.sees("#note", "Now choose a colour; White moves next.");
      await player.reload();
      await assertAccessible(player);
      await player.press("Take Black");
      await player.sees("#status", "Your turn, Black");
      await player.ply(4);
      await player.savedGames(1);
      const [{ saved }] = await player.stored();
      assert.deepEqual([saved.players, saved.opening.steps.at(-1)], [["human", "medium"], "swap"]);
      await player.select("Game", "renju");
      await player.page.locator("#opening-rule").selectOption("rif");
      await player.sees("#opening-name", /^[DI]\d+ \w+$/);
    });

    it("numbers sixteen columns, and aims at one", async () => {
      const player = await open(`${PEOPLE}&game=drop:16x7:4&pos=10+11`, PHONE);
      assert.equal(await player.page.locator("#board .across span").last().getAttribute("data-name"), "16");
      await player.button("Column 12").tap();
      await player.button("Play 12").tap();
      await player.lists("10 11 12");
    });

    it("keeps the rule in a custom size, and aims on any board whose cells are small", async () => {
      const player = await open(`${PEOPLE}&game=renju`, PHONE);
      const resize = async (size, line) => {
        await player.select("Game", "custom");
        for (const [label, value] of Object.entries({ Columns: size, Rows: size, "In a row": line })) {
          await player.page.getByLabel(label, { exact: true }).fill(value);
        }
        await player.press("Play");
      };
      await resize("13", "5");
      await player.page.waitForURL(/free:13x13:5:renju/);
      await resize("20", "6");
      await player.button("t20").tap();
      assert.equal(await player.discs(), 0);
      await player.button("Play t20").tap();
      await player.lists("t20");
    });
  });
}
