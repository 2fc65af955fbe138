// Measures the static site in Chromium. See docs/performance.md.
//
//   node scripts/bench-site.js [size] [speed] [tasks] [saved] [perfect] [analysis] [tree] [puzzles]
//
// It fails if a target is missed. `speed` compares with the program in INAROW_PROGRAMS.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, PROGRAMS, ROOT, serveSite } from "../tests/browser/harness.js";
import { Player } from "../tests/browser/player.js";
import { copiesOf, SAMPLE, storeGames } from "../tests/browser/saved-games.js";

const browser = await launch();
const host = await serveSite();

async function open(query, options = {}) {
  const page = await (await browser.newContext({ locale: "en", ...options })).newPage();
  await page.goto(host.url + query);
  await page.locator("[data-stage]").waitFor();
  return page;
}

function report(text, met) {
  console.log(`${met ? "ok    " : "MISSED"} ${text}`);
  if (!met) process.exitCode = 1;
}

/** Everything that a first visit fetches, the files kept for offline use included, but for those that it keeps later. */
async function size() {
  host.served.length = 0;
  const page = await open("");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const files = [...new Set(host.served)].filter(
    (file) => !/\.bin$|\/(extras|search|practice|es\.json|nb\.json)/.test(file),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(ROOT, "site", file))).length, 0);
  report(
    `first load: ${(bytes / 1000).toFixed(0)} KB gzipped in ${files.length} files (at most 450)`,
    bytes <= 450_000,
  );
}

/** The workload of `inarow bench`, the best of three runs on each side. */
async function speed() {
  const page = await open("");
  const inBrowser = async () => {
    const [signature, times] = JSON.parse(
      await page.evaluate(async () => {
        const main = document.querySelector("script[type=module]").src;
        const extras = await import(new URL("../engine/extras.js", main));
        const bytes = await (await fetch(new URL("../engine/extras_bg.wasm", main))).arrayBuffer();
        await extras.default({ module_or_path: bytes });
        return extras.bench();
      }),
    );
    return { signature, parts: times.map((microseconds) => ({ ms: microseconds / 1000 })) };
  };
  const natively = () => JSON.parse(execFileSync(join(PROGRAMS, "inarow"), ["bench", "--json"]));
  const wasm = [await inBrowser(), await inBrowser(), await inBrowser()];
  const native = [natively(), natively(), natively()];
  const best = (runs) => runs[0].parts.map((_, index) => Math.min(...runs.map(({ parts }) => parts[index].ms)));
  const [slow, fast] = [best(wasm), best(native)];
  for (const [index, { name }] of native[0].parts.entries()) {
    console.log(`       ${name}: ${slow[index].toFixed(0)} ms, natively ${fast[index].toFixed(0)} ms`);
  }
  const total = (times) => times.reduce((sum, time) => sum + time);
  const ratio = total(fast) / total(slow);
  report(`speed: ${(ratio * 100).toFixed(0)}% of native (at least 50%)`, ratio >= 0.5);
  report(`signature: ${wasm[0].signature}, natively ${native[0].signature}`, wasm[0].signature === native[0].signature);
}

/** Traces what is done, and reports the longest main-thread task. Its CPU time is less disturbed by other work. */
async function reportLongestTask(page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  const what = await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ name, tid, dur }) => name === "RunTask" && dur && mains.includes(tid));
  const [wall, cpu] = ["dur", "tdur"].map(
    (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000,
  );
  const text = `longest of ${tasks.length} main-thread tasks ${what}`;
  report(`${text}: ${wall.toFixed(1)} ms (at most 50), and ${cpu.toFixed(1)} ms of CPU time`, wall > 0 && wall <= 50);
}

/** An animated game against Hard. */
async function tasks() {
  const page = await open("?x=human&o=hard");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const player = new Player(page);
  await player.press("Analyse");
  await reportLongestTask(page, async () => {
    await player.playOut(async () => {
      await page.waitForTimeout(400);
      await page.locator(".targets .best").first().click();
    });
    return `in ${await player.discs()} plies`;
  });
}

/** Starting with a thousand saved games, and then listing them all. */
async function saved() {
  const page = await open("?o=hard");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const played = "4 4 4 4 4 4 3 3 3 3 3 3 5 5 5 5 5 5 1 1 1 1 1 1 2";
  const lines = [
    { ...SAMPLE.lines[0], moves: played },
    { ...SAMPLE.lines[1], after: 9, moves: "7 7 6 6" },
  ];
  await storeGames(page, copiesOf({ ...SAMPLE, lines, played }, 1000));
  // Playwright's locators would add tasks of their own.
  const listed = () => page.evaluate(() => [...document.getElementById("saved").children].map((row) => row.dataset.id));
  await reportLongestTask(page, async () => {
    await page.reload();
    while ((await listed()).length === 0) await page.waitForTimeout(50);
    return "in starting with 1,000 saved games";
  });
  await reportLongestTask(page, async () => {
    const seen = new Set();
    while (await page.evaluate(() => !document.getElementById("older").hidden)) {
      await page.evaluate(() => document.getElementById("older").click());
      await page.waitForTimeout(50);
      for (const id of await listed()) seen.add(id);
    }
    return `in listing all ${seen.size}`;
  });
}

