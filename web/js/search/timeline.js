// A recorded search as a tree and a sequence of steps. Each kind of search makes its own steps.

/** @import { BoardView, NodeView, SimulationView, TreeView } from "../messages.js" */

/** @typedef {NodeView & { children: TreeNode[], up: TreeNode | undefined, enteredAt: number, leftAt: number }} TreeNode */

/**
 * @typedef {object} Step
 * @property {TreeNode} node
 * @property {"enter" | "cut" | "leave" | "select" | "expand" | "playout" | "backUp"} kind
 * @property {SimulationView} [simulation] the playout that it is a part of
 * @property {number} [number] of that playout, from 1
 */

export class Timeline {
  /** @type {Step[]} */
  steps = [];
  /** @type {TreeNode[]} */
  nodes = [];
  depth = 0;

  /** @param {TreeView} view */
  constructor(view) {
    this.view = view;
    /** @type {number[]} */
    const plies = [];
    for (const node of view.nodes) {
      const up = this.nodes[node.parent ?? -1];
      const linked = Object.assign(node, { children: [], up, enteredAt: 0, leftAt: 0 });
      const ply = (plies[node.parent ?? -1] ?? -1) + 1;
      this.nodes.push(linked);
      up?.children.push(linked);
      plies.push(ply);
      this.depth = Math.max(this.depth, ply);
    }
    this.root = /** @type {TreeNode} */ (this.nodes[0]);
  }

  get lastStep() {
    return this.steps.length - 1;
  }

  /**
   * @param {BoardView} start the board at the root
   * @param {TreeNode} node
   * @param {Step} [_now]
   * @returns {BoardView}
   */
  board(start, node, _now) {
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

/** @param {TreeNode} node */
export const movesAgain = (node) => node.side === node.up?.side && !node.over;
