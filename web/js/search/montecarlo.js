// Monte Carlo search as steps: selection, expansion, a playout and back-propagation, over and over.

import { pathTo, Timeline } from "./timeline.js";

/** @import { BoardView, NodeView, SimulationView, TreeView } from "../messages.js" */
/** @import { Step, TreeNode } from "./timeline.js" */

/** @typedef {NonNullable<NodeView["playouts"]>} Playouts */

/** The last step is the finished search, which may have had more playouts than were recorded. */
export class MonteCarloTimeline extends Timeline {
  /** The playouts through each node, with the step at which it counts them. @type {Map<TreeNode, [number, keyof Playouts][]>} */
  #results = new Map();

  /** @param {TreeView} view */
  constructor(view) {
    super(view);
    for (const node of this.nodes) node.enteredAt = node.up ? Infinity : 0;
    for (const [index, simulation] of view.simulations.entries()) this.#add(simulation, index + 1);
    this.steps.push({ node: this.root, kind: "leave" });
    for (const node of this.nodes) node.enteredAt = Math.min(node.enteredAt, this.lastStep);
  }

  /**
   * @param {SimulationView} simulation
   * @param {number} number
   */
  #add(simulation, number) {
    const leaf = /** @type {TreeNode} */ (this.nodes[simulation.leaf]);
    const grownFrom = leaf.enteredAt === Infinity ? leaf.up : undefined;
    const shared = { node: leaf, simulation, number };
    this.steps.push({ ...shared, kind: "select", node: grownFrom ?? leaf });
    if (grownFrom) {
      leaf.enteredAt = this.steps.length;
      this.steps.push({ ...shared, kind: "expand" });
    }
    this.steps.push({ ...shared, kind: "playout" });
    for (const node of pathTo(leaf)) {
      const results = this.#results.get(node) ?? [];
      results.push([this.steps.length, this.resultOf(simulation)]);
      this.#results.set(node, results);
    }
    this.steps.push({ ...shared, kind: "backUp" });
  }

  /**
   * For the side to move at the root.
   * @param {SimulationView} simulation
   * @returns {keyof Playouts}
   */
  resultOf({ winner }) {
    if (!winner) return "draws";
    return winner === this.root.side ? "wins" : "losses";
  }

  /**
   * @param {TreeNode} node
   * @param {number} step
   * @returns {Playouts}
   */
  playoutsAt(node, step) {
    if (step === this.lastStep && node.playouts) return node.playouts;
    const playouts = { wins: 0, draws: 0, losses: 0 };
    for (const [countedAt, result] of this.#results.get(node) ?? []) if (countedAt <= step) playouts[result]++;
    return playouts;
  }

  /** @param {number} step */
  tipsAt(step) {
    return this.nodes.filter((node) => node.enteredAt <= step && !this.childrenAt(node, step).length).length;
  }

  /**
   * @param {TreeNode} node
   * @param {number} step
   */
  childrenAt(node, step) {
    return node.children.filter(({ enteredAt }) => enteredAt <= step);
  }

  /**
   * The path of the playout under way is open.
   * @param {TreeNode} node
   * @param {number} step
   */
  stateAt(node, step) {
    const now = this.steps[step];
    return now?.simulation && pathTo(now.node).includes(node) ? "open" : "done";
  }

  /**
   * The child that was tried most often. It is told only at the end, since the path under way is what matters before.
   * @param {TreeNode} node
   * @param {number} step
   */
  bestAt(node, step) {
    if (step < this.lastStep || !node.children.length) return undefined;
    /** @param {TreeNode} child */
    const visits = (child) => visitsOf(this.playoutsAt(child, step));
    return node.children.reduce((best, child) => (visits(child) > visits(best) ? child : best));
  }

  /**
   * A playout shows the board as its random moves left it.
   * @override
   * @param {BoardView} start
   * @param {TreeNode} node
   * @param {Step} [now]
   * @returns {BoardView}
   */
  board(start, node, now) {
    const board = super.board(start, node);
    if (now?.node !== node || now.kind !== "playout" || !now.simulation) return board;
    const { end, winning } = now.simulation;
    for (const [index, cell] of board.cells.entries()) {
      const symbol = end[index];
      cell.stone = symbol === "x" || symbol === "o" ? symbol : null;
    }
    return { ...board, winning };
  }
}

/** @param {Playouts} playouts */
export const visitsOf = ({ wins, draws, losses }) => wins + draws + losses;
