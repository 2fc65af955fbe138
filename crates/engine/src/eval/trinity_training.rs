//! What the program that fits the Trinity network needs of the library: its shape, its inputs, and a search with it.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Outlook, Position, Record, Threats, TrinityBoard};
use inarow_platform::{Budget, Limits, Settings};

pub use super::trinity_features::{CONTEXTS, FEATURES};
use super::trinity_features::{context, features};
use super::trinity_net::TrinityNet;
pub use super::trinity_net::{HEADER, HIDDEN, POINTS, ROWS, SCALE};
use crate::search::{Engine, MAX_DEPTH, SearchOptions, Stateless};

/// The context and features of an unfinished position. It has none if the rules decide it, since no search then asks.
pub fn inputs(position: &Position) -> Option<(usize, [i16; FEATURES])> {
    let board = position.as_board::<TrinityBoard>()?;
    (board.outlook() == Outlook::Quiet && board.win_next_turn().is_none()).then(|| (context(board), features(board)))
}

/// The engine with weights of the caller's own.
pub struct Trainee {
    engine: Engine,
    net: TrinityNet,
}

impl Trainee {
    /// Takes the contents of a weights file.
    pub fn new(weights: &[u8]) -> Result<Self> {
        Ok(Self { engine: Engine::new(&Settings::default().hash_mib(1)), net: TrinityNet::from_bytes(weights)? })
    }

    /// The best move in an unfinished position, and its score.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<(Move, i32)> {
        let board = position.as_board::<TrinityBoard>().ok_or_else(|| Error::new("the network is for Trinity"))?;
        let options = SearchOptions::new(&Record::new(*position), MAX_DEPTH);
        let best = self.engine.search(Box::new((*board, Stateless(&self.net))), options, &Budget::new(limits))?;
        Ok((position.move_at(best.moves[0].0), best.moves[0].1))
    }
}
