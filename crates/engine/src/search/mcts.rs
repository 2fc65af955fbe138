//! Monte Carlo tree search as a course teaches it: UCT, with uniformly random playouts.

use std::ops::Range;

use inarow_core::rules::{Bits, Board, Cell, MAX_PLIES, Outcome, Position, Side};
use inarow_platform::{Budget, Cpu, Random, with_cpu};

use super::tree::{Playouts, SearchTree, Simulation, TreeNode};
use super::{Iteration, RootMove};
use crate::score::Score;

/// The value of a move that has won every playout. One that has lost them all is worth the negative.
const CERTAIN: i64 = 1000;
/// Half points must fit a counter.
const MOST_PLAYOUTS: u32 = u32::MAX / 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MctsOptions {
    /// The weight of exploration in UCB1.
    pub exploration: f64,
    /// The tree grows no deeper than this, and no larger than `most_bytes`. Playouts still go to the end.
    pub depth: u32,
    pub most_bytes: u64,
    /// How many playouts, from the first, are written down.
    pub recorded: usize,
}

#[derive(Clone, Copy)]
struct Node {
    cell: u16,
    children: u16,
    first_child: u32,
    visits: u32,
    /// Two for each win of the side that made the move, and one for each draw.
    half_points: u32,
    draws: u32,
}

impl Node {
    fn new(cell: Cell) -> Self {
        Self { cell: cell as u16, children: 0, first_child: 0, visits: 0, half_points: 0, draws: 0 }
    }

    /// For the side that made the move.
    fn playouts(&self) -> Playouts {
        let wins = (self.half_points - self.draws) / 2;
        Playouts { wins, draws: self.draws, losses: self.visits - wins - self.draws }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }
}

/// A searched tree. The root is the first node, and each node's children stand together in reading order.
pub(crate) struct Mcts {
    nodes: Vec<Node>,
    options: MctsOptions,
    deepest: u32,
    simulations: Vec<Simulation>,
}

