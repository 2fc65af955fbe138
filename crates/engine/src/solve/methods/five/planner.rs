//! Chooses the attacker's move where the search sees no win yet, by a best-first search of the kind of proof numbers.
//!
//! A leaf is a short search of the engine's, and its *cost* a guess at the work of a proof, which falls as the score
//! rises. The attacker needs its cheapest move, and the defender's replies add up. A line that keeps a good score but
//! never gets anywhere grows ever dearer, and is left. Nothing here is taken for proved.

use std::collections::HashMap;

use inarow_core::rules::{Bits, Side};
use inarow_platform::{Cpu, OutOfBudget};

use super::DEEPEST;
use crate::patterns::{FiveBoard, Point, Tactics};
use crate::score::Score;
use crate::search::five::SelectiveSearch;

/// From this score on, a proof nearly always follows, so that a leaf costs nothing.
const SURE: i32 = 1500;
/// An attack that goes on and on often keeps such a score to the end. So after some plies, each asks for so much more.
const PATIENT_PLIES: i32 = 14;
const SURE_A_PLY: i32 = 60;
/// A leaf costs e times as much for every so many points that it falls short.
const POINTS_A_FACTOR: f32 = 200.0;
const HOPELESS: f32 = 1e9;
/// What each ply adds to the cost of a line.
const PLY_COST: f32 = 0.3;
/// Another move of the attacker's is opened only once those that are open cost so many times as much.
const RELUCTANCE: f32 = 1.5;
/// The nodes for a leaf that costs 1 or less. A dearer one gets up to ten times as many.
const LEAF_NODES: f32 = 10_000.0;
/// With more stones than this, a position is seldom its own mirror image.
const MOST_SYMMETRICAL_STONES: u32 = 6;

/// One side's plans, which last from one call to the next.
pub(super) struct Planner {
    attacker: Side,
    nodes: HashMap<u64, Node>,
    openings: u64,
}

struct Node {
    /// The moves that are open, each with the key of its position.
    edges: Vec<(Point, u64)>,
    /// Those, their mirror images, and the moves that were refuted.
    tried: Vec<Point>,
    /// The best of the other moves, which stands for them all.
    rest: Leaf,
    cost: f32,
}

#[derive(Clone, Copy)]
struct Leaf {
    best: Option<Point>,
    cost: f32,
}

impl Planner {
    pub fn new(attacker: Side) -> Self {
        Self { attacker, nodes: HashMap::new(), openings: 0 }
    }

    /// A move of the attacker's that leads to a sure score against every reply, if opening so many moves finds one.
    pub fn plan(
        &mut self,
        search: &mut SelectiveSearch<impl Cpu>,
        most_openings: u64,
    ) -> Result<Option<Point>, OutOfBudget> {
        debug_assert_eq!(search.board.side(), self.attacker);
        let key = search.board.key();
        if !self.nodes.contains_key(&key) {
            let leaf = self.evaluate(search, &[])?;
            // Nearly every position is such a one, and is not worth keeping.
            if leaf.cost == 0.0 {
                return Ok(leaf.best);
            }
            self.nodes.insert(key, Node::new(leaf));
        }
        let last_opening = self.openings.saturating_add(most_openings);
        loop {
            let edge = self.update(key, true);
            let node = &self.nodes[&key];
            if node.cost == 0.0 {
                return Ok(edge.or(node.rest.best));
            }
            if node.cost >= HOPELESS || self.openings > last_opening {
                return Ok(None);
            }
            self.descend(search)?;
        }
    }

    /// Gives up a move that could not be proved.
    pub fn refute(&mut self, search: &mut SelectiveSearch<impl Cpu>, point: Point) -> Result<(), OutOfBudget> {
        let node = self.nodes.entry(search.board.key()).or_insert(Node::new(Leaf { best: Some(point), cost: 0.0 }));
        node.edges.retain(|&(open, _)| open != point);
        if node.rest.best == Some(point) { self.set_aside(search, point) } else { Ok(()) }
    }

    /// Follows the attacker's cheapest moves and the defender's dearest, and opens one move more at their end.
    fn descend(&mut self, search: &mut SelectiveSearch<impl Cpu>) -> Result<(), OutOfBudget> {
        search.meter.tick()?;
        let key = search.board.key();
        let is_attacking = search.board.side() == self.attacker;
        let edge = self.update(key, is_attacking);
        let node = &self.nodes[&key];
        // It has been settled by way of another order of moves.
        if node.cost == 0.0 || node.cost >= HOPELESS {
            return Ok(());
        }
        match edge {
            Some(point) => {
                search.make(point);
                self.descend(search)?;
                search.undo();
            }
            None => self.open(search, node.rest.best.expect("a leaf with no move is settled"))?,
        }
        self.update(key, is_attacking);
        Ok(())
    }

