// A board looks the same in every view that holds one.

import assert from "node:assert/strict";
import { it } from "node:test";
import { oneOrBoth, PEOPLE, PHONE, suite } from "./player.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** How each view is opened, and where its board is. */
const VIEWS = {
  main: { query: "", board: "#board", ready: "[data-stage]" },
  Search: { query: "&search=alphabeta:depth=1", board: "dialog .board", ready: "dialog .tree" },
  Practice: { query: "&puzzle", board: "dialog .board", ready: "dialog[data-state=solving]" },
};

/** Each has a short forced win, so that it is a puzzle too. Stones are listed in order of name. */
const GAMES = [
  {
    query: "&game=gomoku&pos=h8+a1+i8+o15+j8+a15",
    size: { columns: 15, rows: 15 },
    stones: { x: ["h8", "i8", "j8"], o: ["a1", "a15", "o15"] },
  },
  { query: "&pos=4455", size: { columns: 7, rows: 6 }, stones: { x: ["d1", "e1"], o: ["d2", "e2"] } },
  { query: "&game=tictactoe&pos=b2+b1", size: { columns: 3, rows: 3 }, stones: { x: ["b2"], o: ["b1"] } },
];

async function show(open, view, game, screen) {
  const { page } = await open(PEOPLE + game.query + view.query, screen);
  await page.locator(view.ready).waitFor();
  return page.locator(view.board);
}

/** Names each stone as a reader would: by the labels on the rim that it lines up with. It runs in the page. */
function readStones(board) {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const labelAt = (edge, axis, point) =>
    [...board.querySelectorAll(`.edge.${edge} > *`)].find((label) => Math.abs(centre(label)[axis] - point[axis]) < 1.5);
  const nameOf = (stone) => {
    const point = centre(stone);
    const column = labelAt("across", "x", point)?.dataset.name;
    if (!board.matches(".drops")) return `${column}${labelAt("down", "y", point)?.dataset.name}`;
    // A drop board numbers its columns, and has no labels for its rows.
    const rack = board.querySelector(".rack");
    const floor = rack.getBoundingClientRect().bottom - Number.parseFloat(getComputedStyle(rack).paddingBottom);
    const row = (floor - point.y) / Number.parseFloat(getComputedStyle(board).getPropertyValue("--cell")) + 0.5;
    return `${"abcdefghi"[column - 1]}${Math.round(row * 10) / 10}`;
  };
  const namesOf = (side) => [...board.querySelectorAll(`.rack .disc.${side}`)].map(nameOf).sort();
  const places = [...board.querySelectorAll(".cell")].map(centre);
  const count = (axis) => new Set(places.map((place) => Math.round(place[axis]))).size;
  return { size: { columns: count("x"), rows: count("y") }, stones: { x: namesOf("x"), o: namesOf("o") } };
}

/** The rules of other style sheets than the board's own that match anything inside it. It runs in the page. */
function intrudingRules(board) {
  const selectorsOf = (rules, parent) =>
    [...rules].flatMap((rule) => {
      if (!(rule instanceof CSSStyleRule)) return selectorsOf(rule.cssRules ?? [], parent);
      const selector = rule.selectorText.replaceAll("&", `:is(${parent})`);
      return [selector, ...selectorsOf(rule.cssRules, selector)];
    });
  const sheets = [...document.styleSheets].filter(({ href }) => !/\/(base|board|stones)\.css$/.test(href));
  const inside = [...board.querySelectorAll("*")];
  return sheets
    .flatMap(({ cssRules }) => selectorsOf(cssRules, ":root"))
    .map((selector) => selector.replace(/::(before|after)/g, ""))
    .filter((selector) => inside.some((element) => element.matches(selector)));
}

for (const transport of oneOrBoth("server")) {
  suite(transport, ({ open }) => {
    for (const [name, view] of Object.entries(VIEWS)) {
      it(`draws each stone on its own point in the ${name} view`, async () => {
        // The site's sheets are joined in one, in which the rules of each cannot be told apart.
        const hasSheetsApart = transport === "server";
        for (const game of GAMES) {
          const board = await show(open, view, game, hasSheetsApart ? DESKTOP : PHONE);
          assert.deepEqual(await board.evaluate(readStones), { size: game.size, stones: game.stones });
          if (hasSheetsApart) assert.deepEqual(await board.evaluate(intrudingRules), []);
        }
      });
    }
  });
}
