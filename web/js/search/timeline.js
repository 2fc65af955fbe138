// A recorded search as a sequence of steps, and what is known of each node at each of them.

/** @import { BoardView, NodeView, TreeView } from "../messages.js" */

/** @typedef {NonNullable<NodeView["playouts"]>} Playouts */
/** @typedef {"enter" | "cut" | "leave"} StepKind */
/** @typedef {NodeView & { children: TreeNode[], up: TreeNode | undefined, enteredAt: number, leftAt: number }} TreeNode */
/** @typedef {{ node: TreeNode, kind: StepKind }} Step */
/** @typedef {{ best: TreeNode | undefined, alpha: number, beta: number }} Progress */

export class Timeline {
  /** @type {Step[]} */
  steps = [];
  pruned = 0;
  /** The nodes and the cut-off moves that have nothing below them. */
  tips = 0;
  depth = 0;

  /** @param {TreeView} view */
  constructor(view) {
    this.view = view;
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const node of view.nodes) {
      const up = nodes[node.parent ?? -1];
      const linked = Object.assign(node, { children: [], up, enteredAt: 0, leftAt: 0 });
      nodes.push(linked);
      up?.children.push(linked);
    }
    this.root = /** @type {TreeNode} */ (nodes[0]);
    this.#walk(this.root, 0);
  }

  get lastStep() {
    return this.steps.length - 1;
  }

  /**
   * @param {TreeNode} node
   * @param {number} ply
   */
  #walk(node, ply) {
    this.depth = Math.max(this.depth, ply);
    node.enteredAt = this.steps.length;
    if (node.children.length) this.steps.push({ node, kind: "enter" });
    for (const child of node.children) this.#walk(child, ply + 1);
    if (node.pruned.length) this.steps.push({ node, kind: "cut" });
    node.leftAt = this.steps.length;
    this.steps.push({ node, kind: "leave" });
    this.pruned += node.pruned.length;
    this.tips += node.children.length ? node.pruned.length : 1;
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
   * The best child and the window, from the children that have returned by a step.
   * @param {TreeNode} node
   * @param {number} step
   * @returns {Progress}
   */
  progress(node, step) {
    const sign = this.isMaximising(node) ? 1 : -1;
    /** @param {TreeNode} child */
    const merit = (child) => (child.playouts ? visitsOf(child.playouts) : sign * child.value);
    /** @type {TreeNode | undefined} */
    let best;
    for (const child of node.children) {
      if (child.leftAt <= step && (!best || merit(child) > merit(best))) best = child;
    }
    let alpha = node.alpha ?? -Infinity;
    let beta = node.beta ?? Infinity;
    if (best && sign > 0) alpha = Math.max(alpha, best.value);
    if (best && sign < 0) beta = Math.min(beta, best.value);
    return { best, alpha, beta };
  }

  /**
   * A node, then the best play that the finished search found below it.
   * @param {TreeNode} node
   * @returns {TreeNode[]}
   */
  bestLine(node) {
    const { best } = this.progress(node, this.lastStep);
    return best ? [node, ...this.bestLine(best)] : [node];
  }

  /**
   * @param {BoardView} start the board at the root
   * @param {TreeNode} node
   * @returns {BoardView}
   */
  board(start, node) {
    const cells = start.cells.map((cell) => ({ ...cell, legal: false, inPhase: false, forbidden: false }));
    for (const { cell, stone } of pathTo(node).flatMap(({ changes }) => changes)) {
      const changed = cells[cell];
      if (changed) changed.stone = stone;
    }
    const last = node.changes.slice(0, 1).map(({ cell }) => cell);
    return { ...start, phased: false, hint: null, cells, last, winning: node.over ?? [] };
  }
}

/**
 * From the root.
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
export const pathTo = (node) => (node.up ? [...pathTo(node.up), node] : [node]);

/** @param {Playouts} playouts */
export const visitsOf = ({ wins, draws, losses }) => wins + draws + losses;

/** @param {TreeNode} node */
export const movesAgain = (node) => node.side === node.up?.side && !node.over;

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
