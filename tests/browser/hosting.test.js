// What is special to each way of reaching the page.

import assert from "node:assert/strict";
import { it } from "node:test";
import { serveNative, serveSite } from "./harness.js";
import { eventually, PEOPLE, suite, TRANSPORTS } from "./player.js";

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

  it("falls back on English when one language fails", async () => {
    const player = await open("", { locale: "es" });
    await player.page.route("**/locales/es.json", (route) => route.abort());
    await player.page.reload();
    await player.sees("#status", "Your turn");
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
  async function ownSite(test) {
    const host = await serveSite();
    test.after(host.stop);
    return host;
  }

  const keptFiles = ({ page }) =>
    page.evaluate(async () => {
      const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return kept.flat().map(({ url }) => url);
    });
  const keeps = async (player, pattern) => (await keptFiles(player)).some((url) => pattern.test(url));
  const registrations = ({ page }) =>
    page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

  /** A site of the test's own, visited once and kept whole. */
  async function visited(test) {
    const host = await ownSite(test);
    const player = await open("", { url: host.url });
    await eventually(() => keeps(player, /deep-book/), "the books were never kept");
    return { host, player };
  }

  /** Replaces the site by a version with another script and styles, in which one button has another name. */
  function deployNewer(host) {
    const { read } = host;
    host.read = async (file) => {
      const body = file.includes("/index-") ? null : await read(file.replace("/next-", "/index-"));
      const isText = body && /\.(html|js)$/.test(file);
      return isText ? String(body).replaceAll("/index-", "/next-").replace("New game", "Newer game") : body;
    };
  }

  async function useEveryPart(player) {
    await player.paste("1. d1 d2");
    await player.lists("4 4");
    await player.page.getByRole("button", { name: /^Practice/ }).click();
    await player.sees("dialog .task", /wins in/);
    await player.press("Close");
    await player.press("See the search");
    await player.sees(".totals", /\d nodes/);
    await player.press("Close");
    await player.select("Game", "gomoku");
    await player.sees("#status", "Black");
    await player.press("Hint");
    await player.sees("#note", "Hint: ");
    await player.select("Language", "nb");
    await player.sees("#status", "Svart");
  }

  it("works offline, book and all, after a visit without a move", async (test) => {
    const { host, player } = await visited(test);
    const { served } = host;
    const firstBook = served.findIndex((file) => file.endsWith(".bin"));
    assert.doesNotMatch(served.slice(firstBook).join(), /index-|\.wasm/, "what can wait comes last");
    host.stop();
    await player.visit("?x=perfect&o=human");
    await player.ply(1);
    assert.equal(await player.position(), "4");
    await player.press("Hint");
    await player.sees("#note", "Proven: Red wins");
    await player.visit(PEOPLE);
    await useEveryPart(player);
  });

  it("fetches the proof of gomoku only once Perfect needs it", async (test) => {
    const { host, player } = await visited(test);
    const isFetched = () => host.served.some((file) => /gomoku.*\.bin$/.test(file));
    await player.visit("?game=gomoku&pos=h8&x=human&o=medium");
    await player.ply(2);
    assert.ok(!isFetched());
    await player.visit("?game=gomoku&pos=h8+h9&x=perfect&o=human");
    await player.ply(3);
    assert.ok(isFetched());
    await player.visit("?game=gomoku&pos=h8+i9&x=human&o=human");
    await player.press("Hint");
    await player.sees("#note", "Proven: Black wins");
  });

  it("needs no network once the engine has come, even with nothing kept", async (test) => {
    const host = await ownSite(test);
    const player = await open(PEOPLE, { url: host.url, serviceWorkers: "block" });
    await player.press("Hint");
    await player.sees("#note", "Hint: ");
    host.stop();
    await useEveryPart(player);
  });

  it("plays on while the engine has not come, says so plainly, and fetches it when next it is needed", async (test) => {
    const host = await ownSite(test);
    const { read } = host;
    host.read = (file) => (file.includes("/inarow_bg") ? null : read(file));
    const player = await open(PEOPLE, { url: host.url });
    await player.drop("44");
    assert.match((await player.download(player.button("Save")))[1], /pos=44/);
    await player.press("Hint");
    await player.sees("[role=alert]", "The computer player has yet to be downloaded");
    await player.select("Game", "gomoku");
    await player.select("Language", "nb");
    await player.sees("#status", "Svart");
    host.read = read;
    await player.page.click("#hint");
    await player.sees("#reason, #note", "Hint: ");
  });

  it("shows a new version at the next load, while an open tab plays on with the old", async (test) => {
    const { host, player } = await visited(test);
    deployNewer(host);
    const newer = await player.newTab();
    await newer.button("Newer game").waitFor();
    await eventually(async () => !(await keeps(newer, /\/index-/)), "the old version was never let go");
    await player.press("Column 1");
    await player.ply(2);
    host.stop();
    await newer.reload();
    assert.ok(await newer.button("Newer game").isVisible());
  });

  it("stays with the version that it has while only half of a new one comes", async (test) => {
    const { host, player } = await visited(test);
    deployNewer(host);
    const { read } = host;
    host.read = (file) => (/next-.*\.js$/.test(file) ? null : read(file));
    await player.reload();
    await player.press("New game");
    await player.press("Column 1");
    await player.ply(2);
  });

  it("keeps itself through a host's refusals and redirects", async (test) => {
    const { host, player } = await visited(test);
    const kept = await keptFiles(player);
    for (const status of [429, 403, 503]) {
      host.refusal = { status };
      await player.page.goto(host.url);
      assert.notEqual(await player.page.title(), `Status ${status}`);
    }
    for (const refusal of [{ status: 302, headers: { Location: "/login" } }, { status: 404 }]) {
      host.refusal = refusal;
      await player.page.goto(host.url);
      assert.equal(await player.page.title(), "Status 404", "the browser is left to show these");
    }
    assert.equal(await registrations(player), 1);
    assert.deepEqual(await keptFiles(player), kept);
    host.stop();
    await player.visit(host.url);
    await player.press("Column 1");
    await player.ply(2);
  });

  it("steps aside when another site takes its address", async (test) => {
    const { host, player } = await visited(test);
    host.read = () => "<title>Something else</title>";
    await eventually(() => player.page.reload().then(async () => (await player.page.title()) === "Something else"));
    assert.equal(await registrations(player), 0);
    // Workbox may still be trimming a cache, which makes it again with nothing in it.
    assert.deepEqual(await keptFiles(player), []);
  });

  it("says in the reader's language that the engine did not come, and can load it again", async (test) => {
    const host = await ownSite(test);
    const { read } = host;
    host.read = (file) => (file.endsWith(".wasm") ? null : read(file));
    const player = await open("", { url: host.url, locale: "es" });
    await player.sees("[role=alert]", "No se ha podido cargar el motor");
    host.read = read;
    await player.press("Reconectar");
    await player.sees("#status", "Te toca");
  });
});

