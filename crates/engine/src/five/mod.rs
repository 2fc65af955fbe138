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
