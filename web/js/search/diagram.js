// The picture of a tree: buttons for nodes, over lines for moves. Everything is measured in em, so one size scales it.

import { make, makeSvg } from "../dom.js";
import { t } from "../words.js";
import { COLUMN, centreOf, layOut, ROW } from "./layout.js";
import { MinimaxTimeline, relation } from "./minimax.js";
import { visitsOf } from "./montecarlo.js";
import { counted, scoreText, valueText } from "./narration.js";
import { movesAgain } from "./timeline.js";

/** @import { Scene, Spot } from "./layout.js" */
/** @import { TreeNode } from "./timeline.js" */

const NODE_HEIGHT = 2.9;
/** Room for the notes under the lowest nodes. */
const FOOT = 2.4;
const SMALLEST_PX = 12;
/** A row has room for as many moves as fit at this size. */
const READABLE_PX = 17;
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
  const spots = layOut(scene, Math.floor(frame.clientWidth / READABLE_PX / COLUMN));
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

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function stateOf({ timeline, step }, { node, above, pile }) {
  const first = node ?? pile?.first;
  if (first) {
    const state = timeline.stateAt(first, step);
    return pile && state === "open" ? "done" : state;
  }
  // A cut-off is the step before its node is left.
  const cutAt = (above?.node?.leftAt ?? 0) - 1;
  return step < cutAt ? "ahead" : "cut";
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 */
function edge(scene, spot) {
  const parent = spot.above?.node;
  if (!spot.above || !parent) return [];
  const from = centreOf(spot.above);
  const to = centreOf(spot);
  const start = from.top + NODE_HEIGHT;
  const bend = start + 2;
  const isBest = spot.node && scene.timeline.bestAt(parent, scene.step) === spot.node;
  const d = `M${from.left} ${start}C${from.left} ${bend} ${to.left} ${bend - 0.8} ${to.left} ${to.top}`;
  return [makeSvg("path", { d, class: `${stateOf(scene, spot)} ${isBest ? "best" : ""}` })];
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {(node: TreeNode) => void} onPick
 */
function nodeElement(scene, spot, onPick) {
  const { node, name, pile } = spot;
  const state = stateOf(scene, spot);
  const picked = node ?? pile?.next;
  const element = make(picked ? "button" : "div", `node ${state}`);
  const { left, top } = centreOf(spot);
  Object.assign(element.style, { left: `${left}em`, top: `${top}em` });
  if (picked) element.addEventListener("click", () => onPick(picked));
  const heading = make("span", "name", spot.above ? name : t("search.root"));
  element.append(heading);
  if (pile) {
    element.classList.add("pile");
    heading.textContent = t("search.more");
    element.prepend(make("b", "", counted(pile.count)));
  } else if (!node && state === "cut") {
    element.append(make("b", "", "✕"), make("span", "unseen", t("search.cutOff")));
  }
  if (node === scene.current) element.ariaCurrent = "true";
  if (!node || state === "ahead") return element;

  const { timeline, step } = scene;
  const isUnfolded = spot.below.length > 0;
  const hasChildren = timeline.childrenAt(node, step).length > 0;
  if (hasChildren) element.classList.add(node.side, isUnfolded ? "inner" : "folded");
  if (movesAgain(node) && isUnfolded) element.append(make("span", "again", t("search.again")));
  if (timeline instanceof MinimaxTimeline) {
    if (hasChildren) heading.prepend(timeline.isMaximising(node) ? "▲ " : "▼ ");
    const value = valueSoFar(timeline, node, step);
    element.append(make("b", value.length > LONGEST_LARGE_VALUE ? "long" : "", value));
    if (scene.prunes && isUnfolded) element.append(bounds(timeline, node, step));
  } else {
    const playouts = timeline.playoutsAt(node, step);
    element.append(make("b", "", visitsOf(playouts) ? scoreText(playouts) : "?"));
    element.append(make("span", "note", `${counted(visitsOf(playouts))}×`));
  }
  return element;
}

/**
 * @param {MinimaxTimeline} timeline
 * @param {TreeNode} node
 * @param {number} step
 */
function valueSoFar(timeline, node, step) {
  if (step >= node.leftAt) return relation(node) + valueText(timeline, node.value);
  const best = timeline.bestAt(node, step);
  return best ? valueText(timeline, best.value) : "?";
}

/**
 * @param {MinimaxTimeline} timeline
 * @param {TreeNode} node
 * @param {number} step
 */
function bounds(timeline, node, step) {
  const { alpha, beta } = timeline.windowAt(node, step);
  const lower = make("span", "", `α ${valueText(timeline, alpha)}`);
  const upper = make("span", "", `β ${valueText(timeline, beta)}`);
  return make("span", "note", lower, " ", upper);
}
