// The lessons and the drill, as somebody on a phone meets them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { nextLine, rescheduled } from "../../web/js/lessons/schedule.js";
import { assertAccessible, PEOPLE, PHONE, suite } from "./player.js";

const VERSION_1 = JSON.parse(readFileSync(new URL("lessons-v1.json", import.meta.url), "utf8"));

const view = ({ page }) => page.locator("dialog.study");
const press = (player, name) => view(player).getByRole("button", { name, exact: true }).click();
const says = (player, text) => player.sees("dialog.study:not([data-state=waiting]) .say", text);
const enter = ({ page }, name) => page.getByRole("button", { name }).click();
const storeAll = ({ page }, items) =>
  page.evaluate((items) => {
    for (const [key, value] of Object.entries(items)) localStorage.setItem(key, JSON.stringify(value));
  }, items);

/** Runs in the page: the column of the lowest number that is lit. */
function lowestInReach(dialog) {
  const cells = [...dialog.querySelectorAll(".cell-marks > div")];
  const lit = cells.flatMap((cell, index) =>
    cell.querySelector(".number.in-reach") ? [[cell.textContent, index]] : [],
  );
  return lit.length > 0 ? (lit.sort(([one], [other]) => one - other)[0][1] % 7) + 1 : undefined;
}

/** Plays by what the screen tells a newcomer, and asks for the move only where it leaves that to them. */
async function finishLine(player) {
  for (;;) {
    await player.page.locator("dialog.study:not([data-state=waiting])").waitFor();
    const state = await view(player).getAttribute("data-state");
    if (state !== "solving") return assert.equal(state, "solved");
    const text = await player.text("dialog.study .say");
    const column = text.includes("lowest")
      ? await view(player).evaluate(lowestInReach)
      : text.match(/column (\d)/)?.[1];
    await press(player, column ? `Column ${column}` : "Show the move");
  }
}

it("brings a missed line back after one other, a shown one after three, and a learned one last", () => {
  const order = (outcomes, lines) => {
    const results = {};
    const play = (outcome, played) => {
      const line = nextLine([...lines], results, played);
      results[line] = rescheduled(outcome, played + 1);
      return line;
    };
    return outcomes.map(play).join("");
  };
  const learned = (count) => Array(count).fill("learned");
  assert.equal(order(["missed", ...learned(3)], "abcde"), "abac");
  assert.equal(order(["shown", ...learned(5)], "abcde"), "abcdae");
  assert.equal(order(learned(5), "abc"), "abcab");
});

suite("server", ({ open }) => {
  it("teaches the odd threat, says why a move fails, and keeps its place through a reload", async () => {
    const player = await open(PEOPLE, PHONE);
    await storeAll(player, VERSION_1);
    await enter(player, /^Lessons/);
    await says(player, "two threats in the air");
    await view(player).getByRole("combobox").selectOption("4. Odd and even rows");
    await says(player, "One column is left");
    await press(player, "Exercise 2");
    await says(player, "Make the odd one");
    await press(player, "Column 3");
    await says(player, "That threat is on row 4, the wrong kind for you.");
    await assertAccessible(player);
    await press(player, "Try again");
    await press(player, "Column 4");
    await says(player, "That is an odd threat");
    assert.equal(await view(player).evaluate((dialog) => dialog.scrollHeight - dialog.clientHeight), 0);
    await player.reload();
    await says(player, "Make an even threat");
    await player.sees("dialog.study .record", "3 of 13 solved");

    await view(player).getByRole("combobox").selectOption("5. The follow-up");
    await press(player, "Exercise 2");
    await press(player, "Go on to Win as Red");
    await player.sees("dialog.study .kind", "A line that you missed");
    await player.sees("dialog.study .record", /^1 of \d+ lines learned/);
    await says(player, "Which move was it?");
  });

  it("starts afresh from damaged progress, and leaves a later version's alone", async () => {
    const player = await open(PEOPLE, PHONE);
    const later = { version: 2, solved: ["finish"] };
    const attempt = { line: "415657", moves: "99", result: "shown" };
    await storeAll(player, {
      "inarow-lessons": later,
      "inarow-drill": { played: "x", results: [null], seen: 3, attempt },
    });
    await enter(player, /^Lessons/);
    await says(player, "Drop a disc on it.");
    await press(player, "Column 6");
    await player.sees("dialog.study .record", "1 of 13 solved");
    assert.deepEqual(await player.page.evaluate(() => JSON.parse(localStorage.getItem("inarow-lessons"))), later);
    await press(player, "Close");
    await enter(player, /^Win as Red/);
    await press(player, "Try again");
    await says(player, "play column 4");
  });
});

suite("site", ({ open }) => {
  it("lets a newcomer finish the first line of the drill, through a slip and a reload", async () => {
    const player = await open(PEOPLE, PHONE);
    await enter(player, /^Win as Red/);
    await says(player, "play column 4");
    await press(player, "Column 4");
    await says(player, "play column 5");
    await player.reload();
    await says(player, "play column 5");
    await press(player, "Column 1");
    await player.page.locator("dialog.study[data-state=wrong]").waitFor();
    await press(player, "Try again");
    await finishLine(player);
    await says(player, "This line will come back soon");
    await press(player, "Next line");
    await player.sees("dialog.study .kind", "New line");
    await press(player, "Next line");
    await player.sees("dialog.study .kind", "A line that you missed");
  });
});
