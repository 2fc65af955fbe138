//! Proof files: a winner's whole strategy, which anyone can check by the rules alone.
//!
//! Four header lines are followed by `POSITION<TAB>MOVE` for each position that the strategy
//! can reach with the winner to move.

mod export;
mod positions;
mod verify;

pub use verify::{Verified, verify_proof};

const FIRST_LINE: &str = "inarow-proof 1";
/// The most positions in a proof that is written or read.
pub const MAX_PROOF_POSITIONS: usize = 20_000_000;
