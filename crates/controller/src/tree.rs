//! A game's moves with all their variations, and the place in them that is on the board.

use std::iter::successors;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record, Side};

/// Names a position of a tree. It stays valid until its move is deleted, and is not used again.
pub(super) type NodeId = usize;

/// The start, which no move leads to.
pub(super) const ROOT: NodeId = 0;

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// None for the root, and for a move that was deleted.
    parent: Option<NodeId>,
    /// The first goes on with the line, and the others are its variations.
    pub children: Vec<NodeId>,
    pub chosen: Move,
    pub side: Side,
    /// How many moves lead here, its own included.
    pub ply: usize,
    pub comment: String,
}

#[derive(Clone, Debug)]
pub(super) struct MoveTree {
    nodes: Vec<Node>,
    /// From the root through the position shown to the end of a variation. Forward and Redo follow it.
    line: Vec<NodeId>,
    /// The moves on the board.
    shown: Record,
    /// Goes up whenever moves may have been added, reordered or deleted.
    revision: u32,
}

impl MoveTree {
    pub fn new(start: Position) -> Self {
        let (side, comment) = (!start.side_to_move(), String::new());
        let root = Node { parent: None, children: Vec::new(), chosen: Move::PASS, side, ply: 0, comment };
        Self { nodes: vec![root], line: vec![ROOT], shown: Record::new(start), revision: 0 }
    }

    pub fn of_record(record: &Record) -> Self {
        let mut tree = Self::new(*record.start());
        for &chosen in record.moves() {
            tree.play(chosen).expect("a record's moves are legal");
        }
        tree
    }

    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn is_empty(&self) -> bool {
        self.nodes[ROOT].children.is_empty()
    }

    pub fn shown(&self) -> &Record {
        &self.shown
    }

    pub fn position(&self) -> &Position {
        self.shown.position()
    }

    pub fn ply(&self) -> usize {
        self.shown.moves().len()
    }

    pub fn current(&self) -> NodeId {
        self.line[self.ply()]
    }

    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub fn line_end(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    pub fn has_later_moves(&self) -> bool {
        self.current() != self.line_end()
    }

    /// A node, then its first child, and so on.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.nodes[node].children.first().copied())
    }

    pub fn end_of(&self, node: NodeId) -> NodeId {
        self.continuation(node).last().unwrap_or(node)
    }

    /// The variations that are played instead of a move, which has none unless it is the first of them.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        match self.nodes[node].parent.map(|parent| &self.nodes[parent].children[..]) {
            Some([first, others @ ..]) if *first == node => others,
            _ => &[],
        }
    }

    /// The nodes from the root to this one, unless it is not in the tree.
    pub fn path(&self, node: NodeId) -> Option<Vec<NodeId>> {
        let mut path: Vec<_> =
            successors(self.nodes.get(node).map(|_| node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        (path.first() == Some(&ROOT)).then_some(path)
    }

    /// The game up to a node of the tree.
    pub fn record(&self, node: NodeId) -> Record {
        self.replay(&self.path(node).unwrap_or_default())
    }

    /// Plays only the moves that are not on the board already.
    fn replay(&self, path: &[NodeId]) -> Record {
        let shared = path.iter().zip(&self.line[..=self.ply()]).take_while(|(ours, theirs)| ours == theirs).count();
        let mut record = self.shown.up_to(shared.saturating_sub(1));
        for &node in &path[shared..] {
            record.play(self.nodes[node].chosen).expect("only legal moves enter the tree");
        }
        record
    }

    /// The moves of some nodes, as text.
    pub fn names(&self, nodes: impl IntoIterator<Item = NodeId>) -> String {
        let moves = nodes.into_iter().filter(|&node| node != ROOT);
        moves.map(|node| self.nodes[node].chosen.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The moves that lead to a node, as text. Unlike its id, this means the same after a reload.
    pub fn address(&self, node: NodeId) -> String {
        self.names(self.path(node).unwrap_or_default())
    }

    /// Follows an address as far as the tree has its moves.
    pub fn find(&self, address: &str) -> NodeId {
        let child = |node: NodeId, name: &str| {
            self.nodes[node].children.iter().copied().find(|&child| self.nodes[child].chosen.to_string() == name)
        };
        address
            .split_whitespace()
            .try_fold(ROOT, |node, name| child(node, name).ok_or(node))
            .unwrap_or_else(|node| node)
    }

    /// Shows a node, if it is in the tree. The line changes only if the node is not on it.
    pub fn go_to(&mut self, node: NodeId) {
        let Some(mut path) = self.path(node) else { return };
        self.shown = self.replay(&path);
        if self.line.get(self.ply()) != Some(&node) {
            path.extend(self.continuation(node).skip(1));
            self.line = path;
        }
    }

    /// Shows a node, with its own first children as the rest of the line.
    pub fn show_line_through(&mut self, node: NodeId) {
        self.go_to(self.end_of(node));
        self.go_to(node);
    }

    /// The node of the line at a ply, or else its end.
    pub fn at_ply(&self, ply: usize) -> NodeId {
        self.line.get(ply).copied().unwrap_or(self.line_end())
    }

    /// Goes along a move that was played here before, or adds it after any others.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        let (parent, side) = (self.current(), self.position().side_to_move());
        self.shown.play(chosen)?;
        self.revision += 1;
        let ply = self.ply();
        let known = self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].chosen == chosen);
        let node = known.unwrap_or(self.nodes.len());
        if known.is_none() {
            let comment = String::new();
            self.nodes.push(Node { parent: Some(parent), children: Vec::new(), chosen, side, ply, comment });
            self.nodes[parent].children.push(node);
        }
        if self.line.get(ply) != Some(&node) {
            self.line = self.line[..ply].iter().copied().chain(self.continuation(node)).collect();
        }
        Ok(())
    }

    /// Comments on the position shown.
    pub fn comment(&mut self, text: &str) {
        let node = self.current();
        if !text.is_empty() {
            self.nodes[node].comment = text.into();
        }
    }

    /// The first move of the innermost variation that the position shown is in.
    pub fn variation_start(&self) -> Option<NodeId> {
        let pairs = self.line[..=self.ply()].windows(2);
        pairs.rev().find(|pair| self.nodes[pair[0]].children[0] != pair[1]).map(|pair| pair[1])
    }

    /// Makes the line the main line.
    pub fn promote(&mut self) {
        self.revision += 1;
        for pair in self.line.windows(2) {
            let siblings = &mut self.nodes[pair[0]].children;
            siblings.retain(|&sibling| sibling != pair[1]);
            siblings.insert(0, pair[1]);
        }
    }

    /// Deletes the variation that is shown, and shows where it began. The main line cannot be deleted.
    pub fn delete_variation(&mut self) {
        let Some(first) = self.variation_start() else { return };
        let ply = self.nodes[first].ply - 1;
        let parent = self.line[ply];
        self.revision += 1;
        self.nodes[first].parent = None;
        self.nodes[parent].children.retain(|&child| child != first);
        self.shown = self.shown.up_to(ply);
        self.line = self.line[..ply].iter().copied().chain(self.continuation(parent)).collect();
    }
}
