//! Lays out a tree of moves as rows. Only the variations that lead to the position shown are listed in full.

use super::tree::{MoveTree, NodeId, ROOT};
use super::view::{ListedMove, MoveRow};

/// How much is listed of any other variation.
const PREVIEW_MOVES: usize = 4;

pub(super) fn rows(tree: &MoveTree) -> Vec<MoveRow> {
    let mut rows = Vec::new();
    if let Some(&first) = tree.node(ROOT).children.first() {
        add_line(tree, first, 0, &mut rows);
    }
    rows
}

/// A move's variations come just after it, and then its own line goes on in a new row.
fn add_line(tree: &MoveTree, first: NodeId, depth: usize, rows: &mut Vec<MoveRow>) {
    let is_on_line = |node: NodeId| tree.line().get(tree.node(node).ply) == Some(&node);
    let listed = |node: NodeId| {
        let (entry, is_shown) = (tree.node(node), is_on_line(node) && tree.node(node).ply <= tree.ply());
        ListedMove { node, name: entry.chosen.to_string(), side: entry.side.into(), ply: entry.ply, is_shown }
    };
    let nodes: Vec<NodeId> = tree.continuation(first).collect();
    if depth > 0 && !is_on_line(first) {
        let branches = nodes.iter().any(|&node| tree.node(node).children.len() > 1);
        let moves = nodes.iter().copied().take(PREVIEW_MOVES).map(listed).collect();
        return rows.push(MoveRow { depth, moves, has_more: branches || nodes.len() > PREVIEW_MOVES });
    }
    for run in nodes.split_inclusive(|&node| !tree.alternatives(node).is_empty()) {
        rows.push(MoveRow { depth, moves: run.iter().copied().map(listed).collect(), has_more: false });
        for &alternative in tree.alternatives(run[run.len() - 1]) {
            add_line(tree, alternative, depth + 1, rows);
        }
    }
}
