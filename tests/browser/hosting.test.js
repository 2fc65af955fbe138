// What is special to each way of reaching the page.

import assert from "node:assert/strict";
import { it } from "node:test";
import { serveNative, serveSite } from "./harness.js";
import { eventually, PEOPLE, suite } from "./player.js";

suite("server", ({ open }) => {
  it("says in any language that the server is lost, and carries on by itself when it is back", async (test) => {
    const first = await serveNative();
    test.after(first.stop);
    const player = await open(`${PEOPLE}&pos=44`, { url: first.url });
    await player.press("Undo");
    await player.ply(1);
    await first.stop();
    await player.sees("[role=alert]", "lost the inarow server");
    await player.select("Language", "es");
    await player.sees("[role=alert]", "ha perdido el servidor");
    assert.equal(await player.status.innerText(), "Sin conexión");
    assert.ok(await player.button("Reconectar").isVisible());
    const second = await serveNative("inarow", ["serve", "--no-open", "--port", new URL(first.url).port]);
    test.after(second.stop);
    await player.sees("#status", "Turno de Amarillo");
    await player.press("Columna 1");
    await player.lists("4 4 | >1");
  });

  it("says when the server does not answer, and loses no move by it", async (test) => {
    const host = await serveNative();
    test.after(host.stop);
    const player = await open(PEOPLE, host);
    await player.page.clock.install();
    process.kill(host.pid, "SIGSTOP");
    await player.press("Column 4");
    await player.page.clock.fastForward(5000);
    await player.sees("[role=alert]", "does not answer");
    process.kill(host.pid, "SIGCONT");
    await player.ply(1);
    assert.ok(await player.page.locator("#fault").isHidden());
  });

  it("opens with the flags of n_en_raya applied", async (test) => {
    const host = await serveNative("n_en_raya", "-p1 inteligente -id1 0 -d 2 -f 4 -c 5 -n 4".split(" "));
    test.after(host.stop);
    const player = await open("", host);
    await player.ply(1);
    assert.match(player.page.url(), /game=free:5x4:4&pos=c3$/);
    assert.match(await player.text("#score"), /inteligente\s+0 – 0\s+You/);
  });

  it("says when no language loads, and offers to try again", async () => {
    const player = await open();
    await player.page.route("**/locales/*", (route) => route.abort());
    await player.page.reload();
    await player.sees("[role=alert]:visible", "could not be loaded");
    await player.page.unroute("**/locales/*");
    await player.press("Try again");
    await player.sees("#status", "Your turn");
  });
});

suite("site", ({ open }) => {
  /** A site of the test's own, visited once and kept whole. */
  async function visited(test) {
    const host = await serveSite();
    test.after(host.stop);
    const player = await open("", host);
    const hasAll = async () => {
      const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return kept.flat().filter(({ url }) => /book\.bin|extras|practice|nb\.json/.test(url)).length === 9;
    };
    await eventually(() => player.page.evaluate(hasAll), "the book and the formats were never kept");
    return { host, player };
  }

  it("works offline, book and all, after a visit without a move", async (test) => {
    const { host, player } = await visited(test);
    const first = host.served.findIndex((file) => /\.bin$|extras|search|practice/.test(file));
    assert.doesNotMatch(host.served.slice(first).join(), /main\.js|inarow_bg/, "what can wait comes last");
    host.stop();
    await player.visit("?x=perfect&o=human");
    await player.ply(1);
    assert.equal(await player.position(), "4");
    await player.press("Hint");
    await player.sees("#note", "Proven: Red wins");
    await player.paste("1. d1 d2");
    await player.lists("4 4");
    await player.page.getByRole("button", { name: /^Practice/ }).click();
    await player.sees("dialog .task", /wins in/);
    await player.press("Close");
    await player.select("Language", "nb");
    await player.sees("#status", "Rød");
  });

  it("shows a new version at the next load, while an open tab plays on with the old", async (test) => {
    const { host, player } = await visited(test);
    const [version] = host.served.find((file) => file.endsWith("main.js")).split("/");
    const { read } = host.files;
    host.files.read = async (file) => {
      const body = file.startsWith(version) ? null : await read(file.replace(/^next/, version));
      const isText = body && /\.(html|js|json)$/.test(file);
      return isText ? String(body).replaceAll(version, "next").replace('"New game"', '"Newer game"') : body;
    };
    const newer = await player.newTab();
    await newer.button("Newer game").waitFor();
    await newer.page.waitForFunction(async () => (await caches.keys()).length === 2);
    await player.press("Column 1");
    await player.ply(2);
  });

  it("steps aside when another site takes its address", async (test) => {
    const { host, player } = await visited(test);
    host.files.read = () => "<title>Something else</title>";
    await eventually(() => player.page.reload().then(async () => (await player.page.title()) === "Something else"));
    const left = async () => [...(await navigator.serviceWorker.getRegistrations()), ...(await caches.keys())].length;
    assert.equal(await player.page.evaluate(left), 0);
  });

  it("falls back on English when one language fails, and can load the engine again", async (test) => {
    const host = await serveSite();
    test.after(host.stop);
    const { read } = host.files;
    host.files.read = (file) => (/es\.json|\.wasm/.test(file) ? null : read(file));
    const player = await open("", { ...host, locale: "es" });
    await player.sees("[role=alert]", "The engine could not be loaded");
    host.files.read = read;
    await player.press("Reconnect");
    await player.sees("#status", "Te toca");
  });
});
