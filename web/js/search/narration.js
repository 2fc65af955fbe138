// Values and steps in words.

import { language, t } from "../words.js";
import { relation } from "./minimax.js";
import { visitsOf } from "./montecarlo.js";
import { movesAgain } from "./timeline.js";

/** @import { MinimaxTimeline } from "./minimax.js" */
/** @import { MonteCarloTimeline, Playouts } from "./montecarlo.js" */
/** @import { Step, Timeline, TreeNode } from "./timeline.js" */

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
 * @param {MinimaxTimeline} timeline
 * @param {Step} step
 * @param {boolean} prunes
 */
export function narrateMinimax(timeline, step, prunes) {
  const { node, kind } = step;
  const moment = kind === "enter" ? node.enteredAt : node.leftAt;
  const { alpha, beta } = timeline.windowAt(node, moment);
  const values = {
    side: t(`side.${node.side}`),
    other: t(node.side === "x" ? "side.o" : "side.x"),
    root: t(`side.${timeline.root.side}`),
    move: timeline.bestAt(node, moment)?.name ?? "",
    value: valueText(timeline, node.value),
    alpha: valueText(timeline, alpha),
    beta: valueText(timeline, beta),
    n: node.pruned.length,
  };
  return minimaxKeys(timeline, step, prunes)
    .map((key) => t(key, values))
    .join(" ");
}

/**
 * The sentences about a step of minimax or alpha-beta.
 * @param {MinimaxTimeline} timeline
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
  const before = timeline.windowAt(node.up, node.leftAt - 1);
  const after = timeline.windowAt(node.up, node.leftAt);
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

/**
 * What a step does, or how another node stands at that step.
 * @param {MonteCarloTimeline} timeline
 * @param {TreeNode} node
 * @param {number} step
 */
export function narrateMonteCarlo(timeline, node, step) {
  const playouts = timeline.playoutsAt(node, step);
  const best = timeline.bestAt(node, step);
  const now = timeline.steps[step];
  const values = {
    side: t(`side.${node.side}`),
    root: t(`side.${timeline.root.side}`),
    winner: t(`side.${now?.simulation?.winner ?? node.side}`),
    move: best?.name ?? node.name,
    visits: counted(visitsOf(playouts)),
    wins: counted(playouts.wins),
    draws: counted(playouts.draws),
    losses: counted(playouts.losses),
    score: scoreText(playouts),
  };
  const keys = (now?.node === node && simulationKeys(timeline, now)) || [tallyKey(playouts)];
  if (best) keys.push(node.up ? "search.step.mostTried" : "search.step.mostTriedRoot");
  return keys.map((key) => t(key, values)).join(" ");
}

/**
 * The sentences about a step, if it is part of a playout.
 * @param {MonteCarloTimeline} timeline
 * @param {Step} step
 */
function simulationKeys(timeline, { node, kind, simulation }) {
  if (!simulation) return undefined;
  if (kind === "expand") return ["search.step.expand"];
  if (kind === "backUp") return [`search.step.backUp.${timeline.resultOf(simulation)}`];
  if (kind === "playout") {
    const ending = simulation.winner ? "search.step.won" : "search.step.drawn";
    return [node.over ? "search.step.noPlayout" : "search.step.playout", ending];
  }
  if (!node.up) return ["search.step.selectRoot"];
  if (node !== timeline.nodes[simulation.leaf]) return ["search.step.select", "search.step.untried"];
  return ["search.step.select", node.over ? "search.step.ended" : "search.step.deepest"];
}

/** @param {Playouts} playouts */
function tallyKey(playouts) {
  if (visitsOf(playouts) === 0) return "search.step.noneYet";
  if (visitsOf(playouts) > 1) return "search.step.playouts";
  if (playouts.wins) return "search.step.oneWin";
  return playouts.draws ? "search.step.oneDraw" : "search.step.oneLoss";
}
