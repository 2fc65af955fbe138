// The Search view, over both transports.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";
import { PROGRAMS } from "./harness.js";
import { assertAccessible, eventually, oneOrBoth, PEOPLE, PHONE, suite, TRANSPORTS } from "./player.js";

const ENDGAME = `${PEOPLE}&game=tictactoe&pos=xox/oo1/x2+x&search=alphabeta:depth=2,ordering=off`;

const sentence = (player, text) => player.sees(".sentence", text);
const count = ({ page }, selector) => page.locator(`dialog.search ${selector}`).count();
const menu = ({ page }, name) => page.getByRole("combobox", { name });
const choose = (player, name, value) => menu(player, name).selectOption(value);
const shown = (player, name) => menu(player, name).locator(":checked").innerText();

/** The totals that the view should show, from `inarow tree` with the view's seed. */
function totalsInTerminal(position, player) {
  const flags = ["tree", position, "--player", player, "--seed", "1", "--json"];
  const { nodes } = JSON.parse(execFileSync(join(PROGRAMS, "inarow"), flags));
  return new RegExp(`^${nodes.toLocaleString("en")} nodes`);
}

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, ({ open }) => {
    it("steps through a cut-off, with each node's board beside it", async () => {
      const player = await open(ENDGAME);
      await player.sees(".totals", "8 nodes; moves cut off: 2.");
      await player.press("First step");
      await sentence(player, "Red is to move, and wants the highest value. It begins with α = −∞ and β = ∞.");
      for (let step = 0; step < 4; step++) await player.page.keyboard.press("ArrowRight");
      await sentence(player, "Above it, α rises to that.");
      await player.press("Next step");
      await sentence(player, "It begins with α = loss 2 and β = ∞.");
      await player.press("Next step");
      await sentence(player, "The game is over here");
      assert.deepEqual(
        [await count(player, ".rack .disc"), await count(player, ".winning"), await count(player, ".node.cut")],
        [8, 3, 0],
      );
      await player.press("Next step");
      await sentence(player, "α = loss 2 has reached β = loss 2. Red can do as well elsewhere");
      assert.match(await player.text(".node.cut"), /^c3/);
      assert.equal(await count(player, ".rack .disc"), 7);
      await assertAccessible(player);
    });

    it("shows what each setting costs", async () => {
      const player = await open(PEOPLE);
      await player.press("See the search");
      await choose(player, "Depth", "4");
      await player.sees(".totals", "987 nodes");
      await choose(player, "Move order", "on");
      await player.sees(".totals", "236 nodes");
      await choose(player, "Method", "minimax");
      await player.sees(".totals", "2,801 nodes.");
      await choose(player, "Depth", "9");
      await player.sees(".totals", "the tree has more than 100000 nodes");
      await choose(player, "Method", "mcts");
      await sentence(player, /Of the 1,000 playouts from here, Red won \d+, drew \d+ and lost \d+/);
      await player.page.keyboard.press("4");
      await player.press("Close");
      assert.equal(await player.discs(), 0);
    });

    it("tells the wins, draws and losses of playouts apart", async () => {
      const player = await open(`${PEOPLE}&game=tictactoe&pos=b2+a1+a2+c2+b1+b3+a3+c1&search=mcts:nodes=100`);
      await sentence(player, "Of the 100 playouts from here, Red won 0, drew 100 and lost 0: a score of 50%.");
      await player.visit(`${PEOPLE}&game=tictactoe&pos=b2+a1+a2+c2+b1+b3+a3+c1&search=mcts:nodes=1`);
      await sentence(player, "The one playout from here was a draw.");
    });

    it("takes a player's text to mean what it does in the terminal", async () => {
      const player = await open(PEOPLE);
      for (const text of [
        "alphabeta:depth=3",
        "mcts:nodes=50",
        "minimax",
        "AlphaBeta:depth=2,eval=0",
        "mcts:nodes=2k,c=0",
      ]) {
        await player.visit(`${PEOPLE}&pos=4453&search=${text}`);
        await player.page.locator("dialog .tree").waitFor();
        assert.match(await player.text(".totals"), totalsInTerminal("4453", text), text);
      }
      assert.equal(await shown(player, "Playouts"), "2k");
      await choose(player, "Playouts", "100");
      await player.sees(".totals", totalsInTerminal("4453", "mcts:nodes=100,c=0"));
      await sentence(player, "Of the 100 playouts");
      await player.sees(".menus", "c=0");

      await player.visit(`${PEOPLE}&search=alphabeta:depth=deep`);
      await player.sees(".totals", "'depth=deep': expected a whole number");
      assert.equal(await shown(player, "Move order"), "Default");
      await player.visit(`${PEOPLE}&search=hard`);
      await player.sees(".totals", "only minimax, alphabeta and mcts can show their search");
    });

    it("folds a tree of 20,000 nodes, and marks Trinity's double turns on a phone", async () => {
      const player = await open(`${PEOPLE}&game=trinity&search=minimax:depth=5`, PHONE);
      await player.sees(".totals", /^[2-9]\d,\d{3} nodes/);
      assert.ok((await count(player, ".node")) < 80);
      assert.equal(await count(player, ".again"), 2);
      assert.ok(await player.page.evaluate(() => document.querySelector("dialog.search").scrollWidth <= innerWidth));
    });
  });
}

