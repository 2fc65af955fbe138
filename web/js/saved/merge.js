// The one merge of saved games. It needs no rules, since a move is only a name here, so it can run inside a transaction.

import { copyOfLine, isSame, movesOf, standingKeysOf } from "./format.js";

/** @import { SavedGame, SavedLine } from "../messages.js" */

/** @typedef {{ comment?: string, properties?: string, children: Map<string, Node> }} Node the first child goes on with the line */
/** @typedef {{ base?: Node, ours?: Node, theirs?: Node }} Copies of one position */

/** @returns {Node} */
const leaf = () => ({ children: new Map() });

/** @param {SavedLine[]} lines */
function treeOf(lines) {
  const root = leaf();
  const path = [root];
  for (const { after, moves, comments, properties } of lines) {
    path.length = after + 1;
    let node = path[after] ?? root;
    node.comment ??= comments[after];
    node.properties ??= properties?.[after];
    for (const move of movesOf(moves)) {
      const child = node.children.get(move) ?? leaf();
      node.children.set(move, child);
      child.comment ??= comments[path.length];
      child.properties ??= properties?.[path.length];
      path.push(child);
      node = child;
    }
  }
  return root;
}

/**
 * The main line, then each variation, the latest branch first.
 * @param {Node} root
 */
function linesOf(root) {
  /** @type {SavedLine[]} */
  const lines = [];
  /** @type {{ after: number, moves: string[], node: Node }[]} */
  const waiting = [{ after: 0, moves: [], node: root }];
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    const { after, moves } = branch;
    /** @type {Record<string, string>} */
    const comments = {};
    /** @type {Record<string, string>} */
    const properties = {};
    /** @type {Node | undefined} */
    let node = branch.node;
    while (node) {
      const ply = after + moves.length;
      if (node.comment) comments[ply] = node.comment;
      if (node.properties) properties[ply] = node.properties;
      /** @type {[string, Node][]} */
      const [next, ...variations] = [...node.children];
      for (const [move, child] of variations.reverse()) waiting.push({ after: ply, moves: [move], node: child });
      if (next) moves.push(next[0]);
      node = next?.[1];
    }
    lines.push(copyOfLine({ after, moves: moves.join(" "), comments, properties }));
  }
  return lines;
}

/** @param {Node | undefined} node */
const movesFrom = (node) => [...(node?.children.keys() ?? [])];

/**
 * What one copy has changed counts. Where both have written a comment, neither is lost.
 * @param {Copies} copies
 * @param {"comment" | "properties"} part
 */
function mergeNotes({ base, ours, theirs }, part) {
  const [old, own, stored] = [base, ours, theirs].map((node) => node?.[part]);
  if (!ours || own === old || own === stored) return theirs ? stored : own;
  if (!theirs || stored === old) return own;
  if (!own || !stored) return own ?? stored;
  if (part === "properties") return base ? own : stored;
  return [stored, own].find((text) => text.includes(own) && text.includes(stored)) ?? `${stored}\n${own}`;
}

/**
 * A move goes if one copy has deleted it, unless the other has played on from it.
 * @param {Copies} copies
 * @param {string[] | undefined} needed the moves from here to where the game stands, if it lies this way
 * @returns {Node | undefined}
 */
function mergeNodes(copies, needed) {
  const { base, ours, theirs } = copies;
  const [mainMove] = movesFrom(base);
  const isPromoted = mainMove !== undefined && mainMove !== movesFrom(ours)[0];
  const order = isPromoted ? [ours, theirs] : [theirs, ours];
  const children = new Map();
  for (const move of new Set(order.flatMap(movesFrom))) {
    const next = {
      base: base?.children.get(move),
      ours: ours?.children.get(move),
      theirs: theirs?.children.get(move),
    };
    const child = mergeNodes(next, needed?.[0] === move ? needed.slice(1) : undefined);
    if (child) children.set(move, child);
  }
  const isDeleted = base && !(ours && theirs);
  if (isDeleted && children.size === 0 && !needed) return undefined;
  return { comment: mergeNotes(copies, "comment"), properties: mergeNotes(copies, "properties"), children };
}

/** @param {SavedGame} game */
const standingOf = (game) => ({ played: game.played, result: game.result, kind: game.kind, ...standingKeysOf(game) });

/**
 * Where the game stands, and how it ended. Of two endings, the one that was stored first counts.
 * @param {SavedGame | undefined} base
 * @param {SavedGame} ours
 * @param {SavedGame} theirs
 */
function mergeStandings(base, ours, theirs) {
  if (base && isSame(standingOf(base), standingOf(theirs))) return standingOf(ours);
  if (base && isSame(standingOf(base), standingOf(ours))) return standingOf(theirs);
  if (theirs.result) return standingOf(theirs);
  const goesOn =
    ours.shared && theirs.shared
      ? ours.shared.actions.length > theirs.shared.actions.length
      : !theirs.played || ours.played.startsWith(`${theirs.played} `);
  return {
    ...standingOf(ours.result || goesOn ? ours : theirs),
    kind: theirs.kind === "scored" ? ours.kind : theirs.kind,
  };
}

/**
 * Makes in the stored copy of a game the changes that led from `base` to `ours`. With no base, nothing is deleted.
 * A game's players never change, so there is nothing to merge in them.
 * @param {SavedGame | undefined} base
 * @param {SavedGame} ours
 * @param {SavedGame} theirs the stored copy
 * @returns {SavedGame}
 */
export function merge(base, ours, theirs) {
  if (isSame(base, ours)) return theirs;
  if (isSame(base, theirs)) return ours;
  const standing = mergeStandings(base, ours, theirs);
  const roots = { base: base && treeOf(base.lines), ours: treeOf(ours.lines), theirs: treeOf(theirs.lines) };
  const lines = linesOf(mergeNodes(roots, movesOf(standing.played)) ?? leaf());
  const isTurned = base !== undefined && base.rowOneAtBottom !== ours.rowOneAtBottom;
  const { termination, clock, shared, ownSide, ...rest } = theirs;
  return { ...rest, lines, ...standing, rowOneAtBottom: (isTurned ? ours : theirs).rowOneAtBottom };
}
