//! Searches that work for any game, whoever moves next.

mod engine;
mod node;
mod perft;
mod table;
mod textbook;

pub(crate) use engine::{Engine, Report, Request};
pub use perft::perft;
pub(crate) use textbook::{Method, textbook_search};

use crate::rules::{Board, Outcome, Side};

/// The score of a win, less its plies from the root.
pub const WIN: i32 = 1_000_000_000;
/// The deepest that any search looks.
pub const MAX_DEPTH: u32 = 250;
/// Every score at least this far from 0 is a win or a loss.
pub(crate) const DECISIVE: i32 = WIN - 1000;
const INFINITY: i32 = WIN + 1;

/// A guess at the worth of unfinished positions.
pub(crate) trait Evaluate<B: Board>: Sync {
    /// The worth for `side`, which stays the same throughout a search. It must be less than [`DECISIVE`] in size.
    fn score(&self, board: &B, side: Side) -> i32;
}

#[inline(always)]
fn final_score(outcome: Outcome, side: Side, ply: u32) -> i32 {
    match outcome {
        Outcome::Win(winner) if winner == side => WIN - ply as i32,
        Outcome::Win(_) => ply as i32 - WIN,
        Outcome::Draw => 0,
    }
}
