// Plays the static site, and games on a host, in Firefox and WebKit, over WebDriver. `scripts/check browsers` runs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { after, before, describe, it } from "node:test";
import { playFriendGames } from "./friend-games.js";
import { serveSite } from "./harness.js";
import { eventually } from "./player.js";

const BROWSERS = [
  ["Firefox", "geckodriver", 4471, { "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr" } }],
  ["WebKit", "WebKitWebDriver", 4481, {}],
];

/** A browser with a driver and a profile of its own. */
async function openBrowser(program, port, capabilities) {
  async function send(path, body, method = body ? "POST" : "GET") {
    const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}`);
    return value;
  }
  // Firefox listens on a second port, which must differ too.
  const flags = program === "geckodriver" ? [`--websocket-port=${port + 100}`] : [];
  const driver = spawn(program, [`--port=${port}`, ...flags], { stdio: "ignore" });
  await eventually(() => send("/status").catch(() => false), `${program} did not start`);
  const session = `/session/${(await send("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  await send(`${session}/window/rect`, { width: 1200, height: 860 });
  return {
    visit: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    evaluate: (script, argument = null) =>
      send(`${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] }),
    screenshot: () => send(`${session}/screenshot`),
    async click(selector) {
      const element = await send(`${session}/element`, { using: "css selector", value: selector });
      await send(`${session}/element/${Object.values(element)[0]}/click`, {});
    },
    async close() {
      await send(session, undefined, "DELETE");
      driver.kill();
    },
  };
}

for (const [name, program, port, capabilities] of BROWSERS) {
  describe(`${name}, on a host`, () => {
    const browsers = [];
    playFriendGames(async () => {
      browsers.push(await openBrowser(program, port + 1 + browsers.length, capabilities));
      return browsers.at(-1);
    });
    after(() => Promise.all(browsers.map((browser) => browser.close())));
  });

  describe(name, () => {
    let browser, host;

    const text = (selector) =>
      browser.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? null, selector);
    const sees = (selector, pattern = /^/) =>
      eventually(async () => (await text(selector))?.match(pattern), `${selector} never had ${pattern}`);
    async function click(selector) {
      await sees(selector);
      await browser.click(selector);
    }
    async function visit(query) {
      await browser.visit(host.url + query);
      await sees("[data-stage]");
    }
    async function picture(subject) {
      const folder = process.env.SCREENSHOTS;
      if (folder) await writeFile(`${folder}/${name}-${subject}.png`, await browser.screenshot(), "base64");
    }

    before(async () => {
      host = await serveSite();
      browser = await openBrowser(program, port, capabilities);
    });

    after(async () => {
      await browser?.close();
      host.stop();
    });

    it("plays a whole game against the book, keeps it, and reviews it", async () => {
      await visit("?x=perfect&o=human");
      for (let ply = 1; ; ply += 2) {
        await sees(`#moves[data-ply="${ply}"]`);
        await sees("[data-stage=person], [data-stage=over]");
        if ((await text("[data-stage=over]")) !== null) break;
        await click("#board button.open");
      }
      await sees("#status", /wins/);
      await sees("#saved li");
      await visit("");
      await sees("#saved li");
      await visit("?x=human&o=human&pos=4455667");
      await click("#review");
      await sees("body", /Try again from here/);
      await picture("review");
    });

    it("proves every column", async () => {
      await visit("?x=human&o=human&pos=4667213344");
      await click("#analyze");
      await sees("#board button.best");
      await click("#hint");
      await sees("#note", /Proven/);
    });

    for (const game of ["trinity", "renju"]) {
      it(`answers a move of ${game}`, async () => {
        await visit(`?game=${game}&x=human&o=hard`);
        await click("#board button.open");
        await sees('#moves:not([data-ply="0"], [data-ply="1"])');
        await picture(game);
      });
    }

    it("shows a search and a puzzle", async () => {
      await visit("?x=human&o=human&pos=44&search=alphabeta:depth=2");
      await sees(".totals b", /\d/);
      await picture("search");
      await visit("?pos=4455&puzzle");
      await sees("dialog .task", /wins in/);
    });
  });
}
