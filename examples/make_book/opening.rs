//! The opening book: the positions to solve, and the bytes that their scores give.

use anyhow::{Context, Result};
use inarow::{Game, Position};
use inarow_engine::solve::book::{BOOK_BYTES, BOOK_PLIES, BookIndex, HEADER, SCORE_OFFSET};

use crate::{Scores, children, reachable};

/// The moves to each of the deepest positions. Relatives come together, so that they share a solver's table.
pub fn positions() -> Vec<String> {
    reachable(BOOK_PLIES, |child| child.outcome().is_none()).map(|(moves, _)| moves).collect()
}

/// Scores every earlier position by negamax from the deepest, and returns the book.
pub fn bytes(mut scores: Scores) -> Result<Vec<u8>> {
    negamax(&Position::new(Game::CONNECT4), &mut scores)?;
    let mut bytes = HEADER.to_vec();
    bytes.resize(BOOK_BYTES, 0);
    for (place, score) in scores {
        *bytes.get_mut(place.slot()).context("a position is too deep for this book")? = (score + SCORE_OFFSET) as u8;
    }
    Ok(bytes)
}

fn negamax(position: &Position, scores: &mut Scores) -> Result<i32> {
    if position.outcome().is_some() {
        return Ok(-(position.empty_cells() as i32 / 2 + 1));
    }
    let place = BookIndex::of(position).filter(|place| place.slot() < BOOK_BYTES);
    let place = place.with_context(|| format!("the parent of {position} has no score"))?;
    if !scores.contains_key(&place) {
        let mut best = i32::MIN;
        for (_, child) in children(position) {
            best = best.max(-negamax(&child, scores)?);
        }
        scores.insert(place, best);
    }
    Ok(scores[&place])
}
