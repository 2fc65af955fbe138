// The picture of a tree: buttons for nodes, over lines for moves. Everything is measured in em, so one size scales it.

import { make, makeSvg } from "../dom.js";
import { t } from "../words.js";
import { counted, scoreText, valueText } from "./narration.js";
import { movesAgain, pathTo, relation, visitsOf } from "./timeline.js";

/** @import { Timeline, TreeNode } from "./timeline.js" */

/** @typedef {{ timeline: Timeline, step: number, current: TreeNode, prunes: boolean }} Scene */

/**
 * @typedef {object} Spot a place in the picture
 * @property {string} name of the move that leads here
 * @property {TreeNode | undefined} node none if the move was cut off
 * @property {Spot | undefined} above
 * @property {Spot[]} below
 * @property {number} x in columns
 * @property {number} row
 */

const COLUMN = 4.7;
const ROW = 6.1;
const NODE_HEIGHT = 2.9;
/** Room for the notes under the lowest nodes. */
const FOOT = 2.4;
/** A tree with more tips than this is folded, but for one path. */
const MOST_TIPS_UNFOLDED = 16;
const SMALLEST_PX = 12;
const LARGEST_PX = 24;
/** A longer value is set in smaller type. */
const LONGEST_LARGE_VALUE = 4;

/** @param {number} lowestRow */
const heightTo = (lowestRow) => ROW * lowestRow + NODE_HEIGHT + FOOT;

/**
 * @param {HTMLElement} frame
 * @param {Scene} scene
 * @param {(node: TreeNode) => void} onPick
 */
export function drawTree(frame, scene, onPick) {
  const spots = layOut(scene);
  const width = COLUMN * (Math.max(...spots.map(({ x }) => x)) + 1);
  const height = heightTo(Math.max(...spots.map(({ row }) => row)));
  const edges = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  edges.append(...spots.flatMap((spot) => edge(scene, spot)));
  const picture = make("div", "tree", edges, ...spots.map((spot) => nodeElement(scene, spot, onPick)));
  // The size allows for the deepest line, so that it holds still from step to step.
  const tallest = heightTo(scene.timeline.depth);
  const size = Math.min((frame.clientWidth - 16) / width, (frame.clientHeight - 8) / tallest, LARGEST_PX);
  Object.assign(picture.style, {
    width: `${width}em`,
    height: `${height}em`,
    fontSize: `${Math.max(size, SMALLEST_PX)}px`,
  });
  const hadFocus = frame.contains(document.activeElement);
  frame.replaceChildren(picture);
  const current = picture.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  if (hadFocus) current.focus({ preventScroll: true });
  // Only the frame scrolls, so that the controls stay where a finger is.
  frame.scrollTo(current.offsetLeft - frame.clientWidth / 2, current.offsetTop - frame.clientHeight / 2);
}

/** @param {Scene} scene */
function layOut({ timeline, step, current }) {
  const isWhole = timeline.tips <= MOST_TIPS_UNFOLDED;
  const bestLine = step === timeline.lastStep ? timeline.bestLine(current) : [];
  const unfolded = new Set([...pathTo(current), ...bestLine]);
  /** @type {Spot[]} */
  const spots = [];
  let tips = 0;
  /** @type {(name: string, node: TreeNode | undefined, above: Spot | undefined) => Spot} */
  const place = (name, node, above) => {
    /** @type {Spot} */
    const spot = { name, node, above, below: [], x: 0, row: above ? above.row + 1 : 0 };
    spots.push(spot);
    if (node && (isWhole || unfolded.has(node))) {
      spot.below = node.children.map((child) => place(child.name, child, spot));
      spot.below.push(...node.pruned.map((pruned) => place(pruned, undefined, spot)));
    }
    const first = spot.below[0];
    const last = spot.below.at(-1);
    spot.x = first && last ? (first.x + last.x) / 2 : tips++;
    return spot;
  };
  place("", timeline.root, undefined);
  if (!isWhole) centreRows(spots);
  return spots;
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

/** @param {Spot} spot */
const centre = ({ x, row }) => ({ left: COLUMN * (x + 0.5), top: ROW * row + 0.5 });

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function stateOf({ step }, { node, above }) {
  if (!node) {
    // A cut-off is the step before its node is left.
    const cutAt = (above?.node?.leftAt ?? 0) - 1;
    return step < cutAt ? "ahead" : "cut";
  }
  if (step < node.enteredAt) return "ahead";
  return step < node.leftAt ? "open" : "done";
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function edge(scene, spot) {
  const parent = spot.above?.node;
  if (!spot.above || !parent) return [];
  const from = centre(spot.above);
  const to = centre(spot);
  const start = from.top + NODE_HEIGHT;
  const bend = start + 2;
  const isBest = spot.node && scene.timeline.progress(parent, scene.step).best === spot.node;
  const d = `M${from.left} ${start}C${from.left} ${bend} ${to.left} ${bend - 0.8} ${to.left} ${to.top}`;
  return [makeSvg("path", { d, class: `${stateOf(scene, spot)} ${isBest ? "best" : ""}` })];
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {(node: TreeNode) => void} onPick
 */
function nodeElement(scene, spot, onPick) {
  const { node, name } = spot;
  const state = stateOf(scene, spot);
  const isUnfolded = spot.below.length > 0;
  const element = make(node ? "button" : "div", `node ${state}`);
  const { left, top } = centre(spot);
  Object.assign(element.style, { left: `${left}em`, top: `${top}em` });
  const heading = make("span", "name", spot.above ? name : t("search.root"));
  element.append(heading);
  if (!node) {
    if (state === "cut") element.append(make("b", "", "✕"), make("span", "unseen", t("search.cutOff")));
    return element;
  }
  element.addEventListener("click", () => onPick(node));
  if (node === scene.current) element.ariaCurrent = "true";
  if (state === "ahead") return element;
  if (node.children.length) element.classList.add(node.side, isUnfolded ? "inner" : "folded");
  if (node.children.length && !node.playouts) heading.prepend(scene.timeline.isMaximising(node) ? "▲ " : "▼ ");
  if (movesAgain(node) && isUnfolded) element.append(make("span", "again", t("search.again")));
  if (node.playouts) {
    element.append(make("b", "", scoreText(node.playouts)));
    element.append(make("span", "note", `${counted(visitsOf(node.playouts))}×`));
  } else {
    const value = valueSoFar(scene, node);
    element.append(make("b", value.length > LONGEST_LARGE_VALUE ? "long" : "", value));
    if (scene.prunes && isUnfolded) element.append(bounds(scene, node));
  }
  return element;
}

/**
 * @param {Scene} scene
 * @param {TreeNode} node
 */
function valueSoFar({ timeline, step }, node) {
  if (step >= node.leftAt) return relation(node) + valueText(timeline, node.value);
  const { best } = timeline.progress(node, step);
  return best ? valueText(timeline, best.value) : "?";
}

/**
 * @param {Scene} scene
 * @param {TreeNode} node
 */
function bounds({ timeline, step }, node) {
  const { alpha, beta } = timeline.progress(node, step);
  const lower = make("span", "", `α ${valueText(timeline, alpha)}`);
  const upper = make("span", "", `β ${valueText(timeline, beta)}`);
  return make("span", "note", lower, " ", upper);
}
