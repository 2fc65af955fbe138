// What does not depend on the transport.

import assert from "node:assert/strict";
import { it } from "node:test";
import { PEOPLE, style, suite } from "./player.js";

suite("server", ({ open }) => {
  it("fits the board and the status on small screens without scrolling", async () => {
    const player = await open("", { locale: "es" });
    for (const game of ["connect4", "trinity", "drop:4x9:4", "free:20x20:5"]) {
      await player.page.goto(new URL(`?game=${game}`, player.page.url()).href);
      await player.stage("person");
      for (const [width, height] of [
        [320, 568],
        [667, 375],
        [1366, 768],
      ]) {
        await player.page.setViewportSize({ width, height });
        const where = `${game} at ${width}×${height}`;
        for (const part of await player.page.locator("#board, #status, #turn-bar:visible").all()) {
          const box = await part.boundingBox();
          assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, where);
        }
        assert.equal(await player.page.evaluate(() => document.documentElement.scrollWidth), width, where);
      }
    }
  });

  it("tells sides and verdicts apart by more than colour", async () => {
    const player = await open("?game=tictactoe&pos=a1+b1+b2+c3");
    const marks = (selector, part, property) => style(player, selector, property, part);
    assert.equal(await marks(".rack .x", "::after", "rotate"), "-45deg");
    assert.equal(await marks(".rack .o", "::after", "borderTopStyle"), "solid");
    await player.press("Analyse");
    assert.equal(await marks(".value.win", "::before", "content"), '"▲"');
    assert.equal(await marks(".value.draw", "::before", "content"), '"="');
  });

  it("animates a disc and a bomb, unless motion is reduced", async () => {
    const counting = () => {
      const animate = Element.prototype.animate;
      globalThis.animated = [];
      Element.prototype.animate = function (...details) {
        globalThis.animated.push(this.className);
        return animate.apply(this, details);
      };
    };
    const animated = async (query, move, reducedMotion) => {
      const player = await open(PEOPLE + query, { reducedMotion, init: [counting] });
      await player.press(move);
      await player.ply(1);
      return player.page.evaluate(() => globalThis.animated);
    };
    const bomb = "&game=trinity&pos=9/3o5/o8/9/9/9/9/9/9+x+0+2";
    assert.deepEqual(await animated("", "Column 1", "no-preference"), ["disc x"]);
    assert.deepEqual(await animated(bomb, "e3", "no-preference"), ["disc x", "beam", "beam", "disc o"]);
    assert.deepEqual(await animated(bomb, "e3", "reduce"), []);
  });

  it("lets the computer open when the person picks yellow, and lets two levels be watched", async () => {
    const player = await open();
    await player.pick("Easy");
    await player.pick("Yellow");
    await player.ply(1);
    assert.equal(await player.status.innerText(), "Your turn, Yellow");
    await player.pick("Watch");
    await player.press("Pause");
    await player.stage("paused");
    const before = await player.discs();
    await player.press("Step");
    await player.ply(before + 1);
    await player.stage("paused");
  });

  it("steps through the move list", async () => {
    const player = await open(`${PEOPLE}&pos=4453`);
    await player.press("Move 1: Red, 4");
    await player.ply(1);
    await player.press("One move forward");
    await player.ply(2);
    assert.deepEqual([await player.discs(), await player.position()], [2, "44"]);
  });

  it("sets up, pastes and opens positions, and offers custom sizes", async () => {
    const player = await open(PEOPLE);
    await player.press("Set up");
    await player.stage("editing");
    await player.press("Column 2");
    await player.press("Play from here");
    await player.page.waitForURL(/pos=7\/7\/7\/7\/7\/1x5\+o/);

    await player.press("Open…");
    await player.page.getByRole("textbox").fill("4, 4, 5");
    await player.press("Open");
    await player.ply(3);

    await player.press("Open…");
    const buffer = Buffer.from("\ufeff3 3 3\r\n0 2\r\n0 0 0\r\n0 1 0\r\n0 0 0\r\n", "utf16le");
    await player.page
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "board.txt", mimeType: "text/plain", buffer });
    await player.page.waitForURL(/game=tictactoe&pos=3\/1x1\/3\+o/);

    await player.page.getByLabel("Game", { exact: true }).selectOption("custom");
    await player.page.getByLabel("Columns").fill("6");
    await player.press("Play");
    await player.page.waitForURL(/game=free:6x3:3$/);
  });

  it("follows the browser's language, and remembers a switch", async () => {
    const player = await open("", { locale: "nb-NO" });
    assert.equal(await player.status.innerText(), "Din tur, Rød");
    await player.page.getByLabel("Språk").selectOption("es");
    await player.sees("#status", "Te toca, Rojo");
    await player.page.reload();
    await player.button("Columna 1").waitFor();
  });

  it("draws any number of boards, each on its own", async () => {
    const player = await open(`${PEOPLE}&pos=44`);
    const picks = await player.page.evaluate(async () => {
      const { Board } = await import("./js/board.js");
      const picks = [];
      for (const stone of ["x", "o"]) {
        const root = document.body.appendChild(document.createElement("div"));
        const cells = ["a1", "b1", "a2", "b2"].map((name) => ({ name, stone }));
        const shape = { game: "free:2x2:2", columns: 2, rows: 2, cells, stars: [], last: [], winning: [] };
        new Board(root, (cell) => picks.push([stone, cell])).draw(shape);
        root.querySelector("[aria-label=a2]").click();
      }
      return picks;
    });
    assert.deepEqual(picks.flat(), ["x", 2, "o", 2]);
    assert.deepEqual([await player.discs(), await player.position()], [10, "44"]);
  });
});
