// What a person does on the page, and a suite that runs on a transport.

import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { launch, serveNative, serveSite } from "./harness.js";

export const TRANSPORTS = { server: serveNative, site: serveSite };

/** For tests that the transport should not affect: the usual check uses the one that is named, and a slow check both. */
export const oneOrBoth = (usual) => (process.env.BOTH_TRANSPORTS ? Object.keys(TRANSPORTS) : [usual]);

export const PEOPLE = "?x=human&o=human";
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export async function eventually(condition, what) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    const found = await condition();
    if (found) return found;
  }
  assert.fail(what);
}

/** The page may redraw at any time, and a replaced element has no style. So it is found and read in one step. */
export async function style({ page }, selector, property, part) {
  const read = ([selector, property, part]) => {
    const element = document.querySelector(selector);
    return element && getComputedStyle(element, part)[property];
  };
  return (await page.waitForFunction(read, [selector, property, part])).jsonValue();
}

export async function assertAccessible({ page }) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    [],
  );
}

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

  picked = (name) => this.page.getByRole("radio", { name, exact: true, checked: true }).waitFor();
  select = (label, value) => this.page.getByLabel(label, { exact: true }).selectOption(value);
  score = (text) => this.sees("#wins", new RegExp(`^${text}$`));
  focused = () =>
    this.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.slice(0, 60));
  savedGames = (count) => this.page.waitForFunction((n) => document.querySelectorAll("#saved li").length === n, count);

  /** Waits for the move list to read like this, with a `>` before each variation and a `|` between rows. */
  async lists(expected) {
    const read = () =>
      this.page.locator("#moves li").evaluateAll((rows) => {
        const names = (row) => [...row.querySelectorAll("button")].map((button) => button.textContent).join(" ");
        return rows.map((row) => (row.className ? ">" : "") + names(row)).join(" | ");
      });
    const matches = (text) => (expected instanceof RegExp ? expected.test(text) : text === expected);
    await eventually(async () => matches(await read())).catch(async () => assert.equal(await read(), expected));
  }

  /** Drops discs by the keyboard's digits, each once the last has landed. */
  async drop(columns) {
    for (const column of columns) {
      const before = await this.page.locator("#moves").getAttribute("data-node");
      await this.page.keyboard.press(column);
      await this.page.locator(`#moves:not([data-node="${before}"])`).waitFor();
    }
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("[data-stage]").waitFor();
  }

  async visit(query) {
    await this.page.goto(new URL(query || ".", this.page.url()).href);
    await this.page.locator("[data-stage]").waitFor();
  }

  async newTab(query = "") {
    const page = await this.page.context().newPage();
    await page.goto(new URL(query || ".", this.page.url()).href);
    await page.locator("[data-stage]").waitFor();
    return new Player(page);
  }

  async paste(text) {
    await this.press("Open…");
    await this.page.getByRole("textbox").fill(text);
    await this.press("Open");
  }

  /** The name and the text of the file that a button downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return [download.suggestedFilename(), (await (await download.createReadStream()).toArray()).join("")];
  }

  /** Waits until IndexedDB has taken every write that was begun. */
  stored = () =>
    this.page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open("inarow").onsuccess = ({ target: { result: database } }) => {
            database.transaction("games").objectStore("games").getAll().onsuccess = ({ target }) => {
              database.close();
              resolve(target.result.filter((row) => !row.isDeleted));
            };
          };
        }),
    );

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

/** Runs in the page, for somebody who uses all of it. */
export function openSections() {
  addEventListener("DOMContentLoaded", () => {
    for (const section of document.querySelectorAll("details.section")) section.open = true;
  });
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
    world.open = async (query = "", { url = world.host.url, init, isFirstVisit, ...options } = {}) => {
      const context = await world.browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
      context.setDefaultTimeout(60_000);
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(url).origin) problems.push(`a request to ${request.url()}`);
      });
      context.on("weberror", (failure) => problems.push(failure.error().stack));
      if (!isFirstVisit) await context.addInitScript(openSections);
      const page = await context.newPage();
      if (init) await page.addInitScript(...init);
      await page.goto(url + query);
      await page.locator("[data-stage]").waitFor();
      return new Player(page);
    };
    define(world);
  });
}
