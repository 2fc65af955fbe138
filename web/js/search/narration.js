// Values and steps in words.

import { language, t } from "../words.js";
import { movesAgain, relation, visitsOf } from "./timeline.js";

/** @import { Playouts, Step, Timeline, TreeNode } from "./timeline.js" */

/** @param {number} number */
export const counted = (number) => number.toLocaleString(language());

/**
 * @param {Timeline} timeline
 * @param {number} value
 */
export function valueText({ view }, value) {
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}∞`;
  if (size < view.decisive) return `${sign}${size}`;
  return t(value > 0 ? "search.win" : "search.loss", { n: view.win - size });
}

/**
 * The share of the points, where a draw is half a win.
 * @param {Playouts} playouts
 */
export function scoreText(playouts) {
  const share = (playouts.wins + playouts.draws / 2) / Math.max(visitsOf(playouts), 1);
  return `${Math.round(100 * share)}%`;
}

/**
 * @param {Timeline} timeline
 * @param {Step} step
 * @param {boolean} prunes
 */
export function narrate(timeline, step, prunes) {
  const { node, kind } = step;
  const { best, alpha, beta } = timeline.progress(node, kind === "enter" ? node.enteredAt : node.leftAt);
  const values = {
    side: t(`side.${node.side}`),
    other: t(node.side === "x" ? "side.o" : "side.x"),
    root: t(`side.${timeline.root.side}`),
    move: best?.name ?? "",
    value: valueText(timeline, node.value),
    alpha: valueText(timeline, alpha),
    beta: valueText(timeline, beta),
    n: node.pruned.length,
    ...(node.playouts && playoutFigures(node.playouts)),
  };
  const keys = node.playouts ? playoutKeys(node, node.playouts) : minimaxKeys(timeline, step, prunes);
  return keys.map((key) => t(key, values)).join(" ");
}

/** @param {Playouts} playouts */
const playoutFigures = (playouts) => ({
  visits: counted(visitsOf(playouts)),
  wins: counted(playouts.wins),
  draws: counted(playouts.draws),
  losses: counted(playouts.losses),
  score: scoreText(playouts),
});

/**
 * The sentences about a node of a Monte Carlo search.
 * @param {TreeNode} node
 * @param {Playouts} playouts
 */
function playoutKeys(node, playouts) {
  const keys = [visitsOf(playouts) === 1 ? onlyPlayoutKey(playouts) : "search.step.playouts"];
  if (node.children.length) keys.push(node.up ? "search.step.mostTried" : "search.step.mostTriedRoot");
  return keys;
}

/** @param {Playouts} playouts */
function onlyPlayoutKey({ wins, draws }) {
  if (wins) return "search.step.oneWin";
  return draws ? "search.step.oneDraw" : "search.step.oneLoss";
}

/**
 * The sentences about a step of minimax or alpha-beta.
 * @param {Timeline} timeline
 * @param {Step} step
 * @param {boolean} prunes
 */
function minimaxKeys(timeline, { node, kind }, prunes) {
  const role = timeline.isMaximising(node) ? "max" : "min";
  if (kind === "enter") {
    const entering = movesAgain(node) ? `search.step.again.${role}` : `search.step.enter.${role}`;
    return prunes ? [entering, "search.step.window"] : [entering];
  }
  if (kind === "cut") return ["search.step.cut"];
  if (!node.up) return ["search.step.done"];
  const keys = [leavingKey(node, role)];
  const before = timeline.progress(node.up, node.leftAt - 1);
  const after = timeline.progress(node.up, node.leftAt);
  if (prunes && after.alpha !== before.alpha) keys.push("search.step.alphaRises");
  if (prunes && after.beta !== before.beta) keys.push("search.step.betaFalls");
  return keys;
}

/**
 * @param {TreeNode} node
 * @param {"max" | "min"} role
 */
function leavingKey(node, role) {
  if (!node.children.length) return node.over ? "search.step.over" : "search.step.leaf";
  return { "": `search.step.leave.${role}`, "≥": "search.step.atLeast", "≤": "search.step.atMost" }[relation(node)];
}
