//! For fitting the network of Trinity.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Outlook, Position, Record, Threats, TrinityBoard};
use inarow_platform::{Budget, Limits, Settings};

pub use crate::eval::trinity::features::{CONTEXTS, FEATURES};
use crate::eval::trinity::features::{context, features};
pub use crate::eval::trinity::net::{HEADER, HIDDEN, POINTS, ROWS, SCALE};
use crate::eval::{Evaluate, Stateless, TrinityNet};
use crate::search::{Engine, MAX_DEPTH, SearchOptions};

/// The context and features of an unfinished position. It has none if the rules decide it, since no search then asks.
pub fn inputs(position: &Position) -> Option<(usize, [i16; FEATURES])> {
    let board = position.as_board::<TrinityBoard>()?;
    let is_quiet = board.outlook() == Outlook::Quiet && board.win_next_turn().is_none();
    is_quiet.then(|| (context(board), features(board)))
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

    /// The integer network's points for the side to move.
    pub fn value(&self, position: &Position) -> Result<i32> {
        Ok(self.net.score(board_of(position)?, position.side_to_move()))
    }

    /// The best move in an unfinished position, and its score.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<(Move, i32)> {
        let root = (*board_of(position)?, Stateless(&self.net));
        let options = SearchOptions::new(&Record::new(*position), MAX_DEPTH);
        let best = self.engine.search(Box::new(root), options, &Budget::new(limits))?.best();
        Ok((position.move_at(best.cell), best.score.points()))
    }
}

fn board_of(position: &Position) -> Result<&TrinityBoard> {
    position.as_board().ok_or_else(|| Error::new("the network is for Trinity"))
}
