// Plays the static site in Firefox and WebKit, over WebDriver. `scripts/check browsers` runs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { after, before, describe, it } from "node:test";
import { serveSite } from "./harness.js";
import { eventually } from "./player.js";

const BROWSERS = [
  ["Firefox", "geckodriver", 4471, { "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr" } }],
  ["WebKit", "WebKitWebDriver", 4472, {}],
];

for (const [name, program, port, capabilities] of BROWSERS) {
  describe(name, () => {
    let driver, host, session;

    async function send(path, body, method = body ? "POST" : "GET") {
      const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
      const { value } = await response.json();
      assert.ok(response.ok, `${path}: ${value?.message}`);
      return value;
    }
    const evaluate = (script, ...args) => send(`${session}/execute/sync`, { script, args });
    const text = (selector) => evaluate("return document.querySelector(arguments[0])?.textContent ?? null", selector);
    const sees = (selector, pattern = /^/) =>
      eventually(async () => (await text(selector))?.match(pattern), `${selector} never had ${pattern}`);
    async function act(selector, action, body = {}) {
      await sees(selector);
      const element = await send(`${session}/element`, { using: "css selector", value: selector });
      await send(`${session}/element/${Object.values(element)[0]}/${action}`, body);
    }
    async function visit(query) {
      await send(`${session}/url`, { url: host.url + query });
      await sees("[data-stage]");
    }
    async function picture(subject) {
      const folder = process.env.SCREENSHOTS;
      if (folder) await writeFile(`${folder}/${name}-${subject}.png`, await send(`${session}/screenshot`), "base64");
    }

    before(async () => {
      host = await serveSite();
      driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
      await eventually(() => send("/status").catch(() => false), `${program} did not start`);
      session = `/session/${(await send("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
      await send(`${session}/window/rect`, { width: 1200, height: 860 });
    });

    after(async () => {
      if (session) await send(session, undefined, "DELETE");
      driver.kill();
      host.stop();
    });

    it("plays a whole game against the book, keeps it, and reviews it", async () => {
      await visit("?x=perfect&o=human");
      for (let ply = 1; ; ply += 2) {
        await sees(`#moves[data-ply="${ply}"]`);
        await sees("[data-stage=person], [data-stage=over]");
        if ((await text("[data-stage=over]")) !== null) break;
        await act("#board button.open", "click");
      }
      await sees("#status", /wins/);
      await sees("#saved li");
      await visit("");
      await sees("#saved li");
      await visit("?x=human&o=human&pos=4455667");
      await act("#review", "click");
      await sees("body", /Try again from here/);
      await picture("review");
    });

    it("proves every column", async () => {
      await visit("?x=human&o=human&pos=4667213344");
      await act("#analyze", "click");
      await sees("#board button.best");
      await act("#hint", "click");
      await sees("#note", /Proven/);
    });

    for (const game of ["trinity", "renju"]) {
      it(`answers a move of ${game}`, async () => {
        await visit(`?game=${game}&x=human&o=hard`);
        await act("#board button.open", "click");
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