    fn open(&mut self, search: &mut SelectiveSearch<impl Cpu>, point: Point) -> Result<(), OutOfBudget> {
        let child = search.board.key_after(point);
        if !self.nodes.contains_key(&child) {
            search.make(point);
            let leaf = self.evaluate(search, &[])?;
            search.undo();
            self.nodes.insert(child, Node::new(leaf));
        }
        self.set_aside(search, point)?;
        self.node(&search.board).edges.push((point, child));
        self.openings += 1;
        Ok(())
    }

    /// Takes a move out of the rest. If the budget ends first, nothing has changed.
    fn set_aside(&mut self, search: &mut SelectiveSearch<impl Cpu>, point: Point) -> Result<(), OutOfBudget> {
        let mut tried = self.node(&search.board).tried.clone();
        tried.extend(images(&search.board, point));
        let rest = self.evaluate(search, &tried)?;
        let node = self.node(&search.board);
        node.tried = tried;
        node.rest = rest;
        Ok(())
    }

    fn node(&mut self, board: &FiveBoard) -> &mut Node {
        self.nodes.get_mut(&board.key()).expect("the position is on the path")
    }

    /// Works out a node's cost from its children's. Returns the open move to follow, or none for the rest.
    fn update(&mut self, key: u64, is_attacking: bool) -> Option<Point> {
        let node = &self.nodes[&key];
        let edges = node.edges.iter().map(|(point, child)| (*point, self.nodes[child].cost));
        let (edge, cost) = if is_attacking {
            let cheapest = edges.min_by(|one, other| one.1.total_cmp(&other.1));
            let edge = cheapest.filter(|&(_, cost)| cost <= RELUCTANCE * node.rest.cost);
            (edge, edge.map_or(node.rest.cost, |(_, cost)| cost))
        } else {
            let dearest = edges.clone().max_by(|one, other| one.1.total_cmp(&other.1));
            let total = node.rest.cost + edges.map(|(_, cost)| cost).sum::<f32>();
            (dearest.filter(|&(_, cost)| cost > node.rest.cost), total)
        };
        let cost = if cost == 0.0 { 0.0 } else { HOPELESS.min(cost + PLY_COST) };
        self.nodes.get_mut(&key).expect("it was just read").cost = cost;
        edge.map(|(point, _)| point)
    }

    /// The best of the moves that are not among `tried`.
    fn evaluate(&self, search: &mut SelectiveSearch<impl Cpu>, tried: &[Point]) -> Result<Leaf, OutOfBudget> {
        let is_attacking = search.board.side() == self.attacker;
        let sure = SURE + SURE_A_PLY * (search.board.plies() as i32 - PATIENT_PLIES).max(0);
        let leaf = |best, score: Score| Leaf { best, cost: cost_of(if is_attacking { score } else { -score }, sure) };
        let no_move = leaf(None, Score::loss_in(2));
        let block = match search.board.tactics() {
            Tactics::Win { first, plies } => return Ok(leaf(Some(first), Score::win_in(plies))),
            Tactics::Drawn => return Ok(Leaf { best: None, cost: HOPELESS }),
            Tactics::Lost => return Ok(no_move),
            Tactics::Forced(block) if tried.contains(&block) => return Ok(no_move),
            Tactics::Forced(block) => Some(block),
            Tactics::Threatened | Tactics::Quiet => None,
        };
        let before = search.meter.nodes();
        let mut found = no_move;
        for depth in 1..=DEEPEST {
            let (score, best) = search.best_except(tried, depth)?;
            let Some(best) = block.or(best) else { return Ok(no_move) };
            found = leaf(Some(best), score);
            let nodes = LEAF_NODES * libm::sqrtf(found.cost.clamp(1.0, 100.0));
            if score.looks_won() || score.looks_lost() || (search.meter.nodes() - before) as f32 > nodes {
                break;
            }
        }
        Ok(found)
    }
}

impl Node {
    fn new(rest: Leaf) -> Self {
        Self { edges: Vec::new(), tried: Vec::new(), rest, cost: rest.cost }
    }
}

/// The cost of a leaf in which the attacker has this score.
fn cost_of(score: Score, sure: i32) -> f32 {
    match score.points() {
        points if points >= sure || score.looks_won() => 0.0,
        _ if score.looks_lost() => HOPELESS,
        points => HOPELESS.min(libm::expf((sure - points) as f32 / POINTS_A_FACTOR)),
    }
}

/// A point, with its images under the symmetries that the position has.
fn images(board: &FiveBoard, point: Point) -> Vec<Point> {
    let grid = &board.grid;
    let mut images = vec![point];
    if grid.game.cells() as u32 - board.empty_count <= MOST_SYMMETRICAL_STONES {
        for symmetry in grid.game.symmetries() {
            let image = |cell| Point::at(symmetry.apply(grid.game, grid.place(cell)));
            if board.stones.iter().all(|stones| stones.cells().all(|cell| stones.has(board.cell(image(cell))))) {
                images.push(image(board.cell(point)));
            }
        }
    }
    images
}
