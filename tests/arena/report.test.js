// The match report, opened from disk in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { launch, PROGRAMS } from "../browser/harness.js";

test("any game of a report can be replayed, on a phone and with no network", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const flags = "--game trinity --games 50 --seed 1 --concurrency 1 --out games --report report.html".split(" ");
  execFileSync(join(PROGRAMS, "inarow"), ["match", "alphabeta:depth=1", "random", ...flags], { cwd: folder });
  const lines = readFileSync(join(folder, "games"), "utf8").trim().split("\n");
  const games = lines.slice(1).map((line) => JSON.parse(line));

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 700 }, offline: true });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => errors.push(message.text()));
  await page.goto(`${pathToFileURL(join(folder, "report.html"))}#47`);

  // A bare figure is an index, so that a link keeps its game when the report is written again.
  assert.equal(await page.textContent("#heading"), `Game 48: ${games[47].winner} won (line)`);
  assert.deepEqual(await page.locator("#moves button").allTextContents(), games[47].moves);
  assert.ok((await page.locator(`#board .line.${games[47].winner}`).count()) >= 5);
  await page.click("#first");
  assert.equal(await page.locator("#board div:not(.empty)").count(), 4);
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("#board div:not(.empty)").count(), 5);
  assert.ok((await page.inputValue("#command")).endsWith(`x 2 1 moves ${games[47].moves[0]}"`));

  await page.selectOption("#filter", { label: "Lost by random" });
  const lost = games.filter((game) => game[game.winner] === "alphabeta:depth=1");
  assert.equal(await page.textContent("#range"), `1–20 of ${lost.length}`);
  await page.click("#later");
  await page.click("#rows button");
  assert.match(await page.textContent("#heading"), new RegExp(`^Game ${lost[20].index + 1}:`));
  assert.equal(await page.textContent("#rows button"), String(lost[20].index + 1));
  assert.ok(page.url().endsWith(`#game-${lost[20].index + 1}`));
  await page.reload();
  assert.deepEqual(await page.locator("#moves button").allTextContents(), lost[20].moves);

  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  assert.deepEqual(errors, []);
});
