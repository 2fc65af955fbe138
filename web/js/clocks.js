// The two clocks beside the players' names. Whoever keeps the time says what is left, and they only count down from that.

import { byId, make, setText } from "./dom.js";
import { announce } from "./headline.js";
import { t } from "./words.js";

/** @import { ClockChoice, ClocksView } from "./messages.js" */

/** @typedef {ClocksView & { readAt: number }} Reading with the `performance.now()` at which it was true */

/** Seconds for the game, and for each move. */
const USUAL_CLOCKS = ["60+0", "180+2", "300+3", "600+5", "900+10", "1800+20"];
const MOST_SECONDS = 3 * 3600;
const HURRY_MS = 10_000;
const SIDES = /** @type {const} */ (["x", "o"]);

let timer = 0;

/**
 * @param {string | null | undefined} text such as `180+2`; in a link the plus becomes a space
 * @returns {ClockChoice | null}
 */
export function readClock(text) {
  const [, initial, increment = "0"] = /^(\d+)(?:[+ ](\d+))?$/.exec(text ?? "") ?? [];
  const isSound = Number(initial) > 0 && Math.max(Number(initial), Number(increment)) <= MOST_SECONDS;
  return isSound ? { initialMs: Number(initial) * 1000, incrementMs: Number(increment) * 1000 } : null;
}

/** @param {ClockChoice | null} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  const isInMinutes = clock.initialMs % 60_000 === 0;
  const n = clock.initialMs / (isInMinutes ? 60_000 : 1000);
  return t(isInMinutes ? "clock.minutes" : "clock.seconds", { n, increment: clock.incrementMs / 1000 });
}

/**
 * Fills a menu with the usual clocks, and one more if that is what has been chosen.
 * @param {HTMLSelectElement} menu
 * @param {string} chosen
 */
export function listClocks(menu, chosen) {
  const values = [...new Set(["", ...USUAL_CLOCKS, chosen])];
  const names = values.map((value) => clockName(readClock(value)));
  // Filling it again would disturb an open menu.
  if (String(names) !== String([...menu.options].map(({ text }) => text))) {
    menu.replaceChildren(...values.map((value, index) => Object.assign(make("option"), { value, text: names[index] })));
  }
  if (menu.value !== chosen) menu.value = chosen;
}

/** @param {number} ms */
function face(ms) {
  if (ms < HURRY_MS) return `0:0${Math.floor(ms / 1000)}${t("decimal")}${Math.floor(ms / 100) % 10}`;
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Reading | undefined} reading
 * @param {() => void} onZero asks for a new reading, since the page does not decide who has lost
 */
export function drawClocks(reading, onZero) {
  clearTimeout(timer);
  for (const side of SIDES) byId(`clock-${side}`).hidden = !reading;
  if (!reading) return;
  for (const [index, side] of SIDES.entries()) {
    const isRunning = reading.running === side;
    const left = Math.max((reading.leftMs[index] ?? 0) - (isRunning ? performance.now() - reading.readAt : 0), 0);
    const clock = byId(`clock-${side}`);
    const isLow = left < HURRY_MS;
    if (isRunning && isLow && !clock.classList.contains("low")) announce(t("clock.low", { side: t(`side.${side}`) }));
    clock.classList.toggle("low", isLow);
    clock.classList.toggle("ticking", isRunning);
    clock.ariaLabel = t("clock.of", { side: t(`side.${side}`) });
    setText(clock.id, face(left));
    if (!isRunning) continue;
    const step = left <= HURRY_MS ? 100 : 1000;
    timer = left > 0 ? setTimeout(() => drawClocks(reading, onZero), (left % step) + 1) : setTimeout(onZero);
  }
}
