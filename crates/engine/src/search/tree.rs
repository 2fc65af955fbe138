//! A search as it happened, node by node, for people to look at.

use inarow_core::language::phrases;
use inarow_core::rules::{Cell, Move, Outcome, Position, Side};

use super::textbook::Observer;
use crate::score::Score;

/// The most nodes in a tree that is shown.
pub const MAX_TREE_NODES: u64 = 100_000;

phrases! {
    /// Why there is no tree to show.
    pub enum TreeError {
        TooLarge { most: u64 },
        Unfinished,
        NotShown,
    }
}

/// Every node that a search visited. Values, bounds and wins are for the side to move at the root.
#[derive(Clone, Debug)]
pub struct SearchTree {
    /// The position at the root.
    pub start: Position,
    /// The root first, and each node before its children, which come in the order that they were searched.
    pub nodes: Vec<TreeNode>,
    /// The first playouts of a Monte Carlo search, in order.
    pub simulations: Vec<Simulation>,
}

/// One playout.
#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    /// The node that it began from.
    pub leaf: usize,
    /// Where its random moves led.
    pub end: Position,
    pub outcome: Outcome,
}

/// One visited position.
#[derive(Clone, Debug)]
pub struct TreeNode {
    /// The root has none.
    pub parent: Option<usize>,
    /// The move from the parent.
    pub played: Option<Move>,
    /// The side to move here.
    pub side: Side,
    /// What the node returned. After a cut-off it is only a bound.
    pub value: i32,
    /// Alpha on entry, unless it is infinite or the search has none.
    pub alpha: Option<i32>,
    /// Likewise beta.
    pub beta: Option<i32>,
    /// The moves that a cut-off left unsearched.
    pub pruned: Vec<Move>,
    /// Only in Monte Carlo search.
    pub playouts: Option<Playouts>,
}

/// How the playouts through a node ended, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playouts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Playouts {
    pub fn visits(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1, where a draw is half a win.
    pub fn score(self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.visits().max(1))
    }

    pub(super) fn for_opponent(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

impl TreeNode {
    pub fn new(parent: Option<usize>, played: Option<Move>, side: Side) -> Self {
        Self { parent, played, side, value: 0, alpha: None, beta: None, pruned: Vec::new(), playouts: None }
    }
}

impl SearchTree {
    /// The indices of each node's children.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                children[parent].push(index);
            }
        }
        children
    }
}

/// Writes down a textbook search.
pub(super) struct Recorder {
    pub tree: SearchTree,
    current: Option<usize>,
}

impl Recorder {
    pub fn new(start: Position) -> Self {
        Self { tree: SearchTree { start, nodes: Vec::new(), simulations: Vec::new() }, current: None }
    }
}

impl Observer for Recorder {
    fn enter(&mut self, cell: Cell, side: Side, alpha: Score, beta: Score) {
        let finite = |bound: Score| (-Score::INFINITY < bound && bound < Score::INFINITY).then_some(bound.points());
        let node = TreeNode::new(self.current, self.current.map(|_| self.tree.start.move_at(cell)), side);
        self.current = Some(self.tree.nodes.len());
        self.tree.nodes.push(TreeNode { alpha: finite(alpha), beta: finite(beta), ..node });
    }

    fn leave(&mut self, value: Score, pruned: &[(i32, Cell)]) {
        let node = &mut self.tree.nodes[self.current.expect("every node is entered first")];
        node.value = value.points();
        node.pruned = pruned.iter().map(|&(_, cell)| self.tree.start.move_at(cell)).collect();
        self.current = node.parent;
    }
}
