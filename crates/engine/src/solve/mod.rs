//! Exact solvers. They report nothing that they have not proved: an evaluation may order their moves, and no more.

pub mod book;
mod drop;
mod five;
mod games;
mod proof;
mod prover;
#[warn(missing_docs)]
mod solver;
#[warn(missing_docs)]
mod verdict;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub use drop::{ORDER_FEATURES, OrderWeights, solve_with_order};
pub use games::Reach;
pub use games::has_book;
use inarow_core::rules::{Cell, Outcome, Position};
use inarow_platform::{Budget, Halt};
pub use proof::{MAX_PROOF_POSITIONS, Verified, verify_proof};
pub use solver::{AllMoves, Solution, Solver};
pub use verdict::{Length, Verdict, VerdictPhrase};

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
pub enum Goal {
    /// Who wins.
    Weak,
    /// Who wins, and how soon under best play.
    Exact,
}

/// One question to a solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub goal: Goal,
    /// Admits only results within so many plies.
    pub depth: Option<u32>,
    /// Finding a move that keeps the result can take a search of its own.
    pub wants_move: bool,
}

impl Query {
    pub fn result(goal: Goal) -> Self {
        Self { goal, depth: None, wants_move: false }
    }

    pub fn with_move(goal: Goal) -> Self {
        Self { wants_move: true, ..Self::result(goal) }
    }
}

/// One game's solver with its table. It is given only unfinished positions of that game.
trait Method: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// None if the result lies beyond the query's depth.
    fn solve(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Option<Proved>, Halt>;

    /// A move that keeps a win within `plies` that the side to move is known to have, and a bound on that win.
    fn winning_move(&mut self, position: &Position, plies: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt>;
}
