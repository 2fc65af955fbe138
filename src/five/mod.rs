//! Five in a row on free boards, under any of the three rules: line patterns, a learned value and policy, and searches
//! that are built on them. The plain board in `rules` is its oracle in tests.

mod board;
mod bounded;
mod history;
mod moves;
mod net;
mod pattern;
mod proof;
mod root;
mod search;
mod shape;
#[cfg(test)]
mod tests;
pub mod training;
mod tuning;
mod vcf;
mod weights;

pub(crate) use bounded::Bounded;
pub(crate) use net::POINTS_A_LOGIT;
pub(crate) use proof::{FiveWin, ProofMemory};
pub(crate) use root::{EXACT_MOVES, FiveRoot};
pub(crate) use weights::Weights;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::rules::Game;

static IS_LINKED: AtomicBool = AtomicBool::new(!cfg!(target_family = "wasm"));

/// Turns this module on in WebAssembly. A build that never calls this leaves it out, and is so much smaller.
pub fn link() {
    IS_LINKED.store(true, Relaxed);
}

/// Whether a game is one for this module.
#[inline(always)]
pub(crate) fn plays(game: Game) -> bool {
    IS_LINKED.load(Relaxed) && game.is_five_in_a_row()
}
