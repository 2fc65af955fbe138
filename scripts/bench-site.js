// Measures the static site in Chromium. See docs/performance.md.
//
//   node scripts/bench-site.js [load] [speed] [tasks] [saved] [perfect] [analysis] [tree] [puzzles] [records]
//
// It fails if a target is missed. `speed` compares with the program in INAROW_PROGRAMS.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { launch, PROGRAMS, ROOT, serveSite } from "../tests/browser/harness.js";
import { openSections, Player } from "../tests/browser/player.js";
import { copiesOf, SAMPLE, storeGames } from "../tests/browser/saved-games.js";

/** A link of 4 Mbit/s, with a round trip of 40 ms. */
const SLOW_LINK = { offline: false, latency: 40, downloadThroughput: 500_000, uploadThroughput: 125_000 };

const browser = await launch();
const host = await serveSite({ compresses: true });
// The site's bundle exports nothing, so the engine is also served as it was before bundling.
const readSite = host.read;
host.read = (file) =>
  file.startsWith("built/") ? readFileSync(join(ROOT, "target/page", basename(file))) : readSite(file);

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];

async function open(query, options = {}) {
  const page = await (await browser.newContext({ locale: "en", ...options })).newPage();
  await page.addInitScript(openSections);
  await page.goto(host.url + query);
  await page.locator("[data-stage]").waitFor();
  return page;
}

function report(text, met) {
  console.log(`${met ? "ok    " : "MISSED"} ${text}`);
  if (!met) process.exitCode = 1;
}

/** Gives a page the engine itself, as `engine`. */
function loadEngine(page) {
  return page.evaluate(async (folder) => {
    globalThis.engine = await import(`${folder}inarow.js`);
    await engine.default({ module_or_path: await (await fetch(`${folder}inarow_bg.wasm`)).arrayBuffer() });
  }, `${host.url}built/`);
}

