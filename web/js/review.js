// The review card: a chart of the game's value, and its mistakes, of which only the few that matter show at first.

import { byId, find, make, makeSvg, onClick, redraw, setText } from "./dom.js";
import { prefersStillness } from "./effects.js";
import { t } from "./words.js";

/** @import { MistakeView, ReviewView, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

const chart = find("chart", SVGSVGElement);
const { width: WIDTH, height: HEIGHT } = chart.viewBox.baseVal;
const MARGIN = 8;
const MIDDLE = HEIGHT / 2;
const REACH = MIDDLE - 15;

/** How many positions the chart has, or 0 while there is no review. */
let positions = 0;
/** Whether the person has asked for a review that has yet to appear. */
let isAwaited = false;

/**
 * @param {Send} send
 * @param {{ onShow(): void, onRetry(): void }} listeners
 */
export function listenToReview(send, { onShow, onRetry }) {
  onClick("review", () => {
    isAwaited = positions === 0;
    send({ type: "review", on: isAwaited });
  });
  onClick("back-to-review", () => {
    send({ type: "backToReview" });
    byId("review").focus();
  });
  chart.addEventListener("click", ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    const share = (((clientX - box.left) / box.width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    send({ type: "goTo", ply: Math.round(Math.min(Math.max(share, 0), 1) * (positions - 1)) });
  });
  byId("review-card").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const ply = Number(target.value);
    if (target.name === "retry") {
      send({ type: "retry", ply });
      onRetry();
    } else {
      send({ type: "goTo", ply });
      onShow();
    }
  });
}

/** @param {View} view */
export function drawReview({ review, ply, retrying }) {
  positions = review?.chart.length ?? 0;
  byId("back-to-review").hidden = !retrying;
  const card = byId("review-card");
  card.hidden = !review;
  if (!review) return;
  card.classList.toggle("running", review.running);
  setText("review-summary", review.summary);
  setText("review-value", review.chart[ply]?.text ?? "");
  redraw(chart, [review, ply], () => plot(review, ply));
  const { mistakes } = review;
  const leading = review.leading.flatMap((index) => mistakes[index] ?? []);
  redraw(byId("leading"), leading, () => leading.map(item));
  redraw(byId("mistakes"), mistakes, () => mistakes.map(item));
  setText("all-title", t("review.all", { n: mistakes.length }));
  byId("all-mistakes").hidden = mistakes.length === leading.length;
  if (isAwaited) reveal(card);
  isAwaited = false;
}

/**
 * On a phone the card is below the board, where it would open unseen. It gets room to grow.
 * @param {HTMLElement} card
 */
function reveal(card) {
  const { top } = card.getBoundingClientRect();
  if (top < byId("board").getBoundingClientRect().bottom || top < innerHeight / 2) return;
  scrollBy({ top: top - innerHeight / 4, behavior: prefersStillness() ? "instant" : "smooth" });
}

/**
 * @param {ReviewView} review
 * @param {number} shownPly
 */
function plot({ chart: values, mistakes }, shownPly) {
  /** @param {number} ply */
  const xOf = (ply) => MARGIN + (ply / Math.max(values.length - 1, 1)) * (WIDTH - 2 * MARGIN);
  const points = values.map((value, ply) => value && { ...value, x: xOf(ply), y: MIDDLE - value.height * REACH });
  const paths = { "area-x": "", "area-o": "", axis: `M0 ${MIDDLE}H${WIDTH}`, guess: "", proof: "" };
  for (const [ply, to] of points.entries()) {
    const from = points[ply - 1];
    if (!from || !to) continue;
    const segment = `M${from.x} ${from.y}L${to.x} ${to.y}`;
    paths[from.proven && to.proven ? "proof" : "guess"] += segment;
    const crosses = from.height * to.height < 0;
    const split = crosses ? from.x + ((to.x - from.x) * from.height) / (from.height - to.height) : to.x;
    /** @param {number} height */
    const area = (height) => (height > 0 ? "area-x" : "area-o");
    if (crosses) {
      paths[area(from.height)] += `M${from.x} ${from.y}L${split} ${MIDDLE}H${from.x}Z`;
      paths[area(to.height)] += `M${split} ${MIDDLE}L${to.x} ${to.y}V${MIDDLE}Z`;
    } else {
      paths[area(from.height + to.height)] += `${segment}V${MIDDLE}H${from.x}Z`;
    }
  }
  const turns = mistakes.flatMap(({ ply }) => points[ply + 1] ?? []);
  return [
    ...Object.entries(paths).map(([name, d]) => makeSvg("path", { class: name, d })),
    makeSvg("path", { class: "cursor", d: `M${xOf(shownPly)} 13V${HEIGHT - 13}` }),
    ...turns.map(({ x, y }) => makeSvg("circle", { cx: x, cy: y, r: 3 })),
    makeSvg("text", { x: MARGIN, y: 10 }, t("status.win", { side: t("side.x") })),
    makeSvg("text", { x: MARGIN, y: HEIGHT - 4 }, t("status.win", { side: t("side.o") })),
  ];
}

/** @param {MistakeView} mistake */
function item({ ply, shownPly, side, text }) {
  const buttons = ["show", "retry"].map((name) => {
    const button = Object.assign(make("button", "", t(`review.${name}`)), {
      name,
      value: String(name === "show" ? shownPly : ply),
    });
    button.setAttribute("aria-description", text);
    return button;
  });
  return make("li", "", make("span", `disc ${side}`), make("p", "", text), make("div", "buttons", ...buttons));
}
