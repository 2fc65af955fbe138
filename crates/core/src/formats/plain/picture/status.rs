//! The line beside a picture that says whose turn it is.

use crate::error::Result;
use crate::formats::FormatError;
use crate::formats::stones::side_by_count;
use crate::rules::{Game, Position, Side};

/// What a line such as `O to move: phase 0, 2 placements left` says.
#[derive(Default)]
pub(super) struct Status {
    side: Option<Side>,
    pub phase: Option<usize>,
    placements_left: Option<usize>,
}

impl Status {
    /// Takes lines in lower case.
    pub fn among(notes: &[String]) -> Self {
        let Some((who, rest)) = notes.iter().rev().find_map(|note| note.split_once("to move")) else {
            return Self::default();
        };
        let is_gap = |symbol: char| !symbol.is_alphanumeric();
        let side = who.rsplit(is_gap).find_map(|word| match word {
            "x" | "red" | "black" => Some(Side::X),
            "o" | "yellow" | "white" => Some(Side::O),
            _ => None,
        });
        let (_, after_phase) = rest.split_once("phase").unwrap_or_default();
        let mut numbers = after_phase.split(is_gap).filter_map(|word| word.parse().ok());
        Self { side, phase: numbers.next(), placements_left: numbers.next() }
    }

    pub fn position(&self, game: Game, stones: &[Option<Side>]) -> Result<Position> {
        if game.stones_show_turn() {
            let side = self.side.map_or_else(|| side_by_count(stones), Ok)?;
            return Position::from_stones(game, stones, side, 0, 1);
        }
        if let Self { side: Some(side), phase: Some(phase), placements_left: Some(left) } = *self {
            return Position::from_stones(game, stones, side, phase, left);
        }
        // Once the game is over, the turn does not matter.
        let position = Position::from_stones(game, stones, Side::X, 0, 2)?;
        if position.outcome().is_some() { Ok(position) } else { Err(FormatError::NoStatus { game }.into()) }
    }
}
