//! The deep book: the positions to solve, and the bytes that their scores give.

use std::collections::HashMap;

use inarow::internal::solve::book::{BLOCK_BYTES, DEEP_HEADER, DEEP_OFFSET, DEEP_PLIES, FIRST_BLOCK, Place};
use inarow::{Game, Position};

use crate::{Scores, children};

/// How much people like each column.
const LIKING: [f32; 7] = [2.0, 3.0, 4.0, 5.0, 4.0, 3.0, 2.0];
/// The positions are sorted into this many groups, by how likely they are.
const TIERS: usize = 5;

/// The moves that do not lose at once.
fn safe_children(position: &Position) -> impl Iterator<Item = (usize, Position)> {
    children(position).filter(|(_, child)| children(child).all(|(_, reply)| reply.outcome().is_none()))
}

/// The moves to each position that safe moves lead to.
///
/// The likeliest come first, so that an unfinished book is useful. Within a tier relatives come together, so that they share a solver's table.
pub fn positions() -> Vec<String> {
    let mut level = vec![(0_u64, Position::new(Game::CONNECT4), 1.0_f32)];
    for _ in 0..DEEP_PLIES {
        let (mut next, mut indexes) = (Vec::new(), HashMap::new());
        for (moves, position, chance) in level {
            let safe: Vec<_> = safe_children(&position).collect();
            let total: f32 = safe.iter().map(|&(column, _)| LIKING[column - 1]).sum();
            for (column, child) in safe {
                let index = *indexes.entry(Place::of(&child)).or_insert(next.len());
                if index == next.len() {
                    next.push((10 * moves + column as u64, child, 0.0));
                }
                next[index].2 += chance * LIKING[column - 1] / total;
            }
        }
        level = next;
    }
    let has_choice = |(_, position, _): &(u64, Position, f32)| safe_children(position).nth(1).is_some();
    let mut ranked: Vec<_> = level.into_iter().filter(has_choice).map(|(moves, _, chance)| (moves, chance)).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let tier = ranked.len().div_ceil(TIERS);
    ranked.chunks_mut(tier).for_each(|tier| tier.sort_by_key(|&(moves, _)| moves));
    ranked.into_iter().map(|(moves, _)| moves.to_string()).collect()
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