/** Notes in `plyTimes` when each ply is drawn. It runs in the page, before the page's own script. */
function timePlies() {
  globalThis.plyTimes = [];
  const note = () => {
    plyTimes[document.getElementById("moves").dataset.ply] ??= performance.now();
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-ply"] });
}

/** Drops a disc the moment that the board offers it. It runs in the page, before the page's own script. */
function moveAtOnce() {
  const observer = new MutationObserver(() => {
    const column = document.querySelector("[data-stage=person] .targets .open");
    if (!column) return;
    observer.disconnect();
    column.click();
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-stage"] });
}

/** A first visit over a slow link, with nothing cached: from asking for the page to its first move being drawn. */
async function load() {
  // The host compresses each file when it is first asked for.
  await (await open("")).context().close();
  const visits = [];
  for (let run = 0; run < 5; run++) {
    const context = await browser.newContext();
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", SLOW_LINK);
    await page.addInitScript(timePlies);
    await page.addInitScript(moveAtOnce);
    await page.goto(host.url);
    await new Player(page).ply(2);
    const visit = await page.evaluate(() => {
      const [, move, reply] = plyTimes;
      const downloads = performance.getEntries().filter(({ responseEnd }) => responseEnd < move);
      return { move, reply, sizes: downloads.map(({ transferSize }) => transferSize) };
    });
    visits.push(visit);
    await context.close();
  }
  const move = median(visits.map((visit) => visit.move));
  const reply = median(visits.map((visit) => visit.reply));
  const { sizes } = visits[0];
  console.log(`       before the first move: ${(sum(sizes) / 1000).toFixed(0)} KB in ${sizes.length} requests`);
  console.log(`       the computer's reply, with its pause: ${reply.toFixed(0)} ms`);
  report(`first move at 4 Mbit/s: ${move.toFixed(0)} ms, the median of ${visits.length} (at most 2000)`, move <= 2000);
}

/** The workload of `inarow bench`, the best of three runs on each side. */
async function speed() {
  const page = await open("");
  await loadEngine(page);
  const inBrowser = async () => {
    const [signature, times] = JSON.parse(await page.evaluate(() => engine.bench()));
    return { signature, parts: times.map((microseconds) => ({ ms: microseconds / 1000 })) };
  };
  const natively = () => JSON.parse(execFileSync(join(PROGRAMS, "inarow"), ["bench", "--json"]));
  const wasm = [await inBrowser(), await inBrowser(), await inBrowser()];
  const native = [natively(), natively(), natively()];
  const best = (runs) => runs[0].parts.map((_, index) => Math.min(...runs.map(({ parts }) => parts[index].ms)));
  const slow = best(wasm);
  const fast = best(native);
  for (const [index, { name }] of native[0].parts.entries()) {
    console.log(`       ${name}: ${slow[index].toFixed(0)} ms, natively ${fast[index].toFixed(0)} ms`);
  }
  const ratio = sum(fast) / sum(slow);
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
  const longestMs = (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  const wall = longestMs("dur");
  const cpu = longestMs("tdur");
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

/** From the opponent's move to that of `perfect`, with the books' download, the worker's start and the pause included. */
async function perfect() {
  const times = [];
  for (const [seed, opponent] of ["easy", "easy", "medium", "medium", "random", "random"].entries()) {
    const page = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
    await page.addInitScript(timePlies);
    await page.goto(`${host.url}?x=perfect&o=${opponent}&seed=${seed}`);
    await page.locator("[data-stage=over]").waitFor({ timeout: 300_000 });
    const drawnAt = await page.evaluate(() => plyTimes);
    for (let ply = 1; ply < drawnAt.length; ply += 2) times.push(drawnAt[ply] - drawnAt[ply - 1]);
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
  await loadEngine(page);
  const timeEach = async ({ records, folder }) => {
    for (const book of ["book.bin", "deep-book.bin"]) {
      engine.loadBook(new Uint8Array(await (await fetch(folder + book)).arrayBuffer()));
    }
    const job = { id: 0, paceMs: 0, wantsBook: true, game: "connect4", kind: "Analyze" };
    return records.map((record) => {
      const runner = new engine.JobRunner();
      const began = performance.now();
      const { output } = JSON.parse(runner.run(JSON.stringify({ ...job, record }), () => {}));
      runner.free();
      if (!output.Search) throw new Error(`${record} was not analysed`);
      return performance.now() - began;
    });
  };
  const records = lines.map((line) => line.split(" ")[0]);
  const times = await page.evaluate(timeEach, { records, folder: `${host.url}built/` });
  const total = sum(times) / 1000;
  const slowest = Math.max(...times);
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
        const dialog = document.querySelector("dialog.practice");
        const began = performance.now();
        dialog.querySelector(".buttons :last-child").click();
        while (dialog.dataset.state !== "solving") await new Promise((resolve) => setTimeout(resolve, 5));
        return performance.now() - began;
      };
      times.push(Math.round(await page.evaluate(timeNext, stored)));
    }
    const slowest = Math.max(...times);
    report(`the next ${game} puzzle: ${median(times)} ms, and at worst ${slowest} ms (at most 500)`, slowest <= 500);
  }
}

/** A tree in which each of so many plies has three moves, and each line four more. `write` gives one move of it. */
function bushyTree(plies, write, ply = 0) {
  const moves = ply < plies ? [0, 1, 2] : ply < plies + 4 ? [0] : [];
  const rest = moves.length > 0 ? bushyTree(plies, write, ply + 1) : "";
  return moves.map((rank) => write({ ply, column: 5 * rank + (ply % 3), rank, moves, rest })).join("");
}

/** Opening a large SGF and a larger RenLib library, and playing a move in each. */
async function records() {
  const letter = (index) => String.fromCharCode(97 + index);
  const sgf = bushyTree(9, ({ ply, column, moves, rest }) => {
    const line = `;${"BW"[ply % 2]}[${letter(column)}${letter(ply)}]${rest}`;
    return moves.length > 1 ? `(${line})` : line;
  });
  const library = bushyTree(11, ({ ply, column, rank, moves, rest }) => {
    const flags = (rank + 1 < moves.length ? 0x80 : 0) | (rest ? 0 : 0x40);
    return String.fromCharCode(16 * ply + column + 1, flags) + rest;
  });
  const folder = mkdtempSync(join(tmpdir(), "inarow-"));
  const files = [
    ["large.sgf", `(;GM[4]SZ[15]${sgf})`],
    ["large.lib", `\xffRenLib\xff\x03\x04${"\xff".repeat(10)}${library}`],
  ];
  for (const [name, text] of files) {
    const page = await open("?x=human&o=human");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    writeFileSync(join(folder, name), text, "latin1");
    const isTrue = async (condition) => {
      while (!(await page.evaluate(condition))) await page.waitForTimeout(50);
      await page.waitForTimeout(1500);
    };
    const picker = await page.$("#open-file");
    await reportLongestTask(page, async () => {
      await picker.setInputFiles(join(folder, name));
      await isTrue(() => document.querySelector("#saved li"));
      return `in opening ${name}, of ${Math.round(text.length / 1000)} KB`;
    });
    await reportLongestTask(page, async () => {
      await page.evaluate(() => document.querySelector(".targets [aria-label=o15]").click());
      await isTrue(() => location.search.endsWith("o15"));
      return "in adding a move to it";
    });
  }
  rmSync(folder, { recursive: true });
}

const measures = { load, speed, tasks, saved, perfect, analysis, tree, puzzles, records };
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
