// Values and steps in words.

import { language, t } from "../words.js";

/** @import { Timeline, TreeNode, Step } from "./timeline.js" */

/** @param {number} number */
export const counted = (number) => number.toLocaleString(language());

/**
 * @param {Timeline} timeline
 * @param {number} value
 */
export function valueText({ view }, value) {
  const size = Math.abs(value);
  if (size < view.decisive || size === Infinity) return `${value < 0 ? "−" : ""}${size === Infinity ? "∞" : size}`;
  return t(value > 0 ? "search.win" : "search.loss", { n: view.win - size });
}

/**
 * A value outside a node's window is only a bound, since moves below it may have been cut off.
 * @param {TreeNode} node
 */
export function relation({ value, alpha, beta, children }) {
  if (!children.length) return "";
  return value >= (beta ?? Infinity) ? "≥" : value <= (alpha ?? -Infinity) ? "≤" : "";
}

/** @param {[number, number]} playouts */
export const winRate = ([visits, wins]) => `${Math.round((100 * wins) / Math.max(visits, 1))}%`;

/** @param {TreeNode} node */
export const movesAgain = (node) => node.side === node.up?.side && !node.over;

/**
 * @param {Timeline} timeline
 * @param {Step} step
 * @param {boolean} prunes
 */
export function narrate(timeline, { node, kind }, prunes) {
  const text = (/** @type {number} */ value) => valueText(timeline, value);
  const role = timeline.isMaximising(node) ? "max" : "min";
  const { best, alpha, beta } = timeline.progress(node, kind === "enter" ? node.enteredAt : node.leftAt);
  const words = {
    side: t(`side.${node.side}`),
    other: t(`side.${node.side === "x" ? "o" : "x"}`),
    root: t(`side.${timeline.root.side}`),
    move: best?.name ?? "",
    value: text(node.value),
    alpha: text(alpha),
    beta: text(beta),
    n: node.pruned.length,
  };
  const say = (/** @type {(string | false)[]} */ ...keys) =>
    keys.flatMap((key) => (key ? [t(`search.step.${key}`, words)] : [])).join(" ");
  if (node.playouts) {
    const [visits, wins] = node.playouts;
    const figures = { ...words, n: visits, visits: counted(visits), wins: counted(wins), rate: winRate(node.playouts) };
    return `${t("search.step.playouts", figures)} ${say(!!best && (node.up ? "mostTried" : "mostTriedRoot"))}`;
  }
  if (kind === "enter") return say(movesAgain(node) ? `again.${role}` : `enter.${role}`, prunes && "window");
  if (kind === "cut") return say("cut");
  if (!node.up) return say("done");
  const [before, after] = [node.leftAt - 1, node.leftAt].map((step) => timeline.progress(node.up ?? node, step));
  const bound = { "": `leave.${role}`, "≥": "atLeast", "≤": "atMost" }[relation(node)];
  return say(
    node.children.length ? bound : node.over ? "over" : "leaf",
    prunes && after?.alpha !== before?.alpha && "alphaRises",
    prunes && after?.beta !== before?.beta && "betaFalls",
  );
}