impl Mcts {
    /// Runs playouts from an unfinished position until the budget ends. Each counts as one node.
    pub fn search<B: Board + Into<Position>>(
        root: &B,
        options: MctsOptions,
        random: &mut Random,
        budget: &Budget,
    ) -> Self {
        let mut tree = Self { nodes: vec![Node::new(0)], options, deepest: 0, simulations: Vec::new() };
        tree.expand(0, root);
        let mut meter = budget.playout_meter();
        let mut path = Vec::new();
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            while tree.nodes[0].visits < MOST_PLAYOUTS && meter.tick().is_ok() {
                let leaf = tree.descend(*root, &mut path);
                let end = play_out(leaf, random);
                // A game with cycles is cut off as the referee would.
                let outcome = end.outcome().unwrap_or(Outcome::Draw);
                tree.back_up(&path, outcome);
                if tree.simulations.len() < options.recorded {
                    let (leaf, _) = path[path.len() - 1];
                    tree.simulations.push(Simulation { leaf, end: end.into(), outcome });
                }
            }
        }));
        tree
    }

    /// Selection and expansion: follows UCB1 to a node with no visit. `path` gets each node with the side that moved to it.
    #[inline(always)]
    fn descend<B: Board>(&mut self, mut board: B, path: &mut Vec<(usize, Side)>) -> B {
        let mut index = 0;
        path.clear();
        path.push((index, board.side()));
        while board.outcome().is_none() && path.len() as u32 <= self.options.depth && self.expand(index, &board) {
            index = self.select(index);
            path.push((index, board.side()));
            board = board.play(self.nodes[index].cell.into());
            if self.nodes[index].visits == 0 {
                break;
            }
        }
        self.deepest = self.deepest.max(path.len() as u32 - 1);
        board
    }

    /// Gives a node its children, and says whether there was room for them.
    #[inline(always)]
    fn expand<B: Board>(&mut self, index: usize, board: &B) -> bool {
        if self.nodes[index].children == 0 {
            let moves = board.moves();
            let first = self.nodes.len();
            let wanted = first + moves.count() as usize;
            let most = (self.options.most_bytes / size_of::<Node>() as u64).min(u32::MAX.into());
            if index > 0 && (wanted as u64 > most || self.nodes.try_reserve(wanted - first).is_err()) {
                return false;
            }
            self.nodes.extend(moves.cells().map(Node::new));
            self.nodes[index].first_child = first as u32;
            self.nodes[index].children = moves.count() as u16;
        }
        true
    }

    /// The first child with no visit, or else the first with the highest upper confidence bound.
    #[inline(always)]
    fn select(&self, parent: usize) -> usize {
        let parent = self.nodes[parent];
        let children = &self.nodes[parent.children()];
        let chosen = children.iter().position(|child| child.visits == 0).unwrap_or_else(|| {
            // This logarithm, unlike the system's, rounds alike everywhere.
            let logarithm = libm::log(parent.visits.into());
            let mut best = (0, f64::MIN);
            for (index, child) in children.iter().enumerate() {
                let visits = f64::from(child.visits);
                let exploitation = f64::from(child.half_points) / 2.0 / visits;
                let exploration = self.options.exploration * (logarithm / visits).sqrt();
                let bound = exploitation + exploration;
                best = std::hint::select_unpredictable(bound > best.1, (index, bound), best);
            }
            best.0
        });
        parent.first_child as usize + chosen
    }

    /// Backpropagation.
    #[inline(always)]
    fn back_up(&mut self, path: &[(usize, Side)], outcome: Outcome) {
        for &(index, mover) in path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.half_points += u32::from(outcome != Outcome::Win(!mover)) + u32::from(outcome == Outcome::Win(mover));
            node.draws += u32::from(outcome == Outcome::Draw);
            debug_assert!(node.draws <= node.half_points && node.half_points <= 2 * node.visits);
        }
    }

    /// The most visited move with its value, and the most visited line.
    pub fn best(&self) -> Iteration {
        let most_visited = |node: &&Node| self.nodes[node.children()].iter().rev().max_by_key(|child| child.visits);
        let first = most_visited(&&self.nodes[0]).expect("an unfinished position has a move");
        let line = std::iter::successors(Some(first), |node| most_visited(node).filter(|child| child.visits > 0));
        Iteration {
            moves: vec![RootMove::exact(first.cell.into(), Score::new(value(first.playouts())))],
            lines: vec![line.map(|node| node.cell.into()).collect()],
            depth: self.deepest,
        }
    }

    /// The nodes that were visited.
    pub fn to_tree(&self, start: &Position) -> SearchTree {
        let root = start.side_to_move();
        let mut nodes = Vec::new();
        let mut places = vec![0; self.nodes.len()];
        let mut open = vec![(0, None, *start)];
        while let Some((index, parent, before)) = open.pop() {
            let node: Node = self.nodes[index];
            let played = parent.map(|_| before.move_at(node.cell.into()));
            let position = played.map_or(before, |_| before.after_cell(node.cell.into()));
            let playouts = if before.side_to_move() == root { node.playouts() } else { node.playouts().for_opponent() };
            let visited = node.children().rev().filter(|&child| self.nodes[child].visits > 0);
            open.extend(visited.map(|child| (child, Some(nodes.len()), position)));
            places[index] = nodes.len();
            nodes.push(TreeNode {
                value: value(playouts),
                playouts: Some(playouts),
                ..TreeNode::new(parent, played, position.side_to_move())
            });
        }
        let placed = |simulation: &Simulation| Simulation { leaf: places[simulation.leaf], ..*simulation };
        SearchTree { start: *start, nodes, simulations: self.simulations.iter().map(placed).collect() }
    }
}

fn value(playouts: Playouts) -> i32 {
    let lead = i64::from(playouts.wins) - i64::from(playouts.losses);
    (CERTAIN * lead / i64::from(playouts.visits().max(1))) as i32
}

/// Simulation: random moves to the end, or for as long as a game may be.
#[inline(always)]
fn play_out<B: Board>(mut board: B, random: &mut Random) -> B {
    for _ in 0..MAX_PLIES {
        if board.outcome().is_some() {
            break;
        }
        let moves = board.moves();
        board = board.play(moves.nth(random.below(moves.count() as usize) as u32));
    }
    board
}