/** What a phone would find of the icons that the page and its manifest name. It runs in the page. */
async function readIcons() {
  const look = async (url) => {
    const response = await fetch(url);
    const image = await createImageBitmap(await response.blob());
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const [, , , cornerAlpha] = canvas.getImageData(0, 0, 1, 1).data;
    const corner = cornerAlpha === 255 ? "filled" : "clear";
    return `${response.headers.get("Content-Type")} ${image.width}x${image.height} ${corner}`;
  };
  const manifestUrl = document.querySelector("link[rel=manifest]").href;
  const { icons, start_url: start } = await (await fetch(manifestUrl)).json();
  const found = {
    start: new URL(start, manifestUrl).href,
    apple: await look(document.querySelector("link[rel=apple-touch-icon]").href),
  };
  for (const { src, sizes, type, purpose = "any" } of icons) {
    if (type === "image/png") found[`${purpose} ${sizes}`] = await look(new URL(src, manifestUrl));
  }
  return found;
}

for (const transport of Object.keys(TRANSPORTS)) {
  suite(transport, (world) => {
    it("has PNG icons for a phone's home screen, one of them maskable", async () => {
      const { page } = await world.open();
      assert.deepEqual(await page.evaluate(readIcons), {
        start: world.host.url,
        apple: "image/png 180x180 filled",
        "any 192x192": "image/png 192x192 clear",
        "any 512x512": "image/png 512x512 clear",
        "maskable 512x512": "image/png 512x512 filled",
      });
    });
  });
}