for (const transport of oneOrBoth("site")) {
  suite(transport, ({ open }) => {
    it("steps through the four parts of a playout", async () => {
      const player = await open(`${PEOPLE}&game=tictactoe&pos=b2+a1+a2+c2+b1+b3+a3&search=mcts:nodes=10`);
      const step = async (text) => {
        await player.page.keyboard.press("ArrowRight");
        await sentence(player, text);
        return [await count(player, ".node"), await count(player, ".rack .disc"), await player.text(".node >> nth=0")];
      };
      await sentence(player, "Of the 10 playouts");
      await player.press("First step");
      await sentence(player, "Selection: it stops at the root");
      assert.deepEqual(await step("Expansion: the untried move c1 joins the tree."), [2, 8, "now\n?\n0×"]);
      assert.deepEqual(await step(/^Playout: .* It is a draw\.$/), [2, 9, "now\n?\n0×"]);
      assert.deepEqual(await step(/^Back-propagation: .* a draw\.$/), [2, 8, "now\n50%\n1×"]);
      await step("Selection");
      await step("the untried move c3");
      await step("Red wins.");
      assert.equal(await count(player, ".winning"), 3);
      assert.deepEqual(await step("a loss for Yellow."), [3, 8, "now\n25%\n2×"]);
      await step("It stops here, where a move is untried.");
      await player.sees(".beside", "Playout 3 · After c1");
    });

    it("steps with ← as soon as it is open, and closes on Back", async () => {
      const player = await open(`${PEOPLE}&pos=44`);
      const entries = () => player.page.evaluate(() => globalThis.navigation.currentEntry.index);
      const before = await entries();
      await player.press("See the search");
      await sentence(player, "The search is done");
      await player.page.keyboard.press("ArrowLeft");
      await player.sees(".beside", "After 7");
      assert.equal(await shown(player, "Method"), "Alpha-beta");
      await player.page.goBack();
      await player.page.locator("dialog.search").waitFor({ state: "detached" });
      assert.equal(await player.discs(), 2);

      await player.press("See the search");
      await player.press("Close");
      await eventually(async () => (await entries()) === before, "Close left its entry in the history");
    });

    it("opens gomoku on a tree that can be read, and keeps it in view on a phone", async () => {
      const player = await open(`${PEOPLE}&game=gomoku&pos=h8+i9&search=`, PHONE);
      const box = (selector) => player.page.locator(`dialog.search ${selector}`).boundingBox();
      const isWithin = (inner, { x, y, width, height }) =>
        inner.x >= x && inner.y >= y && inner.x + inner.width <= x + width && inner.y + inner.height <= y + height;
      await sentence(player, "The search is done");
      assert.ok((await count(player, ".node")) <= 11);
      const piled = (await player.page.locator(".node.pile b").allInnerTexts()).map((text) => parseInt(text, 10));
      assert.equal((await count(player, ".node:not(.pile)")) + piled.reduce((a, b) => a + b), 1 + 223 + 222);

      const stepper = await box(".stepper");
      for (const name of ["Next cut-off", "Previous step", "Play", "Pause"]) {
        await player.press(name);
        assert.deepEqual(await box(".stepper"), stepper);
        assert.ok(isWithin(await box(".sentence"), { x: 0, y: 0, ...PHONE.viewport }), name);
        if (name !== "Play") assert.ok(isWithin(await box("[aria-current]"), await box(".frame")), name);
      }
    });
  });
}
