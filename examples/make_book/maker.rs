//! Making the opening book: the positions to solve, and the book that their scores give.

use std::collections::HashSet;

use inarow::internal::error::{Error, Result};
use inarow::internal::solve::book::{BOOK_BYTES, BOOK_PLIES, HEADER, SCORE_OFFSET, slot};
use inarow::{Game, Position, Record};

/// A book in the making.
pub struct BookMaker {
    bytes: Vec<u8>,
}

impl Default for BookMaker {
    fn default() -> Self {
        let mut bytes = HEADER.to_vec();
        bytes.resize(BOOK_BYTES, 0);
        Self { bytes }
    }
}

impl BookMaker {
    /// The deepest positions that have no score yet. Relatives come together, so that they share a solver's table.
    pub fn unsolved(&self) -> Result<Vec<Record>> {
        let mut level = vec![Record::new(Position::new(Game::CONNECT4))];
        for _ in 0..BOOK_PLIES {
            let (mut next, mut seen) = (Vec::new(), HashSet::new());
            for record in &level {
                for legal in record.position().legal_moves() {
                    let mut child = record.clone();
                    child.play(legal)?;
                    if child.outcome().is_none() && seen.insert(slot(child.position())) {
                        next.push(child);
                    }
                }
            }
            level = next;
        }
        level.retain(|record| slot(record.position()).is_some_and(|slot| self.bytes[slot] == 0));
        Ok(level)
    }

    /// Notes a position's score.
    pub fn insert(&mut self, position: &Position, score: i32) -> Result<()> {
        let slot = slot(position).filter(|_| score.abs() <= 21);
        let slot = slot.ok_or_else(|| Error::new(format!("{position} with score {score} has no place in the book")))?;
        self.bytes[slot] = (score + SCORE_OFFSET) as u8;
        Ok(())
    }

    /// Scores every earlier position by negamax from the deepest, and returns the book.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.negamax(&Position::new(Game::CONNECT4))?;
        Ok(self.bytes)
    }

    fn negamax(&mut self, position: &Position) -> Result<i32> {
        if position.outcome().is_some() {
            return Ok(-(position.empty_cells() as i32 / 2 + 1));
        }
        let slot = slot(position).ok_or_else(|| Error::new(format!("the parent of {position} has no score")))?;
        if self.bytes[slot] == 0 {
            let mut best = i32::MIN;
            for legal in position.legal_moves() {
                best = best.max(-self.negamax(&position.after(legal)?)?);
            }
            self.insert(position, best)?;
        }
        Ok(i32::from(self.bytes[slot]) - SCORE_OFFSET)
    }
}
