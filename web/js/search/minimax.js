// Minimax and alpha-beta as steps: a walk of the tree, depth first.

import { Timeline } from "./timeline.js";

/** @import { TreeView } from "../messages.js" */
/** @import { Step, TreeNode } from "./timeline.js" */

export class MinimaxTimeline extends Timeline {
  pruned = 0;
  #tips = 0;

  /** @param {TreeView} view */
  constructor(view) {
    super(view);
    this.#walk(this.root);
  }

  /** @param {TreeNode} node */
  #walk(node) {
    node.enteredAt = this.steps.length;
    if (node.children.length) this.steps.push({ node, kind: "enter" });
    for (const child of node.children) this.#walk(child);
    if (node.pruned.length) this.steps.push({ node, kind: "cut" });
    node.leftAt = this.steps.length;
    this.steps.push({ node, kind: "leave" });
    this.pruned += node.pruned.length;
    this.#tips += node.children.length ? node.pruned.length : 1;
  }

  /** The nodes and the cut-off moves that have nothing below them. */
  tipsAt() {
    return this.#tips;
  }

  /** Those still to come are drawn too, so that the picture holds still. @param {TreeNode} node */
  childrenAt(node) {
    return node.children;
  }

  /**
   * @param {TreeNode} node
   * @param {number} step
   */
  stateAt(node, step) {
    if (step < node.enteredAt) return "ahead";
    return step < node.leftAt ? "open" : "done";
  }

  /** @param {TreeNode} node */
  isMaximising(node) {
    return node.side === this.root.side;
  }

  /**
   * What last happened, by a step, at a node that the search has reached.
   * @param {TreeNode} node
   * @param {number} step
   * @returns {Step}
   */
  latestStepOf(node, step) {
    const now = this.steps[step];
    if (now?.node === node) return now;
    return { node, kind: step < node.leftAt ? "enter" : "leave" };
  }

  /**
   * Of the children that have returned.
   * @param {TreeNode} node
   * @param {number} step
   */
  bestAt(node, step) {
    const sign = this.isMaximising(node) ? 1 : -1;
    /** @type {TreeNode | undefined} */
    let best;
    for (const child of node.children) {
      if (child.leftAt <= step && (!best || sign * child.value > sign * best.value)) best = child;
    }
    return best;
  }

  /**
   * @param {TreeNode} node
   * @param {number} step
   */
  windowAt(node, step) {
    const best = this.bestAt(node, step);
    const alpha = node.alpha ?? -Infinity;
    const beta = node.beta ?? Infinity;
    if (!best) return { alpha, beta };
    if (this.isMaximising(node)) return { alpha: Math.max(alpha, best.value), beta };
    return { alpha, beta: Math.min(beta, best.value) };
  }
}

/**
 * A value outside a node's window is only a bound, since moves below it may have been cut off.
 * @param {TreeNode} node
 */
export function relation({ value, alpha, beta, children }) {
  if (!children.length) return "";
  if (value >= (beta ?? Infinity)) return "≥";
  if (value <= (alpha ?? -Infinity)) return "≤";
  return "";
}
