//! A game's moves with all their variations. Nobody's place in them is kept here.

use std::iter::successors;
use std::mem;
use std::ops::{Index, IndexMut};

use inarow_core::formats::Notes;
use inarow_core::rules::{Move, Position, Record, Side};
use serde::{Deserialize, Serialize};

/// Names a position of a tree for as long as the game is open. A deleted one is not used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeId(usize);

/// The start, which no move leads to.
pub(crate) const ROOT: NodeId = NodeId(0);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// None for the root, and for a move that was deleted.
    parent: Option<NodeId>,
    /// The first goes on with the line, unless the notes end that here. The others are its variations.
    pub children: Vec<NodeId>,
    pub chosen: Move,
    pub side: Side,
    /// How many moves lead here, its own included.
    pub ply: usize,
    pub notes: Notes,
}

/// A variation that has been cut off, and where it grew.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cutting {
    first: NodeId,
    parent: NodeId,
    rank: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveTree {
    start: Position,
    nodes: Vec<Node>,
}

impl Index<NodeId> for MoveTree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl IndexMut<NodeId> for MoveTree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0]
    }
}

impl MoveTree {
    pub fn new(start: Position) -> Self {
        let side = !start.side_to_move();
        let root =
            Node { parent: None, children: Vec::new(), chosen: Move::PASS, side, ply: 0, notes: Notes::default() };
        Self { start, nodes: vec![root] }
    }

    pub fn of_record(record: &Record) -> Self {
        let mut tree = Self::new(*record.start());
        let mut node = ROOT;
        for (&chosen, before) in record.moves().iter().zip(record.positions()) {
            node = tree.add(node, chosen, before.side_to_move());
        }
        tree
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn is_empty(&self) -> bool {
        self[ROOT].children.is_empty()
    }

    /// Every position, each before those that follow it, and the main line first.
    pub fn nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        let mut waiting = vec![ROOT];
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(self[node].children.iter().rev());
        }
        nodes
    }

    /// The move that goes on with the line.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        self[node].children.first().copied().filter(|_| !self[node].notes.ends_line())
    }

    /// The other moves from a position.
    pub fn variations(&self, node: NodeId) -> &[NodeId] {
        &self[node].children[usize::from(self.next(node).is_some())..]
    }

    /// A node, then the next, and so on.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.next(node))
    }

    pub fn end_of(&self, node: NodeId) -> NodeId {
        self.continuation(node).last().unwrap_or(node)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self[node].parent
    }

    pub fn child(&self, parent: NodeId, chosen: Move) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|&child| self[child].chosen == chosen)
    }

    /// The variations that are played instead of a move, which has none unless it is the first of them.
    pub fn alternatives(&self, node: NodeId) -> &[NodeId] {
        self[node]
            .parent
            .filter(|&parent| self.next(parent) == Some(node))
            .map_or(&[], |parent| self.variations(parent))
    }

    /// The nodes from the root to this one, unless it is not in the tree.
    pub fn path(&self, node: NodeId) -> Option<Vec<NodeId>> {
        self.nodes.get(node.0)?;
        let mut path: Vec<_> = successors(Some(node), |&node| self[node].parent).collect();
        path.reverse();
        (path[0] == ROOT).then_some(path)
    }

    pub fn contains(&self, node: NodeId) -> bool {
        self.path(node).is_some()
    }

    /// The game up to a node of the tree.
    pub fn record(&self, node: NodeId) -> Record {
        let mut record = Record::new(self.start);
        self.play_along(&mut record, &self.path(node).expect("the node is in the tree")[1..]);
        record
    }

    /// Goes on from the end of a record by the moves of some nodes.
    pub fn play_along(&self, record: &mut Record, nodes: &[NodeId]) {
        for &node in nodes {
            record.play_recorded(self[node].chosen).expect("the tree has only what a record can hold");
            debug_assert_eq!(record.moves().len(), self[node].ply);
        }
    }

    /// The moves of some nodes, as text.
    pub fn names(&self, nodes: &[NodeId]) -> String {
        let moves = nodes.iter().filter(|&&node| node != ROOT);
        moves.map(|&node| self[node].chosen.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The moves that lead to a node, as text. Unlike its id, this means the same after a reload.
    pub fn address(&self, node: NodeId) -> String {
        self.names(&self.path(node).unwrap_or_default())
    }

    /// Follows an address as far as the tree has its moves.
    pub fn find(&self, address: &str) -> NodeId {
        let mut node = ROOT;
        for name in address.split_whitespace() {
            match self[node].children.iter().find(|&&child| self[child].chosen.to_string() == name) {
                Some(&child) => node = child,
                None => break,
            }
        }
        node
    }

    /// The node of a legal move. A new one comes after any others.
    pub fn add(&mut self, parent: NodeId, chosen: Move, side: Side) -> NodeId {
        if let Some(known) = self.child(parent, chosen) {
            return known;
        }
        let node = NodeId(self.nodes.len());
        let ply = self[parent].ply + 1;
        self.nodes.push(Node {
            parent: Some(parent),
            children: Vec::new(),
            chosen,
            side,
            ply,
            notes: Notes::default(),
        });
        self[parent].children.push(node);
        node
    }

    /// Makes a line from the root the main line.
    pub(super) fn promote(&mut self, line: &[NodeId]) {
        for pair in line.windows(2) {
            let siblings = &mut self[pair[0]].children;
            siblings.retain(|&sibling| sibling != pair[1]);
            siblings.insert(0, pair[1]);
            self[pair[0]].notes.set_ends_line(false);
        }
    }

    /// Removes a move and all that follows it.
    pub(super) fn cut(&mut self, first: NodeId) -> Cutting {
        let parent = self[first].parent.take().expect("the move is in the tree");
        let siblings = &mut self[parent].children;
        let rank = siblings.iter().position(|&sibling| sibling == first).expect("a parent lists its children");
        siblings.remove(rank);
        Cutting { first, parent, rank }
    }

    /// Undoes the latest change, which was a cut.
    pub(super) fn graft(&mut self, Cutting { first, parent, rank }: Cutting) {
        debug_assert_eq!(self.child(parent, self[first].chosen), None);
        self[first].parent = Some(parent);
        self[parent].children.insert(rank, first);
    }

    /// Becomes a copy of another tree with the same start. The moves that both have keep their ids.
    pub(super) fn copy_from(&mut self, model: &Self) {
        debug_assert_eq!(self.start, model.start);
        let mut waiting = vec![(ROOT, ROOT)];
        while let Some((ours, theirs)) = waiting.pop() {
            self[ours].notes.clone_from(&model[theirs].notes);
            let mut children = Vec::new();
            for &wanted in &model[theirs].children {
                let child = self.add(ours, model[wanted].chosen, model[wanted].side);
                children.push(child);
                waiting.push((child, wanted));
            }
            for child in mem::replace(&mut self[ours].children, children) {
                if !self[ours].children.contains(&child) {
                    self[child].parent = None;
                }
            }
        }
    }
}
