//! For fitting the network of five in a row, and tuning its search.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record};
use inarow_platform::{Baseline, Budget, Limits, Settings};

use crate::eval::five::Net;
pub use crate::eval::five::features::{FEATURES, features};
pub use crate::eval::five::net::{BIT, POINTS_A_LOGIT};
pub use crate::eval::five::tuning::{TERMS, Tuning};
pub use crate::eval::five::weights::{Weights, set_of};
pub use crate::patterns::shape_count;
use crate::patterns::{FiveBoard, Point, Tactics};
use crate::search::five::{FiveRoot, Vcf};
use crate::search::{Engine, MAX_DEPTH, SearchOptions};

/// What the network sees of a position, and what it makes of it.
pub struct Sight {
    /// For each point in reading order, the mover's shape and the opponent's.
    pub shapes: Vec<[u16; 2]>,
    /// Which policy applies.
    pub is_threatened: bool,
    /// The legal moves that the policy ranks, with their logits.
    pub moves: Vec<(Move, i32)>,
    /// The points for the side to move.
    pub value: i32,
}

/// Follows a game with the network.
pub struct Observer<'a> {
    board: FiveBoard,
    net: Net<'a>,
}

impl<'a> Observer<'a> {
    /// An observer of an unfinished position.
    pub fn new(weights: &'a Weights, position: &Position) -> Self {
        Self { board: FiveBoard::new(position), net: Net::new(weights, position.game()) }
    }

    /// Follows a legal move.
    pub fn play(&mut self, played: Move) {
        self.board.make(Point::at(played.row().zip(played.column()).expect("a stone has a point")));
    }

    /// Nothing where the rules or a quick search of fours decide the move, since no search then relies on the network.
    pub fn look(&mut self) -> Option<Sight> {
        let Self { board, net } = self;
        let (is_threatened, points) = match board.tactics() {
            Tactics::Threatened => (true, board.defences()),
            Tactics::Quiet => (false, board.near_stones()),
            _ => return None,
        };
        let limits = Limits::default();
        let mut vcf = Vcf::quick(Tuning::TUNED.vcf_effort as u32);
        if let Ok(Some(_)) = vcf.win(Baseline, board, &mut Budget::new(&limits).meter()) {
            return None;
        }
        let mut ranked = Vec::new();
        net.rank(board, &points, is_threatened, &mut ranked);
        let legal = ranked.iter().filter(|ranked| board.is_legal(ranked.point()));
        let shapes_at = |point| [board.side(), !board.side()].map(|side| board.shape(point, side).number() as u16);
        Some(Sight {
            shapes: board.grid.game.places().map(Point::at).map(shapes_at).collect(),
            is_threatened,
            moves: legal.map(|ranked| (board.grid.move_at(board.cell(ranked.point())), ranked.logit())).collect(),
            value: net.value(board).points(),
        })
    }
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
