// What a person does on the page, and a suite that runs on a transport.

import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { launch, serveNative, serveSite } from "./harness.js";

export const TRANSPORTS = { server: serveNative, site: serveSite };

export class Player {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  pick = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  text = (selector) => this.page.locator(selector).innerText();
  sees = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor();
  stage = (...stages) => this.page.locator(stages.map((stage) => `[data-stage=${stage}]`).join()).waitFor();
  ply = (ply) => this.page.locator(`#moves[data-ply="${ply}"]`).waitFor({ state: "attached" });
  discs = () => this.page.locator(".rack .disc").count();
  position = () => this.page.evaluate(() => new URLSearchParams(location.search).get("pos") ?? "");
  isOver = async () => (await this.page.locator("[data-stage=over]").count()) > 0;

  /** Makes a move whenever it is a person's turn, until the game ends. */
  async playOut(move = () => this.page.locator(".targets .open").first().click()) {
    await this.stage("person", "over");
    while (!(await this.isOver())) {
      const before = await this.page.locator("#moves").getAttribute("data-ply");
      await move();
      await this.page.locator(`#moves:not([data-ply="${before}"])`).waitFor();
      await this.stage("person", "over");
    }
  }
}

/** Any script error or request to another origin fails the test that caused it. */
export function suite(transport, define) {
  describe(`on the ${transport}`, () => {
    const world = { transport };
    let problems = [];
    before(async () => {
      world.browser = await launch();
      world.host = await TRANSPORTS[transport]();
    });
    after(async () => {
      await world.browser?.close();
      await world.host?.stop();
    });
    afterEach(async () => {
      for (const context of world.browser.contexts()) await context.close();
      const found = problems;
      problems = [];
      assert.deepEqual(found, []);
    });
    world.open = async (query = "", { url = world.host.url, init, ...options } = {}) => {
      const context = await world.browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
      context.setDefaultTimeout(60_000);
      context.on("request", (request) => {
        if (!request.url().startsWith(new URL(url).origin)) problems.push(`a request to ${request.url()}`);
      });
      const page = await context.newPage();
      page.on("pageerror", (error) => problems.push(error.stack));
      if (init) await page.addInitScript(...init);
      await page.goto(url + query);
      await page.locator("[data-stage]").waitFor();
      return new Player(page);
    };
    define(world);
  });
}
