// Records in the page: notes, diagrams, files of many games, and the explorer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { assertAccessible, PEOPLE, suite } from "./player.js";

const fileOf = (path) => ({
  name: path.split("/").at(-1),
  mimeType: "application/octet-stream",
  buffer: readFileSync(new URL(`../data/${path}`, import.meta.url)),
});

async function openFile(player, file) {
  await player.press("Open…");
  await player.page.getByLabel("Or choose a file").setInputFiles(file);
}

suite("server", ({ open }) => {
  it("shows a record's headers and marks, keeps the notes that are written, and draws it", async () => {
    const player = await open(PEOPLE);
    const { page } = player;
    await player.paste("(;GM[4]EV[<i>Cup</i>]RE[B+R];B[hh];W[ii]TR[hh]LB[aa:A])");
    await player.sees("#facts", /Black won by resignation.*<i>Cup<\/i>/s);
    assert.match(await player.button("h8").getAttribute("aria-description"), /Triangle/);

    await player.press("Notes");
    await page.getByLabel("Comment on this position").fill("Too early");
    await player.press("Letter");
    await player.press("b1");
    await player.sees(".rack .mark", "B");
    await player.press("a1");
    await page.locator(".rack .mark", { hasText: "A" }).waitFor({ state: "detached" });
    await assertAccessible(player);
    await player.stored();
    await player.reload();
    await player.sees("#comment", "Too early");
    assert.match((await player.download(player.button("Save")))[1], /W\[ii\]C\[Too early\]TR\[hh\]LB\[ba:B\]\)/);

    await player.press("Diagram…");
    assert.match((await player.download(player.button("Save SVG")))[1], />B<\/text>/);
    const [name, png] = await player.download(player.button("Save PNG"));
    assert.ok(name.endsWith("-move-2.png") && png.startsWith("PNG", 1) && png.length > 5000);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await player.press("Copy as emoji");
    await player.sees("#diagram-news", "Copied");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /🟫⚫🟫/u);
  });

  it("explores the games that were finished here, with the book's values", async () => {
    const player = await open(`${PEOPLE}&pos=121212`);
    await player.drop("1");
    await player.press("New game");
    await player.press("Explorer");
    await player.sees("#explorer-moves tbody", /^1\s*1\s*100%\s*loses in 20$/);
    await player.page.getByText("Games that came here").click();
    await player.page.locator("#explorer-games button").click();
    await player.lists("1 2 1 2 1 2 1");
  });
});

for (const transport of ["server", "site"]) {
  suite(transport, ({ open }) => {
    it("opens a library, lists a file's games, and explores them after a reload", async () => {
      const player = await open(PEOPLE);
      const { page } = player;
      await openFile(player, fileOf("records/renlib-pass.lib"));
      await player.lists("h8 g9 j6 pass k5 f10");

      await openFile(player, fileOf("games/database.rif"));
      await player.sees("#chooser-count", "2 games");
      await page.locator("#chooser-games button").first().click();
      await player.lists("h8 h9 i10");

      await player.visit(`${PEOPLE}&game=renju&pos=h8+g8`);
      await player.press("Explorer");
      await player.sees("#explorer-summary", "1 game");
      await player.sees("#explorer-moves .worth", /\d+%/);
      await assertAccessible(player);
      await page.locator("#explorer-moves button").click();
      await player.sees("#explorer-summary", "D2 Keigetsu");
      await player.press("Remove database.rif");
      await player.sees("#explorer-summary", "Nothing in your records");
    });
  });
}
