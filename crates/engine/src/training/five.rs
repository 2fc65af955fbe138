//! For fitting the network of five in a row.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Record};
use inarow_platform::{Budget, Limits, Settings};

use crate::eval::five::Net;
pub use crate::eval::five::net::{BIT, CLIP, EMBEDDING_SCALE, LARGEST_VALUE, LAYER_SCALE, POINTS_A_LOGIT};
pub use crate::eval::five::tuning::{TERMS, Tuning};
use crate::eval::five::weights::distance;
pub use crate::eval::five::weights::{
    DISTANCES, FEATURES, HEADER, HIDDEN, SETS, WIDTH, Weights, features, layout, set_of,
};
use crate::patterns::{FiveBoard, POINTS, Point, PointSet, Tactics};
pub use crate::patterns::{shape_count, strongest};
use crate::search::five::FiveRoot;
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

/// What the engine's own integer network makes of a position.
pub struct Outputs {
    /// The points for the side to move.
    pub value: i32,
    /// For each of [`Inputs::moves`], its logit.
    pub logits: Vec<i32>,
}

/// The inputs before each move of a game. There are none where the rules decide the move, since no search then asks.
pub fn inputs(record: &Record) -> Vec<Option<Inputs>> {
    before_each_move(record, |board, is_threatened, points| {
        let sides = [board.side(), !board.side()];
        let mut counts = [[0; FEATURES]; 2];
        for (counts, side) in counts.iter_mut().zip(sides) {
            for feature in board.empty.points().flat_map(|point| features(board.shape(point, side).number())) {
                counts[feature] += 1;
            }
        }
        let moves = points.points().map(|point| MoveInputs {
            played: board.grid.move_at(board.cell(point)),
            shapes: sides.map(|side| board.shape(point, side).number() as u16),
            distances: [0, 1].map(|back| distance(point.index() + POINTS - board.last_move(back).index()) as u8),
        });
        Inputs { counts, is_threatened, moves: moves.collect() }
    })
}

/// The outputs for each of a game's [`inputs`].
pub fn outputs(record: &Record, weights: &Weights) -> Vec<Option<Outputs>> {
    let mut net = Net::new(weights, &FiveBoard::new(record.start()));
    before_each_move(record, |board, is_threatened, points| {
        let mut ranked = Vec::new();
        net.rank(board, points, is_threatened, &mut ranked);
        Outputs { value: net.value(board).points(), logits: ranked.iter().map(|ranked| ranked.logit()).collect() }
    })
}

/// Calls `look` with the board, whether the mover is threatened, and the points that the policy ranks.
fn before_each_move<T>(record: &Record, mut look: impl FnMut(&FiveBoard, bool, &PointSet) -> T) -> Vec<Option<T>> {
    let mut board = FiveBoard::new(record.start());
    let mut found = Vec::new();
    for place in record.moves().iter().filter_map(|played| played.row().zip(played.column())) {
        found.push(match board.tactics() {
            Tactics::Threatened => Some(look(&board, true, &board.defences())),
            Tactics::Quiet => Some(look(&board, false, &board.near_stones())),
            _ => None,
        });
        board.make(Point::at(place));
    }
    found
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
        let root = FiveRoot::new(record, self.weights, self.tuning);
        let options = SearchOptions::new(record, limits.depth.unwrap_or(MAX_DEPTH));
        let best = self.engine.search(Box::new(root), options, &Budget::new(limits))?.best();
        Ok((record.position().move_at(best.cell), best.score.points()))
    }
}
