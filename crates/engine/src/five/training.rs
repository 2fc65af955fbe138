//! What the program that fits the network needs of the library: its shape, its inputs, and a search with it.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Record};
use inarow_platform::{Budget, Limits, Settings};

use super::board::{FiveBoard, POINTS, point_at};
use super::moves::Tactics;
pub use super::net::{BIT, CLIP, EMBEDDING_SCALE, LAYER_SCALE, POINTS_A_LOGIT};
use super::root::FiveRoot;
pub use super::shape::{shape_count, strongest};
pub use super::tuning::{TERMS, Tuning};
pub use super::weights::DISTANCES;
use super::weights::distance;
pub use super::weights::{FEATURES, HEADER, HIDDEN, SETS, WIDTH, Weights, features, layout, set_of};
use crate::search::{Engine, MAX_DEPTH, SearchOptions};

/// What the network sees of a position.
pub struct Inputs {
    /// How often each feature occurs, for the side to move and for the other.
    pub counts: [[u16; FEATURES]; 2],
    /// Which policy applies.
    pub is_threatened: bool,
    /// The moves that the policy ranks.
    pub moves: Vec<MoveInputs>,
}

/// What the policy sees of a move.
#[derive(Clone, Copy)]
pub struct MoveInputs {
    /// The move.
    pub played: Move,
    /// The mover's shape and the opponent's.
    pub shapes: [u16; 2],
    /// From the last move and from the one before.
    pub distances: [u8; 2],
}

/// The inputs before each move of a game. There are none where the rules decide the move, since no search then asks.
pub fn inputs(record: &Record) -> Vec<Option<Inputs>> {
    let mut board = FiveBoard::new(record.start(), [None; 2]);
    let points = record.moves().iter().filter_map(|played| played.row().zip(played.column())).map(point_at);
    let before_each = points.map(|point| {
        let inputs = inputs_of(&board);
        board.make(point);
        inputs
    });
    before_each.collect()
}

fn inputs_of(board: &FiveBoard) -> Option<Inputs> {
    let (is_threatened, points) = match board.tactics() {
        Tactics::Threatened => (true, board.defences()),
        Tactics::Quiet => (false, board.near_stones()),
        _ => return None,
    };
    let (sides, mut counts) = ([board.side, !board.side], [[0; FEATURES]; 2]);
    for (counts, side) in counts.iter_mut().zip(sides) {
        board.points(&board.empty).flat_map(|point| features(board.shape(point, side))).for_each(|at| counts[at] += 1);
    }
    let moves = board.points(&points).map(|point| MoveInputs {
        played: board.grid.move_at(board.cell(point)),
        shapes: sides.map(|side| board.shape(point, side) as u16),
        distances: [0, 1].map(|back| distance(point + POINTS - board.last_move(back)) as u8),
    });
    Some(Inputs { counts, is_threatened, moves: moves.collect() })
}

/// The engine with weights and a tuning of the caller's own.
pub struct Trainee<'a> {
    engine: Engine,
    weights: &'a Weights,
    tuning: Tuning,
}

impl<'a> Trainee<'a> {
    /// An engine with an empty table.
    pub fn new(weights: &'a Weights, tuning: Tuning, settings: &Settings) -> Self {
        Self { engine: Engine::new(settings), weights, tuning }
    }

    /// The best move in an unfinished game, and its score.
    pub fn search(&mut self, record: &Record, limits: &Limits) -> Result<(Move, i32)> {
        let (root, options) = (
            FiveRoot::new(record, self.weights).tuned(self.tuning),
            SearchOptions::new(record, limits.depth.unwrap_or(MAX_DEPTH)),
        );
        let (best, score) = self.engine.search(Box::new(root), options, &Budget::new(limits))?.moves[0];
        Ok((record.position().move_at(best), score))
    }
}