/** From asking the worker to its answer, with the book's download and the worker's start included. */
async function perfect() {
  const times = [];
  for (const [seed, opponent] of ["easy", "medium", "random"].flatMap((name) => [name, name]).entries()) {
    const page = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
    await page.addInitScript(() => {
      globalThis.times = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        const began = performance.now();
        const listener = ({ data }) => {
          if (!data.done) return;
          this.removeEventListener("message", listener);
          if (message.job.kind.Move.player === "perfect") globalThis.times.push(performance.now() - began);
        };
        this.addEventListener("message", listener);
        post.call(this, message);
      };
    });
    await page.goto(`${host.url}?x=perfect&o=${opponent}&seed=${seed}`);
    await page.locator("[data-stage=over]").waitFor({ timeout: 300_000 });
    times.push(...(await page.evaluate(() => globalThis.times)));
    await page.context().close();
  }
  const share = times.filter((time) => time < 1000).length / times.length;
  const text = `${(share * 100).toFixed(1)}% of ${times.length} moves under 1 s (at least 95%)`;
  report(`perfect: ${text}; the slowest took ${Math.max(...times).toFixed(0)} ms`, share >= 0.95);
}

/** Every column's score in played games. Each position gets an empty table. */
async function analysis() {
  const page = await open("");
  const lines = readFileSync(join(ROOT, "tests/data/connect4-played.txt"), "utf8").trim().split("\n");
  const times = await page.evaluate(
    async (records) => {
      const engine = new URL("../engine/", document.querySelector("script[type=module]").src);
      const extras = await import(`${engine}extras.js`);
      await extras.default({ module_or_path: await (await fetch(`${engine}extras_bg.wasm`)).arrayBuffer() });
      for (const book of ["book.bin", "deep-book.bin"]) {
        extras.loadBook(new Uint8Array(await (await fetch(engine + book)).arrayBuffer()));
      }
      const job = { id: 0, paceMs: 0, wantsBook: true, wantsExtras: true, game: "connect4", kind: "Analyze" };
      return records.map((record) => {
        const [searcher, began] = [new extras.Searcher(), performance.now()];
        const { Search } = JSON.parse(searcher.run(JSON.stringify({ ...job, record }), () => {})).output;
        searcher.free();
        if (!Search) throw new Error(`${record} was not analysed`);
        return performance.now() - began;
      });
    },
    lines.map((line) => line.split(" ")[0]),
  );
  const [total, slowest] = [times.reduce((sum, time) => sum + time) / 1000, Math.max(...times)];
  const text = `${times.length} positions in ${total.toFixed(1)} s; the slowest took ${slowest.toFixed(0)} ms`;
  report(`analysis: ${text} (at most 400)`, slowest <= 400);
}

/** Stepping and jumping through a large tree in the Search view. */
async function tree() {
  const page = await open("?x=human&o=human&game=trinity&search=minimax:depth=5");
  const nodes = await page.locator(".totals b").innerText();
  await reportLongestTask(page, async () => {
    for (let step = 0; step < 40; step++) {
      await page.evaluate((share) => {
        const slider = document.querySelector("dialog input");
        slider.value = slider.max * share;
        slider.dispatchEvent(new Event("input"));
      }, step / 40);
      await page.keyboard.press("ArrowRight");
    }
    return `in stepping through ${nodes.replace(/\.$/, "")}`;
  });
}

/** From pressing Next puzzle to seeing it, at every level. */
async function puzzles() {
  for (const game of ["connect4", "trinity", "gomoku"]) {
    const page = await open(`?game=${game}`);
    await page.locator("#practice").click();
    await page.locator("dialog[data-state=solving]").waitFor();
    const times = [];
    for (let level = 1; level <= 20; level++) {
      const stored = JSON.stringify({ version: 1, games: { [game]: { level, solved: 0, searched: [] } } });
      const timeNext = async (progress) => {
        localStorage.setItem("inarow-practice", progress);
        const [dialog, began] = [document.querySelector("dialog.practice"), performance.now()];
        dialog.querySelector(".buttons :last-child").click();
        while (dialog.dataset.state !== "solving") await new Promise((resolve) => setTimeout(resolve, 5));
        return performance.now() - began;
      };
      times.push(Math.round(await page.evaluate(timeNext, stored)));
    }
    times.sort((one, other) => one - other);
    report(`the next ${game} puzzle: ${times[10]} ms, and at worst ${times[19]} ms (at most 500)`, times[19] <= 500);
  }
}

const measures = { size, speed, tasks, saved, perfect, analysis, tree, puzzles };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) {
    if (!Object.hasOwn(measures, name)) throw new Error(`${name} is not one of ${Object.keys(measures).join(", ")}`);
    await measures[name]();
    for (const context of browser.contexts()) await context.close();
  }
} finally {
  await browser.close();
  host.stop();
}
