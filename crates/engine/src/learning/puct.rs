//! Monte Carlo tree search as AlphaZero has it: PUCT, with a network in place of the playouts.

use std::ops::Range;

use inarow_core::rules::{Bits, Board, Cell, Game, Outcome, Position, Side, with_board};
use inarow_platform::Budget;

use super::planes::{self, plane_count};
use crate::score::Score;
use crate::search::{Iteration, RootMove};

/// The value of a move that the network is sure will win.
const CERTAIN: f32 = 1000.0;
/// A lone search adds a leaf to its batches for every so many visits, since a small tree has few that are worth asking.
const VISITS_A_LEAF: u32 = 16;
const LARGEST_BATCH: u32 = 32;
/// Beyond this, a sum of values in an `f32` would lose the next one.
const MOST_VISITS: u32 = 1 << 22;

/// What a network makes of a batch of positions.
#[derive(Clone, Debug)]
pub struct Predictions {
    /// For each position, a weight for each action. None is negative.
    pub priors: Vec<f32>,
    /// From -1 to 1, for the side to move.
    pub values: Vec<f32>,
}

impl Predictions {
    /// The priors and the value of each position.
    pub(super) fn each(&self, game: Game) -> impl Iterator<Item = (&[f32], f32)> {
        debug_assert_eq!(self.priors.len(), self.values.len() * game.action_count());
        self.priors.chunks_exact(game.action_count()).zip(self.values.iter().copied())
    }
}

/// Takes the planes of a batch of positions, each as its side to move sees it. `None` ends the search.
pub type Network<'a> = dyn FnMut(&[u8]) -> Option<Predictions> + 'a;

#[derive(Clone, Copy)]
struct Node {
    cell: u16,
    action: u16,
    /// The side that moved here. At the root, the side to move.
    mover: Side,
    /// Whether the network has yet to give its children their priors.
    is_waiting: bool,
    children: u16,
    first_child: u32,
    parent: u32,
    prior: f32,
    visits: u32,
    /// The sum of the values, for `mover`. A visit that still waits for its value counts as a loss.
    total: f32,
}

impl Node {
    fn new(mover: Side) -> Self {
        Self {
            cell: 0,
            action: 0,
            mover,
            is_waiting: false,
            children: 0,
            first_child: 0,
            parent: 0,
            prior: 0.0,
            visits: 0,
            total: 0.0,
        }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    fn mean_for(&self, side: Side) -> f32 {
        let mean = self.total / self.visits.max(1) as f32;
        if side == self.mover { mean } else { -mean }
    }
}

/// A position that waits for the network.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    node: usize,
    side: Side,
}

/// Where a simulation came to.
pub(super) enum Descent {
    Leaf(Leaf),
    /// The end of a game, which needs no network.
    Finished,
    /// A leaf that is already in the batch. Nothing was counted.
    Collision,
}

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    pub cell: Cell,
    pub action: usize,
    pub visits: u32,
}

pub(crate) struct Puct {
    root: Position,
    nodes: Vec<Node>,
    exploration: f32,
    most_plies: u32,
    deepest: u32,
}

impl Puct {
    pub fn new(root: Position, exploration: f64, most_plies: u32) -> Self {
        debug_assert!(root.outcome().is_none() && most_plies > 0);
        let nodes = vec![Node::new(root.side_to_move())];
        Self { root, nodes, exploration: exploration as f32, most_plies, deepest: 0 }
    }

    /// Searches one position until so many simulations are done, or the budget or the memory is spent.
    pub fn search(&mut self, network: &mut Network, simulations: u64, most_bytes: u64, budget: &Budget) {
        let visits = simulations.saturating_add(1).min(MOST_VISITS.into()) as u32;
        let mut planes = Vec::new();
        let mut leaves = Vec::new();
        loop {
            let done = self.nodes[0].visits;
            for _ in 0..(1 + done / VISITS_A_LEAF).min(LARGEST_BATCH).min(visits - done) {
                match self.descend(&mut planes) {
                    Descent::Leaf(leaf) => leaves.push(leaf),
                    Descent::Finished => {}
                    Descent::Collision => break,
                }
            }
            if !leaves.is_empty() {
                let Some(predictions) = network(&planes) else { return };
                for (leaf, (priors, value)) in leaves.drain(..).zip(predictions.each(self.root.game())) {
                    self.answer(leaf, priors, value);
                }
                planes.clear();
            }
            let is_full = size_of_val(&self.nodes[..]) as u64 > most_bytes;
            if self.nodes[0].visits == visits || is_full || budget.is_past_soft_bound() {
                return;
            }
        }
    }

    /// The visits to the root's moves. The root's own first visit is none.
    pub fn simulations(&self) -> u32 {
        self.nodes[0].visits.saturating_sub(1)
    }

    /// Selection and expansion. A leaf's planes are added to the batch.
    pub(super) fn descend(&mut self, batch: &mut Vec<u8>) -> Descent {
        let root = self.root;
        with_board!(root, board => self.descend_from(*board, batch))
    }

