//! What an analysis of five in a row is to look for.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position};
use inarow_engine::search::USUAL_LINES;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Focus {
    pub tool: Tool,
    /// How many of the best moves get a row.
    pub lines: usize,
    /// The only moves to search, as they were typed. None means all.
    pub moves: String,
}

impl Default for Focus {
    fn default() -> Self {
        Self { tool: Tool::Best, lines: USUAL_LINES, moves: String::new() }
    }
}

impl Focus {
    pub(crate) fn chosen_moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.moves.replace(',', " ").split_whitespace().map(|name| position.parse_move(name)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Best,
    /// The other side's best moves, if the side to move passed.
    Threat,
    LevelMove,
    LevelPair,
    /// A win by fours alone.
    Fours,
    /// A win by fours and threes.
    Threats,
}
