// What is special to each way of reaching the page.

import assert from "node:assert/strict";
import { it } from "node:test";
import { serveNative, serveSite } from "./harness.js";
import { suite } from "./player.js";

suite("server", ({ open }) => {
  it("says that the server is lost, and carries on when it is back", async (test) => {
    const first = await serveNative();
    test.after(first.stop);
    const player = await open("?pos=44", { url: first.url });
    await first.stop();
    await player.sees("[role=alert]", "lost the inarow server");
    const second = await serveNative("inarow", ["serve", "--no-open", "--port", new URL(first.url).port]);
    test.after(second.stop);
    await player.press("Reconnect");
    await player.press("Column 1");
    await player.ply(4);
  });

  it("opens with the flags of n_en_raya applied", async (test) => {
    const host = await serveNative("n_en_raya", "-p1 inteligente -id1 0 -d 2 -f 4 -c 5 -n 4".split(" "));
    test.after(host.stop);
    const player = await open("", host);
    await player.ply(1);
    assert.match(player.page.url(), /game=free:5x4:4&pos=c3$/);
    assert.match(await player.text("#score"), /inteligente\s+0 – 0\s+You/);
  });
});

suite("site", ({ open }) => {
  it("fetches the opening book only when it is wanted", async (test) => {
    const host = await serveSite();
    test.after(host.stop);
    const player = await open("?pos=44444326", host);
    await player.page.waitForFunction(() => navigator.serviceWorker.controller);
    assert.ok(!host.served.includes("engine/book.bin"));
    await player.press("Hint");
    await player.sees("#note", "Hint: column");
    assert.ok(host.served.includes("engine/book.bin"));
  });

  it("works offline after the first visit", async (test) => {
    const host = await serveSite();
    test.after(host.stop);
    const player = await open("", host);
    await player.page.waitForFunction(() => navigator.serviceWorker.controller);
    host.stop();
    await player.page.goto(`${host.url}?pos=44`);
    await player.press("Column 1");
    await player.ply(4);
    await player.page.getByLabel("Language").selectOption("nb");
    await player.sees("#status", "Din tur");
  });
});
