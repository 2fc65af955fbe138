//! What the book or the engine makes of the moves that were played.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position, Record};
use inarow_engine::player::{Analyzer, Value};
use inarow_engine::solve::Verdict;
use inarow_engine::solve::book::book_score;
use inarow_platform::Limits;

use super::Exploration;

/// The engine looks only at the moves that are listed first.
pub const MOST_SEARCHED: usize = 10;

impl Exploration<'_> {
    /// Values each move that ends the game or is in the book, and with an engine the first few others.
    ///
    /// # Errors
    /// If the machine has no room for the engine's tables.
    pub fn add_values(&mut self, mut engine: Option<(&mut Analyzer, &Limits)>) -> Result<()> {
        for (rank, explored) in self.moves.iter_mut().enumerate() {
            let engine = engine.as_mut().filter(|(_, limits)| rank < MOST_SEARCHED && !limits.is_stopped());
            explored.value = value_of(self.record, explored.played, engine)?;
        }
        Ok(())
    }
}

fn value_of(record: &Record, played: Move, engine: Option<&mut (&mut Analyzer, &Limits)>) -> Result<Option<Value>> {
    let mut next = record.clone();
    if record.position().is_foul(played) || next.play_recorded(played).is_err() {
        return Ok(None);
    }
    let known = next.outcome().map(Verdict::finished).or_else(|| from_book(next.position()));
    let value = match (known, engine) {
        (Some(verdict), _) => Some(Value::Proven(verdict)),
        (None, Some((analyzer, limits))) => analyzer.hint(&next, limits)?.value,
        (None, None) => None,
    };
    let is_same_mover = next.position().side_to_move() == record.position().side_to_move();
    Ok(value.map(|value| match value {
        Value::Proven(verdict) => Value::Proven(verdict.before_move()),
        Value::Estimate(score) if !is_same_mover => Value::Estimate(-score),
        same => same,
    }))
}

/// A score counts the discs that the winner has left, so it gives the ply of the win.
fn from_book(position: &Position) -> Option<Verdict> {
    let score = book_score(position)?;
    if score == 0 {
        return Some(Verdict::new(Outcome::Draw, None, true));
    }
    let mover = position.side_to_move();
    let most_plies = position.empty_cells() as u32 + 2 - 2 * score.unsigned_abs();
    // The mover wins after an odd number of plies, and the other side after an even one.
    let plies = most_plies - u32::from((most_plies % 2 == 1) != (score > 0));
    Some(Verdict::new(Outcome::Win(if score > 0 { mover } else { !mover }), Some(plies), true))
}