    fn descend_from<B: Board + Into<Position>>(&mut self, mut board: B, batch: &mut Vec<u8>) -> Descent {
        let mut index = 0;
        let mut plies = 0;
        while self.nodes[index].children > 0 && !self.nodes[index].is_waiting {
            index = self.select(index, board.side());
            board = board.play(self.nodes[index].cell.into());
            plies += 1;
        }
        if self.nodes[index].is_waiting {
            return Descent::Collision;
        }
        self.deepest = self.deepest.max(plies);
        self.along_path(index, |node| {
            node.visits += 1;
            node.total -= 1.0;
        });
        let leaf = Leaf { node: index, side: board.side() };
        if let Some(outcome) = board.outcome() {
            self.back_up(leaf, worth(outcome, leaf.side));
            return Descent::Finished;
        }
        self.nodes[index].is_waiting = true;
        if plies < self.most_plies {
            self.expand(index, &board);
        }
        let game = self.root.game();
        let start = batch.len();
        batch.resize(start + game.cells() * plane_count(game), 0);
        planes::draw(&board.into(), leaf.side, &mut batch[start..]);
        Descent::Leaf(leaf)
    }

    fn expand<B: Board>(&mut self, index: usize, board: &B) {
        let grid = board.grid();
        let first = self.nodes.len();
        self.nodes.extend(board.moves().cells().map(|cell| Node {
            cell: cell as u16,
            action: grid.game.action_of(grid.move_at(cell)) as u16,
            parent: index as u32,
            ..Node::new(board.side())
        }));
        self.nodes[index].first_child = first as u32;
        self.nodes[index].children = (self.nodes.len() - first) as u16;
    }

    /// The child with the most of Q + c·P·√N / (1 + n). One with no visit is taken to be as good as its parent.
    fn select(&self, parent: usize, side: Side) -> usize {
        let parent = &self.nodes[parent];
        let scale = self.exploration * (parent.visits as f32).sqrt();
        let first_play = parent.mean_for(side);
        let mut best = parent.first_child as usize;
        let mut best_bound = f32::MIN;
        for index in parent.children() {
            let child = &self.nodes[index];
            let exploitation = if child.visits == 0 { first_play } else { child.mean_for(side) };
            let bound = exploitation + scale * child.prior / (1 + child.visits) as f32;
            if bound > best_bound {
                best = index;
                best_bound = bound;
            }
        }
        best
    }

    /// Takes the network's word on a leaf. Priors are shared out among the legal moves, equally if they have none.
    pub(super) fn answer(&mut self, leaf: Leaf, priors: &[f32], value: f32) {
        debug_assert!(self.nodes[leaf.node].is_waiting);
        self.nodes[leaf.node].is_waiting = false;
        let range = self.nodes[leaf.node].children();
        let children = &mut self.nodes[range];
        let sum: f32 = children.iter().map(|child| priors[usize::from(child.action)]).sum();
        let equal_share = 1.0 / children.len() as f32;
        for child in children {
            child.prior = if sum.is_normal() { priors[usize::from(child.action)] / sum } else { equal_share };
        }
        self.back_up(leaf, value);
    }

    /// Backpropagation, which also takes back the loss that the visit stood for.
    fn back_up(&mut self, leaf: Leaf, value: f32) {
        self.along_path(leaf.node, |node| node.total += 1.0 + if node.mover == leaf.side { value } else { -value });
    }

    fn along_path(&mut self, mut index: usize, mut change: impl FnMut(&mut Node)) {
        while index > 0 {
            change(&mut self.nodes[index]);
            index = self.nodes[index].parent as usize;
        }
        change(&mut self.nodes[0]);
    }

    /// Gives a share of the root's priors over to noise, which has a weight for each of its moves and sums to 1.
    pub(super) fn mix_in(&mut self, share: f32, noise: &[f32]) {
        let range = self.nodes[0].children();
        for (child, noise) in self.nodes[range].iter_mut().zip(noise) {
            child.prior += share * (noise - child.prior);
        }
    }

    pub(super) fn root_moves(&self) -> impl ExactSizeIterator<Item = Tried> {
        let children = self.nodes[self.nodes[0].children()].iter();
        children.map(|child| Tried { cell: child.cell.into(), action: child.action.into(), visits: child.visits })
    }

    /// The most visited move with its value, and the most visited line. Of equals, the better value wins, then the prior.
    pub fn best(&self) -> Iteration {
        let rank = |node: &Node| (node.visits, node.total, node.prior);
        let most_visited = |node: &&Node| {
            self.nodes[node.children()].iter().reduce(|best, other| if rank(other) > rank(best) { other } else { best })
        };
        let first = most_visited(&&self.nodes[0]).expect("the root is expanded by the first descent");
        let line = std::iter::successors(Some(first), |node| most_visited(node).filter(|child| child.visits > 0));
        let value = (CERTAIN * first.mean_for(first.mover)).round() as i32;
        Iteration {
            moves: vec![RootMove::exact(first.cell.into(), Score::new(value))],
            lines: vec![line.map(|node| node.cell.into()).collect()],
            depth: self.deepest,
        }
    }
}

fn worth(outcome: Outcome, side: Side) -> f32 {
    crate::player::worth(outcome, side) as f32
}
