// The Search view, over both transports.

import assert from "node:assert/strict";
import { it } from "node:test";
import { assertAccessible, PEOPLE, PHONE, suite, TRANSPORTS } from "./player.js";

const ENDGAME = `${PEOPLE}&game=tictactoe&pos=xox/oo1/x2+x&search=alphabeta:depth=2`;

const sentence = (player, text) => player.sees(".sentence", text);
const count = ({ page }, selector) => page.locator(`dialog.search ${selector}`).count();
const choose = ({ page }, name, value) => page.getByRole("combobox", { name }).selectOption(value);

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

    it("loads only when opened, and shows what each setting costs", async () => {
      const player = await open(PEOPLE);
      const loaded = () =>
        player.page.evaluate(() =>
          performance.getEntriesByType("resource").some(({ name }) => name.includes("search")),
        );
      assert.equal(await loaded(), false);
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
      await sentence(player, /Red won [\d.]+ of the 1,000 playouts/);
      await player.page.keyboard.press("4");
      await player.press("Close");
      assert.deepEqual([await loaded(), await player.discs()], [true, 0]);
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
