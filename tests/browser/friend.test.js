// Playing a friend: on a host, from a static site that knows one, and by message.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { pageFor } from "../../scripts/site-host.js";
import { playFriendGames, startHost } from "./friend-games.js";
import { launch, serveSite } from "./harness.js";
import { assertAccessible, eventually, PHONE, Player, suite } from "./player.js";

describe("on a host", () => {
  const problems = [];
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  async function newPage(options) {
    const context = await browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (failure) => problems.push(failure.error().stack));
    return context.newPage();
  }

  describe("whole games", () => {
    playFriendGames(async () => {
      const page = await newPage();
      return {
        visit: (url) => page.goto(url),
        reload: () => page.reload(),
        click: (selector) => page.click(selector),
        evaluate: (script, argument) => page.evaluate(script, argument),
      };
    });
  });

  it("seats a static site's visitor by keyboard, in Spanish, and tells a screen reader", async (test) => {
    const site = await serveSite();
    const host = await startHost("--allow-origin", new URL(site.url).origin);
    test.after(() => Promise.all([site.stop(), host.stop()]));
    const read = site.read;
    site.read = async (file) => (file === "index.html" ? pageFor(host.url, String(await read(file))) : read(file));

    const ann = new Player(await newPage(PHONE));
    await ann.page.goto(site.url);
    await ann.page.click("#invite");
    await ann.page.check("#invite-seat input[value='0']");
    await assertAccessible(ann);
    await ann.press("Invite");
    await ann.page.locator("#link-code path").waitFor();
    await assertAccessible(ann);

    const bea = new Player(await newPage({ locale: "es" }));
    await bea.page.goto(host.url + new URL(await ann.page.inputValue("#link-text")).search);
    await bea.page.getByRole("textbox", { name: "Tu nombre" }).pressSequentially("Bea 1\n");
    await ann.sees("#table-text", "Bea 1 is here.");
    await ann.drop("4");
    await bea.sees("#announcer", /Rojo .* columna 4/);
    await bea.drop("5");
    await ann.lists("4 5");
    await assertAccessible(bea);

    await bea.page.goto(`${host.url}?play=nothing`);
    await bea.sees("#fault-text", "El servidor no tiene esa partida");
  });
});

suite("site", (world) => {
  it("plays by message, and keeps one saved game on each side", async () => {
    const players = [await world.open(), await world.open()];
    await players[0].page.click("#invite");
    await players[0].page.check("#invite-seat input[value='0']");
    await players[0].press("Invite");
    await players[0].sees("#table-text", "Make your move");
    const links = [];
    for (const [ply, column] of [..."1212121"].entries()) {
      const [mover, other] = [players[ply % 2], players[(ply + 1) % 2]];
      await mover.drop(column);
      await mover.press("Send your move");
      await mover.page.locator("#link-code path").waitFor();
      links.push(await mover.page.inputValue("#link-text"));
      await mover.press("Done");
      await mover.stored();
      if (ply < 2) await other.page.goto(links.at(-1));
      else await other.paste(links.at(-1));
      await other.ply(ply + 1);
    }
    for (const player of players) {
      await player.sees("#status", "Red wins");
      await eventually(async () => (await player.stored())[0].saved.result, "the result is stored");
      assert.equal((await player.stored()).length, 1);
    }
    await players[1].page.goto(links[0]);
    await players[1].sees("#note", "That link is an older one");
    await players[1].ply(7);

    await players[1].page.locator("#saved [data-action=delete]").click();
    await players[1].ply(0);
    await players[1].page.goto(links[6]);
    await players[1].sees("#saved", "Friend – You");
    await players[1].page.goto(links[4].replace(/&message.*/, ""));
    await players[1].sees("#fault-text", "the link is damaged");
  });

  it("keeps a clock against the computer, and a loss on time", async () => {
    const player = await world.open("?x=human&o=human&clock=1%2B0");
    await player.sees("#clock-o", "0:01.0");
    await player.drop("4");
    await player.sees("#status", "Red wins on time");
    await player.stored();
    await player.reload();
    await player.sees("#status", "Red wins on time");

    await player.page.selectOption("#clock", "1800+20");
    await player.pick("Computer");
    await player.press("New game");
    await player.ply(0);
    await player.drop("4");
    await player.ply(2);
    await player.sees("#clock-x.ticking", /^(30|29):/);
  });
});

suite("server", (world) => {
  it("keeps a clock on one screen", async () => {
    const player = await world.open("?x=human&o=human&clock=1%2B0");
    await player.drop("4");
    await player.sees("#status", "Red wins on time");
  });

  it("shows a first visitor the board and the choice of opponent, and remembers what they open", async () => {
    const player = await world.open("", { ...PHONE, isFirstVisit: true });
    const shown = () => player.page.locator("#side button:visible").evaluateAll((all) => all.map(({ id }) => id));
    assert.deepEqual(await shown(), ["new", "undo", "redo", "hint", "analyze", "review", "invite"]);
    await player.page.getByText("Study", { exact: true }).click();
    await player.reload();
    await player.button("Open…").waitFor();
    await assertAccessible(player);
  });
});
