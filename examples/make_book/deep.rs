//! The deep book: the positions to solve, and the bytes that their scores give.

use std::collections::HashSet;

use inarow::internal::solve::book::{BLOCK_BYTES, BookIndex, DEEP_HEADER, DEEP_OFFSET, DEEP_PLIES, FIRST_BLOCK};
use inarow::{Game, Position};

use crate::{Scores, children};

/// The moves that do not lose at once.
fn safe_children(position: &Position) -> impl Iterator<Item = (usize, Position)> {
    children(position).filter(|(_, child)| children(child).all(|(_, reply)| reply.outcome().is_none()))
}

/// The moves to each position that safe moves lead to. Relatives come together, so that they share a solver's table.
pub fn positions() -> Vec<String> {
    let mut level = vec![(0_u64, Position::new(Game::CONNECT4))];
    for _ in 0..DEEP_PLIES {
        let mut seen = HashSet::new();
        let next = level.iter().flat_map(|(moves, position)| {
            safe_children(position).map(move |(column, child)| (10 * moves + column as u64, child))
        });
        level = next.filter(|(_, child)| seen.insert(BookIndex::of(child))).collect();
    }
    level.retain(|(_, position)| safe_children(position).next().is_some());
    level.into_iter().map(|(moves, _)| moves.to_string()).collect()
}

pub fn bytes(scores: Scores) -> Vec<u8> {
    let mut stored: Vec<_> = scores.into_iter().filter(|(_, score)| score.abs() < DEEP_OFFSET).collect();
    stored.sort();
    // Block 0 is empty, and serves each stacking that has no scores.
    let mut bytes = DEEP_HEADER.to_vec();
    bytes.resize(FIRST_BLOCK + BLOCK_BYTES, 0);
    for (group, number) in stored.chunk_by(|one, other| one.0.stacking == other.0.stacking).zip(1_u16..) {
        let stacking = group[0].0.stacking;
        bytes[DEEP_HEADER.len() + 2 * stacking..][..2].copy_from_slice(&number.to_le_bytes());
        let mut block = [0; BLOCK_BYTES];
        for (place, score) in group {
            block[place.colouring / 2] |= ((score + DEEP_OFFSET) as u8) << (place.colouring % 2 * 4);
        }
        bytes.extend(block);
    }
    bytes
}
