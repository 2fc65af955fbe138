// A saved game belongs to those who played it: it keeps its players and its result, is listed once, and stays deleted.

import assert from "node:assert/strict";
import { it } from "node:test";
import { serveNative } from "./harness.js";
import { eventually, PEOPLE, PHONE, suite } from "./player.js";

const row = ({ page }, start) => page.getByRole("button", { name: new RegExp(`^Connect Four · ${start}`) });
const tool = ({ page }, name) => page.getByRole("button", { name: new RegExp(`^${name}: `) }).first();
const storedMoves = async (player) => (await player.stored()).map(({ saved }) => saved.played);

/** The centre of a control, which stays the same whatever comes to lie there. */
async function centreOf(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The second click comes once the first has changed the page. */
async function doubleClick({ page }, control, hasChanged) {
  await page.mouse.move(...(await centreOf(control)));
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await hasChanged();
  }
}

/** A server that can be stopped, and started again at the same address. */
async function ownServer(test) {
  let running = await serveNative();
  const { url } = running;
  test.after(() => running.stop());
  const start = async () => {
    running = await serveNative("inarow", ["serve", "--port", new URL(url).port, "--no-open"]);
  };
  return { url, start, stop: () => running.stop(), signal: (name) => process.kill(running.pid, name) };
}

suite("server", ({ open }) => {
  it("keeps a game's own seats when others are chosen for the next", async () => {
    const player = await open("?x=human&o=easy&pos=121212");
    await player.drop("1");
    await player.pick("Hard");
    await player.pick("Yellow");
    await player.press("New game");
    await player.sees("#score", /Hard.*You/s);
    await row(player, "You – Easy").click();
    await player.sees("#score", /You\s+1 – 0\s+Easy/);
  });

  it("leaves a game as it was when the computer is chosen for the next", async () => {
    const player = await open(PEOPLE);
    await player.drop("443");
    await player.pick("Computer");
    await player.stage("paused");
    await player.press("New game");
    await player.ply(0);
    await player.sees("#saved", "Red – Yellow Unfinished · 3 moves");
    assert.deepEqual(await storedMoves(player), ["4 4 3"]);
  });

  it("does not count a win for a player who came in at the end", async () => {
    const player = await open("?pos=121212&x=human&o=easy");
    await player.pick("Perfect");
    await player.sees("#score", "Perfect");
    await player.drop("1");
    await player.sees("#saved", "You – Perfect Red won");
    await player.sees("#saved", "You – Easy Unfinished");
    assert.equal(await player.text("#wins"), "0 – 0");
  });

  it("exports and saves a whole game with its players, under a name of its own", async () => {
    const player = await open(PEOPLE);
    await player.drop("443");
    await player.sees("#saved", "3 moves");
    const exported = await player.download(tool(player, "Export"));
    await player.press("One move back");
    assert.deepEqual(await player.download(player.button("Save")), exported);
    assert.match(exported[0], /^connect4-human-human-\w{6}\.txt$/);
    const fresh = await open();
    await fresh.paste(exported[1]);
    await fresh.sees("#saved", "Red – Yellow Unfinished · 3 moves");
    await fresh.picked("Two people");
  });

  it("reviews the game as another tab has finished it, and lists it once", async () => {
    const first = await open(PEOPLE);
    await first.drop("121212");
    await first.sees("#saved", "6 moves");
    const second = await first.newTab("?pos=121212");
    await second.drop("1");
    await first.sees("#saved", "Red won · 7 moves");
    await tool(first, "Review").click();
    await first.page.locator("#review-card").waitFor();
    await first.ply(7);
    assert.deepEqual(await storedMoves(first), ["1 2 1 2 1 2 1"]);
  });

  it("lists a game once after Undo and reloads with the server down and up", async (test) => {
    const server = await ownServer(test);
    const player = await open(PEOPLE, { url: server.url });
    await player.drop("443");
    await player.sees("#saved", "3 moves");
    await player.press("Undo");
    await player.ply(2);
    await server.stop();
    await assert.rejects(player.page.reload());
    await server.start();
    // Playwright takes a moment to find the browser's page of errors.
    await eventually(async () => (await player.page.reload().catch(() => null))?.ok(), "the page never came back");
    await player.lists("4 4 3");
    await player.ply(2);
    assert.deepEqual(await storedMoves(player), ["4 4 3"]);
  });

  it("keeps a game deleted that another tab has on its board", async (test) => {
    const server = await ownServer(test);
    const first = await open(`${PEOPLE}&pos=44`, { url: server.url });
    const second = await first.newTab();
    await tool(second, "Delete").click();
    await first.ply(0);
    await first.drop("1");

    // Away from its server, the tab cannot be given another game.
    await second.sees("#saved", "1 move");
    await server.stop();
    await first.stage("lost");
    await second.page.evaluate(() => document.querySelector("[data-action=delete]:not([hidden])").click());
    await eventually(async () => (await first.stored()).length === 0, "the game was not deleted");
    await server.start();
    await first.ply(0);
    await first.reload();
    assert.deepEqual([await first.discs(), await first.stored()], [0, []]);
  });

  it("has a row that agrees with its game after another line is made the main one", async () => {
    const player = await open(PEOPLE);
    await player.drop("1212121");
    await player.press("Undo");
    await player.ply(6);
    await player.drop("72");
    await player.press("Make main line");
    await player.sees("#saved", "Yellow won · 8 moves");
    await player.score("0 – 0");
  });

  it("deletes one variation or one game for a double click, and can undo it", async () => {
    const player = await open(`${PEOPLE}&pos=44`, { viewport: PHONE.viewport });
    for (const columns of ["12", "3"]) {
      const node = await player.page.locator("#moves").getAttribute("data-node");
      await player.press("One move back");
      await player.page.locator(`#moves:not([data-node="${node}"])`).waitFor();
      await player.drop(columns);
    }
    await player.lists("4 4 | >1 2 | >3");
    await doubleClick(player, player.button("Delete variation"), () => player.lists("4 4 | >1 2"));
    await player.button("Bring the variation back").press("Enter");
    await player.lists("4 4 | >1 2 | >3");

    await player.sees("#saved", "3 moves");
    await doubleClick(player, tool(player, "Delete"), () => player.sees("#saved", "Bring it back"));
    assert.deepEqual(await player.stored(), []);
  });

  it("drops one disc for three taps while the server stalls", async (test) => {
    const server = await ownServer(test);
    const player = await open(PEOPLE, { url: server.url });
    server.signal("SIGSTOP");
    for (const _ of [1, 2, 3]) await player.button("Column 4").press("Enter");
    server.signal("SIGCONT");
    await player.ply(1);
    await player.drop("1");
    await player.lists("4 1");
  });
});
