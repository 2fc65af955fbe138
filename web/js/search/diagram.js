// The picture of a tree: buttons for nodes, over lines for moves. Everything is measured in em, so one size scales it.

import { make, makeSvg } from "../dom.js";
import { t } from "../words.js";
import { counted, movesAgain, relation, valueText, winRate } from "./narration.js";
import { pathTo } from "./timeline.js";

/** @import { Timeline, TreeNode } from "./timeline.js" */

/** @typedef {{ timeline: Timeline, step: number, current: TreeNode, prunes: boolean }} Scene */
/** @typedef {{ name: string, node?: TreeNode, above: Spot | undefined, below: Spot[], x: number, row: number }} Spot */

const [COLUMN, ROW, NODE_HEIGHT] = [4.7, 6.1, 2.9];
/** A tree with more tips than this is folded, but for one path. */
const MOST_TIPS_UNFOLDED = 16;
const [SMALLEST_PX, LARGEST_PX] = [12, 24];

/**
 * @param {HTMLElement} frame
 * @param {Scene} scene
 * @param {(node: TreeNode) => void} onPick
 */
export function drawTree(frame, scene, onPick) {
  const spots = layOut(scene);
  const width = COLUMN * (Math.max(...spots.map(({ x }) => x)) + 1);
  const height = ROW * Math.max(...spots.map(({ row }) => row)) + NODE_HEIGHT + 2.4;
  const edges = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  edges.append(...spots.flatMap((spot) => edge(scene, spot)));
  const picture = make("div", "picture", edges, ...spots.map((spot) => nodeElement(scene, spot, onPick)));
  const tallest = ROW * scene.timeline.depth + NODE_HEIGHT + 2.4;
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
  const open = new Set([...pathTo(current), ...(step === timeline.lastStep ? timeline.bestLine(current) : [])]);
  /** @type {Spot[]} */
  const spots = [];
  let tips = 0;
  /** @type {(name: string, node: TreeNode | undefined, above: Spot | undefined) => Spot} */
  const place = (name, node, above) => {
    /** @type {Spot} */
    const spot = { name, node, above, below: [], x: 0, row: above ? above.row + 1 : 0 };
    spots.push(spot);
    if (node && (isWhole || open.has(node))) {
      spot.below = node.children.map((child) => place(child.name, child, spot));
      spot.below.push(...node.pruned.map((pruned) => place(pruned, undefined, spot)));
    }
    spot.x = spot.below.length ? ((spot.below[0]?.x ?? 0) + (spot.below.at(-1)?.x ?? 0)) / 2 : tips++;
    return spot;
  };
  place("", timeline.root, undefined);
  if (isWhole) return spots;
  // Each row then holds one node's moves, so the rows can simply be centred.
  const widest = Math.max(...spots.map(({ below }) => below.length), 1);
  for (const spot of spots) {
    const row = spot.above?.below ?? [spot];
    spot.x = row.indexOf(spot) + (widest - row.length) / 2;
  }
  return spots;
}

/** @param {Spot} spot */
const centre = ({ x, row }) => ({ left: COLUMN * (x + 0.5), top: ROW * row + 0.5 });

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function stateOf({ step }, { node, above }) {
  if (!node) return step >= (above?.node?.leftAt ?? 0) - 1 ? "cut" : "ahead";
  return step < node.enteredAt ? "ahead" : step < node.leftAt ? "open" : "done";
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function edge(scene, spot) {
  const parent = spot.above?.node;
  if (!spot.above || !parent) return [];
  const [from, to] = [centre(spot.above), centre(spot)];
  const [start, bend] = [from.top + NODE_HEIGHT, from.top + NODE_HEIGHT + 2];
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
  const [{ node, name }, state] = [spot, stateOf(scene, spot)];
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
  if (node.children.length) element.classList.add(node.side, spot.below.length ? "inner" : "folded");
  if (node.children.length && !node.playouts) heading.prepend(scene.timeline.isMaximising(node) ? "▲ " : "▼ ");
  if (movesAgain(node) && spot.below.length) element.append(make("span", "again", t("search.again")));
  element.append(...figures(scene, node, state === "done", spot.below.length > 0));
  return element;
}

/**
 * @param {Scene} scene
 * @param {TreeNode} node
 * @param {boolean} isDone
 * @param {boolean} isUnfolded
 */
function figures({ timeline, step, prunes }, node, isDone, isUnfolded) {
  if (node.playouts)
    return [make("b", "", winRate(node.playouts)), make("span", "note", `${counted(node.playouts[0])}×`)];
  const { best, alpha, beta } = timeline.progress(node, step);
  const text = (/** @type {number} */ value) => valueText(timeline, value);
  const value = isDone ? relation(node) + text(node.value) : best ? text(best.value) : "?";
  const bounds = make("span", "note", make("span", "", `α ${text(alpha)}`), " ", make("span", "", `β ${text(beta)}`));
  return [make("b", value.length > 4 ? "long" : "", value), ...(prunes && isUnfolded ? [bounds] : [])];
}
