//! Helping a person to improve: what went wrong in a game and why, and puzzles. All of it rests on proofs or the rules.

mod idea;
mod mistakes;
mod puzzle;
mod puzzle_maker;
mod sparring;

pub use idea::{Idea, Motif};
pub use mistakes::{Mistake, MistakeKind, leading};
pub use puzzle::{Attempt, Puzzle, longest_puzzle};
pub use puzzle_maker::TOP_LEVEL;
