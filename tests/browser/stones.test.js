// The board of five in a row.

import assert from "node:assert/strict";
import { it } from "node:test";
import { assertAccessible, PEOPLE, PHONE, suite, TRANSPORTS } from "./player.js";

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, ({ open }) => {
    it("aims with one tap on a phone, and plays with a second or with the button", async () => {
      const player = await open("?game=gomoku&x=human&o=hard:time=50ms", PHONE);
      await player.sees("#status", "Your turn, Black");
      await player.button("h7").tap();
      await player.button("h8").tap();
      assert.deepEqual([await player.discs(), await player.page.locator(".in-sight").count()], [0, 29]);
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
      await player.press("Analyse");
      await assertAccessible(player);
    });
  });
}
