// The Practice view, over both transports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { assertAccessible, PEOPLE, PHONE, suite, TRANSPORTS } from "./player.js";

const KEY = "inarow-practice";
const VERSION_1 = readFileSync(new URL("practice-v1.json", import.meta.url), "utf8");

const view = ({ page }) => page.locator("dialog.practice");
const press = (player, name) => view(player).getByRole("button", { name, exact: true }).click();
const task = (player, text) => player.sees("dialog.practice .task", text);
const note = (player, text) => player.sees("dialog.practice .note", text);
const waitForTurn = ({ page }) => page.locator("dialog.practice:not([data-state=waiting])").waitFor();

/** Solves by the ringed moves, which counts as a failure. */
async function followAnswers(player) {
  for (
    await waitForTurn(player);
    (await view(player).getAttribute("data-state")) === "solving";
    await waitForTurn(player)
  ) {
    await press(player, "Show the move");
    const [, column, cell] = (await player.text("dialog.practice .note")).match(/Play (?:column (\d)|(\w+)),/);
    await press(player, column ? `Column ${column}` : cell);
  }
  await task(player, "Solved!");
}

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, ({ open }) => {
    it("opens a puzzle's link, refutes a wrong move and accepts any right one", async () => {
      const player = await open("?pos=4455&puzzle", PHONE);
      await task(player, "Red wins in 2 moves");
      await press(player, "Column 1");
      await task(player, "Not that one");
      assert.equal(await view(player).locator(".rack .disc").count(), 6);
      await assertAccessible(player);
      await press(player, "Try again");
      await player.page.keyboard.press("6");
      await note(player, "Right. Go on.");
      await followAnswers(player);
      await player.sees("dialog.practice .record", "Level 1 · 1 solved");
      await press(player, "Close");
      assert.equal(await player.discs(), 0);
    });

    it("begins with a win that was missed in a saved game, and goes on with new puzzles", async () => {
      const player = await open(PEOPLE);
      await player.page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, VERSION_1]);
      await player.drop("12121272");
      await player.sees("#saved", "Yellow won");
      await player.page.getByRole("button", { name: /^Practice/ }).click();
      await note(player, "You missed this win in one of your games.");
      await press(player, "Column 1");
      await player.sees("dialog.practice .record", "Level 3 · 8 solved");
      await press(player, "Next puzzle");
      await note(player, "Find the quickest win.");
      await followAnswers(player);
      await player.sees("dialog.practice .record", "Level 2 · 9 solved");
      for (const [game, side] of [
        ["trinity", /^(Red|Yellow) wins/],
        ["gomoku", /^(Black|White) wins/],
      ]) {
        await view(player).getByRole("combobox").selectOption(game);
        await task(player, side);
        await followAnswers(player);
      }
      const { games } = JSON.parse(await player.page.evaluate((key) => localStorage.getItem(key), KEY));
      assert.deepEqual([games.connect4.searched.length, games.trinity.solved, games.gomoku.solved], [2, 1, 1]);
    });

    it("keeps the same puzzle through a reload, and one from a saved game until it is solved", async () => {
      const player = await open(PEOPLE);
      const stones = () => view(player).locator(".rack").innerHTML();
      const practise = () => player.page.getByRole("button", { name: /^Practice/ }).click();
      const survivesReload = async (text) => {
        await note(player, text);
        const before = await stones();
        await player.reload();
        await note(player, text);
        assert.equal(await stones(), before);
      };
      await player.drop("12121272");
      await player.sees("#saved", "Yellow won");
      await practise();
      await survivesReload("You missed this win");
      await press(player, "Close");
      await player.reload();
      await practise();
      await note(player, "You missed this win");
      await press(player, "Column 1");
      await task(player, "Solved!");
      await player.reload();
      await survivesReload("Find the quickest win.");
      await press(player, "Show the move");
      await player.reload();
      await player.sees("dialog.practice .record", "1 solved");
    });

    it("says so when a link has no puzzle", async () => {
      const player = await open("?pos=44&puzzle");
      await note(player, "No short forced win was found here.");
    });

    if (transport !== "server") return;

    it("shows a Trinity puzzle's phase, placements and rules", async () => {
      const player = await open(`${PEOPLE}&game=trinity`, PHONE);
      await player.page.getByRole("button", { name: /^Practice/ }).click();
      await player.sees("dialog.practice .facts", /Phase \d next \d.* \d placements? left/);
      await press(player, "Rules");
      await view(player).getByText("A stone must touch another").waitFor();
      assert.equal(await view(player).evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), 0);
    });

    it("sets puzzles under the rule and on the board in use", async () => {
      const player = await open(PEOPLE);
      for (const game of ["gomoku-exact", "free:11x11:5:renju"]) {
        await player.visit(`${PEOPLE}&game=${game}`);
        await player.page.getByRole("button", { name: /^Practice/ }).click();
        await task(player, /^(Black|White) wins/);
        assert.equal(await view(player).getByRole("combobox").inputValue(), game);
      }
    });
  });
}
