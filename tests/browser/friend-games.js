// Whole games on a host, between two profiles and before a spectator. Chromium, Firefox and WebKit all play these.
//
// A browser is `{ visit, reload, click, evaluate }`. Each reaches the host through a wire of its own, which can be cut.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { serveNative } from "./harness.js";
import { eventually } from "./player.js";

/** `inarow host`, with a database that outlasts it. */
export async function startHost(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "inarow-host-"));
  const start = (address) =>
    serveNative("inarow", ["host", "--listen", address, "--data", join(folder, "games.db"), ...flags]);
  let running = await start("127.0.0.1:0");
  const { url } = running;
  return {
    url,
    async restart() {
      await running.stop();
      running = await start(new URL(url).host);
    },
    async stop() {
      await running.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

async function wireTo(url) {
  const sockets = new Set();
  const wire = {
    isCut: false,
    cut() {
      wire.isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      wire.cut();
      server.close();
    },
  };
  const server = createServer((near) => {
    if (wire.isCut) return near.destroy();
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket);
      socket.setNoDelay().pipe(other);
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  wire.url = `http://127.0.0.1:${server.address().port}/`;
  return wire;
}

export class Person {
  constructor(browser, wire) {
    Object.assign(this, { browser, wire });
  }

  text = (selector) =>
    this.browser.evaluate((wanted) => {
      const element = document.querySelector(wanted);
      return element?.checkVisibility() ? element.textContent : null;
    }, selector);

  async sees(selector, pattern = /^/) {
    let text;
    const matches = async () => {
      text = await this.text(selector);
      return text !== null && pattern.test(text);
    };
    await eventually(matches).catch(() => assert.fail(`${selector} has ${JSON.stringify(text)}, not ${pattern}`));
  }

  async visit(query = "") {
    await this.browser.visit(this.wire.url + query);
    await this.sees("[data-stage]");
  }

  async click(selector) {
    await this.sees(`${selector}:not([aria-disabled=true])`);
    await this.browser.click(selector);
  }

  async answer(text) {
    await this.sees("#table-buttons", new RegExp(text));
    const find = (wanted) =>
      [...document.querySelectorAll("#table-buttons button")].findIndex((button) => button.textContent === wanted);
    await this.click(`#table-buttons button:nth-child(${(await this.browser.evaluate(find, text)) + 1})`);
  }

  /** Sets a field. A menu gains the value if it lacks it, as a very short clock. */
  set = (selector, value) =>
    this.browser.evaluate(
      ([wanted, value]) => {
        const field = document.querySelector(wanted);
        if (field.options && ![...field.options].some((option) => option.value === value))
          field.add(new Option(value, value));
        field.value = value;
        field.dispatchEvent(new Event("change", { bubbles: true }));
      },
      [selector, value],
    );

  link = () => this.browser.evaluate(() => document.querySelector("#link-text").value.replace(/^[^?]*/, ""));
  ply = (ply) => this.sees(ply === 0 ? "body:has(#moves[data-ply='0'])" : `#moves[data-ply="${ply}"]`);

  /** A column or a point, by its name. */
  play = (name) => this.click(`#board button.open[aria-label="${/^\d/.test(name) ? `Column ${name}` : name}"]`);

  /** Invites as the first player, and returns the link's query. */
  async invite({ game = "connect4", clock = "", rule }) {
    await this.click("#invite");
    await this.sees("#invite-dialog[open]");
    await this.set("#invite-game", game);
    await this.set("#invite-clock", clock);
    if (rule) await this.set("#invite-rule", rule);
    await this.set("#invite-name", "Ann <b>");
    await this.click("#invite-seat input[value='0']");
    await this.click("#invite-dialog [type=submit]");
    await this.sees("#link-code path");
    return this.link();
  }

  async accept(query) {
    await this.visit(query);
    await this.sees("#table-text", /^Ann <b> invites you/);
    await this.set("#table-name", "Bob");
    await this.answer("Accept");
    await this.sees("#table-text", /Ann <b> is here/);
  }
}

/** @param {() => Promise<object>} openBrowser gives one with a profile of its own */
export function playFriendGames(openBrowser) {
  let host, ann, bob, fan;
  const everybody = (action) => Promise.all([ann, bob, fan].map(action));

  async function sitDown(terms) {
    await ann.visit();
    const query = await ann.invite(terms);
    await bob.accept(query);
    await ann.sees("body:not(:has(dialog[open]))");
    await fan.visit(query);
    await fan.sees("#table-text", /You are watching/);
  }

  /** Each is a person and a move, which everybody sees before the next. */
  async function play(from, ...turns) {
    for (const [index, [person, name]] of turns.entries()) {
      await person.play(name);
      await everybody((each) => each.ply(from + index + 1));
    }
  }

  before(async () => {
    host = await startHost();
    const person = async () => new Person(await openBrowser(), await wireTo(host.url));
    ann = await person();
    bob = await person();
    fan = await person();
  });

  after(async () => {
    await everybody((person) => person?.wire.stop());
    await host.stop();
  });

  it("plays Connect Four on a clock through a reload, a lost network, a repeat, a takeback and a restart", async () => {
    await sitDown({ clock: "1800+20" });
    await ann.sees("#clock-x", /^30:00$/);
    assert.match(await ann.browser.evaluate(() => document.title), /^● Your turn/);
    assert.doesNotMatch(await bob.browser.evaluate(() => document.title), /Your turn/);
    assert.equal(await ann.text("#hint"), null);
    assert.equal(await ann.text("#leave"), null);
    await ann.browser.evaluate(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (text.includes('"type":"act"')) send.call(this, text);
      };
    });
    await play(0, [ann, "1"], [bob, "2"]);
    await fan.sees("#clock-x.ticking");

    await bob.browser.reload();
    await bob.sees("#table-text", /Ann <b> is here\. 1 watching/);
    bob.wire.cut();
    await ann.sees("#table-text", /Bob is not connected/);
    await ann.play("1");
    await fan.ply(3);
    bob.wire.isCut = false;
    await bob.ply(3);

    await play(3, [bob, "7"]);
    await bob.click("#take-back");
    await ann.sees("#table-text", /Bob asks to take a move back/);
    await ann.answer("Accept");
    await everybody((person) => person.ply(3));

    await host.restart();
    await ann.sees("#table-text", /Bob is here/);
    await everybody((person) => person.sees("body:has(#fault[hidden])"));
    await play(3, [bob, "2"], [ann, "1"], [bob, "2"], [ann, "1"]);
    await everybody((person) => person.sees("#status", /^Red wins/));
    assert.equal(await fan.text("#moves"), "1212121");

    await bob.click("#review");
    await bob.sees("#leading", /Yellow/);
    await bob.click("#section-study > summary");
    await bob.sees("#saved", /^Connect Four · Ann <b> – Bob Red won · 7 moves[^·]*$/);
    assert.equal(await fan.browser.evaluate(() => document.querySelectorAll("#saved li").length), 0);

    await bob.answer("Rematch");
    await ann.answer("Accept");
    await bob.sees("#status", /^Your turn, Red/);
    await fan.sees("#status", /^Bob’s turn/);
    await ann.click("#resign");
    await ann.answer("Yes, resign");
    await everybody((person) => person.sees("#status", /^Yellow resigned/));
  });

  it("plays Trinity to its end, after a draw is declined", async () => {
    await sitDown({ game: "trinity" });
    await ann.click("#offer-draw");
    await bob.answer("Decline");
    await ann.sees("#table-text", /^Bob declined\. Bob is here/);
    const moves = "h5 b6 c5 d5 e4 c7 c4 e3 e6 c3 c6".split(" ");
    for (const [ply, name] of moves.entries()) {
      const isAnns = /^Your turn/.test(await ann.text("#status"));
      await play(ply, [isAnns ? ann : bob, name]);
    }
    await everybody((person) => person.sees("#status", /wins/));
  });

  it("plays gomoku under Swap2, from a second device too", async () => {
    await sitDown({ game: "gomoku-exact", rule: "swap2" });
    await play(0, [ann, "h8"], [ann, "a1"], [ann, "i8"]);
    await ann.sees("#note", /^Bob must choose a colour/);
    await bob.answer("Add two stones");
    await play(3, [bob, "a3"], [bob, "j8"]);
    await ann.answer("Take White");
    await fan.sees("#name-x", /^Bob$/);
    await play(5, [ann, "a5"], [bob, "k8"], [ann, "g8"]);

    await bob.click("#seat-link");
    await bob.sees("#link-code path");
    await fan.visit("?game=tictactoe");
    await fan.visit(await bob.link());
    await bob.click("#link-close");
    await play(8, [fan, "l8"]);
    await everybody((person) => person.sees("#status", /^Black wins/));
    assert.equal(await fan.browser.evaluate(() => location.hash), "");
  });

  it("loses on time, by the host's clock", async () => {
    await sitDown({ clock: "2+0" });
    await play(0, [ann, "4"], [bob, "4"]);
    await everybody((person) => person.sees("#status", /^Yellow wins on time/));
    await bob.sees("#clock-x", /^0:00\.0$/);
  });
}
