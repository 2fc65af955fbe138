// Which parts of a tree are drawn at a step, and where. Lengths are in em.

import { pathTo } from "./timeline.js";

/** @import { MinimaxTimeline } from "./minimax.js" */
/** @import { MonteCarloTimeline } from "./montecarlo.js" */
/** @import { TreeNode } from "./timeline.js" */

/** @typedef {MinimaxTimeline | MonteCarloTimeline} AnyTimeline */
/** @typedef {{ timeline: AnyTimeline, step: number, current: TreeNode, prunes: boolean }} Scene */

/**
 * @typedef {object} Pile the moves at one end of a row that is too long
 * @property {number} count
 * @property {TreeNode | undefined} first none if they were all cut off
 * @property {TreeNode | undefined} next where picking it leads
 */

/**
 * @typedef {object} Branch
 * @property {string} name of the move that leads here
 * @property {TreeNode} [node] none if the move was cut off
 * @property {Pile} [pile]
 */

/** @typedef {Branch & { above: Spot | undefined, below: Spot[], x: number, row: number }} Spot `x` is in columns */

export const COLUMN = 4.7;
export const ROW = 6.1;
/** A tree with more tips than this is folded, but for one path. */
const MOST_TIPS_UNFOLDED = 16;
/** However narrow the screen, a row of Connect Four is whole. */
const LONGEST_ROW_KEPT = 7;
const FEWEST_COLUMNS = 5;

/** @param {Spot} spot */
export const centreOf = ({ x, row }) => ({ left: COLUMN * (x + 0.5), top: ROW * row + 0.5 });

/**
 * @param {Scene} scene
 * @param {number} columns how many there is room for
 */
export function layOut(scene, columns) {
  const { timeline, step, current } = scene;
  const isWhole = timeline.tipsAt(step) <= MOST_TIPS_UNFOLDED;
  const unfolded = new Set([...pathTo(current), ...(step === timeline.lastStep ? bestLine(timeline, current) : [])]);
  /** @type {Spot[]} */
  const spots = [];
  let tips = 0;
  /** @type {(branch: Branch, above: Spot | undefined) => Spot} */
  const place = (branch, above) => {
    /** @type {Spot} */
    const spot = { ...branch, above, below: [], x: 0, row: above ? above.row + 1 : 0 };
    const { node } = branch;
    spots.push(spot);
    if (node && (isWhole || unfolded.has(node))) {
      const searched = timeline.childrenAt(node, step);
      const branches = [...searched.map((child) => ({ name: child.name, node: child })), ...node.pruned.map(cutOff)];
      const onPath = searched.findIndex((child) => unfolded.has(child));
      const focus = onPath >= 0 ? onPath : focusOf(scene, node);
      const row = isWhole ? branches : shortened(branches, focus, Math.max(columns, FEWEST_COLUMNS));
      spot.below = row.map((child) => place(child, spot));
    }
    const first = spot.below[0];
    const last = spot.below.at(-1);
    spot.x = first && last ? (first.x + last.x) / 2 : tips++;
    return spot;
  };
  place({ name: "", node: timeline.root }, undefined);
  if (!isWhole) centreRows(spots);
  return spots;
}

/** @param {string} name */
const cutOff = (name) => ({ name });

/**
 * A node, then the best play that the finished search found below it.
 * @param {AnyTimeline} timeline
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
function bestLine(timeline, node) {
  const best = timeline.bestAt(node, timeline.lastStep);
  return best ? [node, ...bestLine(timeline, best)] : [node];
}

/**
 * The move to keep in view below the end of the path: the best of a finished node, or else the latest.
 * @param {Scene} scene
 * @param {TreeNode} node
 */
function focusOf({ timeline, step }, node) {
  const best = step >= node.leftAt && timeline.bestAt(node, step);
  return best ? node.children.indexOf(best) : node.children.filter(({ enteredAt }) => enteredAt <= step).length - 1;
}

/**
 * The moves around one, with the others in a pile at either end.
 * @param {Branch[]} branches
 * @param {number} focus
 * @param {number} columns
 * @returns {Branch[]}
 */
function shortened(branches, focus, columns) {
  if (branches.length <= Math.max(columns, LONGEST_ROW_KEPT)) return branches;
  const between = columns - 2;
  // The row turns a page at a time, so that it holds still while the search steps along it.
  const page = Math.floor(Math.max(focus - 1, 0) / between);
  const start = Math.min(1 + page * between, branches.length - 1 - between);
  const before = branches.slice(0, start);
  const after = branches.slice(start + between);
  return [piled(before, before.at(-1)), ...branches.slice(start, start + between), piled(after, after[0])];
}

/**
 * @param {Branch[]} branches
 * @param {Branch | undefined} nearest
 * @returns {Branch}
 */
function piled(branches, nearest) {
  if (branches.length === 1 && nearest) return nearest;
  return { name: "", pile: { count: branches.length, first: branches[0]?.node, next: nearest?.node } };
}

/**
 * In a folded tree each row holds one node's moves, so the rows can simply be centred.
 * @param {Spot[]} spots
 */
function centreRows(spots) {
  const widest = Math.max(...spots.map(({ below }) => below.length), 1);
  for (const spot of spots) {
    const row = spot.above?.below ?? [spot];
    spot.x = row.indexOf(spot) + (widest - row.length) / 2;
  }
}
