//! A place in a tree of moves.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record};

use super::tree::{MoveTree, NodeId, ROOT};

#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    /// From the root through the position shown to the end of a variation. Forward and Redo follow it.
    line: Vec<NodeId>,
    /// The moves on the board.
    shown: Record,
}

impl Cursor {
    /// At a node, with its own first children as the rest of the line.
    pub fn new(tree: &MoveTree, node: NodeId) -> Self {
        let line = tree.path(tree.end_of(node)).expect("the node is in the tree");
        Self { line, shown: tree.record(node) }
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

    pub fn node(&self) -> NodeId {
        self.line[self.ply()]
    }

    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    /// How many moves the line has.
    pub fn plies(&self) -> usize {
        self.line.len() - 1
    }

    pub fn line_end(&self) -> NodeId {
        self.line[self.plies()]
    }

    pub fn has_later_moves(&self) -> bool {
        self.ply() < self.plies()
    }

    /// The node of the line at a ply, or else its end.
    pub fn at_ply(&self, ply: usize) -> NodeId {
        self.line[ply.min(self.plies())]
    }

    /// The first move of the innermost variation that the position shown is in.
    pub fn variation_start(&self, tree: &MoveTree) -> Option<NodeId> {
        let pairs = self.line[..=self.ply()].windows(2);
        pairs.rev().find(|pair| tree.next(pair[0]) != Some(pair[1])).map(|pair| pair[1])
    }

    /// Shows a node, if it is in the tree. The line changes only if the node is not on it.
    pub fn go_to(&mut self, tree: &MoveTree, node: NodeId) {
        let Some(mut path) = tree.path(node) else { return };
        let on_board = &self.line[..=self.ply()];
        let shared = path.iter().zip(on_board).take_while(|(wanted, shown)| wanted == shown).count();
        self.take_back_to(shared - 1);
        tree.play_along(&mut self.shown, &path[shared..]);
        if self.line.get(self.ply()) != Some(&node) {
            path.extend(tree.continuation(node).skip(1));
            self.line = path;
        }
    }

    pub fn go_to_ply(&mut self, tree: &MoveTree, ply: usize) {
        self.go_to(tree, self.at_ply(ply));
    }

    /// Leaves any moves that have been deleted, and lets the line go on by any that have been added.
    pub fn follow(&mut self, tree: &MoveTree) {
        debug_assert_eq!(self.line[0], ROOT);
        let sound = self.line.windows(2).take_while(|pair| tree.parent(pair[1]) == Some(pair[0])).count();
        self.take_back_to(sound);
        let last = self.line[sound];
        self.line.truncate(sound);
        self.line.extend(tree.continuation(last));
    }

    /// Adds a move to a tree that is being read, and goes to it.
    pub fn add(&mut self, tree: &mut MoveTree, chosen: Move) -> Result<NodeId> {
        let parent = self.node();
        let side = self.position().side_to_move();
        self.shown.play_recorded(chosen)?;
        let node = tree.add(parent, chosen, side);
        self.line.truncate(self.ply());
        self.line.push(node);
        Ok(node)
    }

    fn take_back_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.shown.undo();
        }
    }
}
