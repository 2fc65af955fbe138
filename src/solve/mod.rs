//! Exact solvers. They use no evaluation, and report nothing that they have not proved.

mod book;
mod book_maker;
mod drop;
mod proof;
mod prover;
mod solver;

pub use book::{BOOK_PLIES, book_score, load_book};
pub use book_maker::BookMaker;
pub use drop::tune_order;
pub use proof::{MAX_PROOF_POSITIONS, Verified, verify_proof};
pub use solver::{Solution, Solver, Verdict};

use crate::rules::{Cell, Outcome};

/// What a solver proved about an unfinished position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Proved {
    outcome: Outcome,
    /// The plies to the win: exact if the goal was [`Goal::Exact`], and otherwise an upper bound if known.
    plies: Option<u32>,
    best: Option<Cell>,
}

/// How much there is to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Who wins.
    Weak,
    /// Who wins, and how soon under best play.
    Exact,
}
