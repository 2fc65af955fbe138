//! Lays out a tree of moves as rows. Only the variations that lead to the position shown are listed in full.

use inarow_study::marks::judgement;

use crate::game::{Cursor, MoveTree, NodeId, ROOT};
use crate::messages::{ListedMove, MoveRow};

/// How much is listed of any other variation.
const PREVIEW_MOVES: usize = 4;

pub(crate) fn rows(tree: &MoveTree, cursor: &Cursor) -> Vec<MoveRow> {
    let mut list = MoveList { tree, cursor, rows: Vec::new() };
    match tree.next(ROOT) {
        Some(first) => list.add_line(first, 0),
        None => list.add_variations(tree.variations(ROOT), 1),
    }
    list.rows
}

struct MoveList<'a> {
    tree: &'a MoveTree,
    cursor: &'a Cursor,
    rows: Vec<MoveRow>,
}

impl MoveList<'_> {
    /// A move's variations come just after it, and then its own line goes on in a new row.
    fn add_line(&mut self, first: NodeId, depth: usize) {
        let tree = self.tree;
        let nodes: Vec<NodeId> = tree.continuation(first).collect();
        if depth > 0 && !self.is_on_line(first) {
            let branches = nodes.iter().any(|&node| !tree.variations(node).is_empty());
            let preview = &nodes[..nodes.len().min(PREVIEW_MOVES)];
            return self.add_row(preview, depth, branches || nodes.len() > PREVIEW_MOVES);
        }
        for run in nodes.split_inclusive(|&node| !tree.alternatives(node).is_empty()) {
            self.add_row(run, depth, false);
            self.add_variations(tree.alternatives(run[run.len() - 1]), depth + 1);
        }
        // What has been tried after the end of a record.
        self.add_variations(tree.variations(nodes[nodes.len() - 1]), depth + 1);
    }

    fn add_variations(&mut self, firsts: &[NodeId], depth: usize) {
        for &first in firsts {
            self.add_line(first, depth);
        }
    }

    fn add_row(&mut self, nodes: &[NodeId], depth: usize, has_more: bool) {
        let moves = nodes.iter().map(|&node| self.listed(node)).collect();
        self.rows.push(MoveRow { depth, moves, has_more });
    }

    fn listed(&self, node: NodeId) -> ListedMove {
        let entry = &self.tree[node];
        let is_shown = self.is_on_line(node) && entry.ply <= self.cursor.ply();
        ListedMove {
            node,
            name: entry.chosen.to_string(),
            side: entry.side.into(),
            ply: entry.ply,
            is_shown,
            judgement: judgement(&entry.notes),
            has_comment: !entry.notes.comment.is_empty(),
        }
    }

    fn is_on_line(&self, node: NodeId) -> bool {
        self.cursor.line().get(self.tree[node].ply) == Some(&node)
    }
}
