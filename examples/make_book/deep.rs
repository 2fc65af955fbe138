//! The deep book: the positions to solve, and the bytes that their scores give.

use inarow::Position;
use inarow_engine::solve::book::{BLOCK_BYTES, DEEP_HEADER, DEEP_OFFSET, DEEP_PLIES, FIRST_BLOCK};

use crate::{Scores, children, reachable};

/// Whether the move to a position does not lose at once.
fn is_safe(child: &Position) -> bool {
    children(child).all(|(_, reply)| reply.outcome().is_none())
}

/// The moves to each position that safe moves lead to, and that has one itself.
pub fn positions() -> Vec<String> {
    let playable =
        reachable(DEEP_PLIES, is_safe).filter(|(_, position)| children(position).any(|(_, child)| is_safe(&child)));
    playable.map(|(moves, _)| moves).collect()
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
