//! Exact solvers. They report nothing that they have not proved: an evaluation may order their moves, and no more.
//!
//! A [`Solver`] puts a query to the one scheduler, in `schedule`. That gives turns to the methods that the game has:
//! `drop` for drop games, and those of `methods` for the rest. Each adds what it proves to the position's `knowledge`,
//! from which every answer is read, whether or not the work was finished. `gomoku` has the stored proof of that game.

pub mod book;
mod drop;
mod games;
pub mod gomoku;
mod knowledge;
mod line;
mod methods;
mod parts;
mod proof;
mod schedule;
mod solver;
mod verdict;

use inarow_core::rules::Side;

pub use drop::training as drop_training;

pub use games::{Reach, has_book};
pub use methods::FiveAttack as Attack;
pub use parts::{Fact, NEVER, Question, Spans};
pub use proof::Proof;
pub(crate) use solver::WinWithin;
pub use solver::{AllMoves, Solution, Solver};
pub use verdict::{Length, Verdict, VerdictPhrase};

/// How much there is to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Who wins.
    Weak,
    /// Who wins, with a win as short as a little more work makes it.
    Short,
    /// Who wins, and how soon under best play.
    Exact,
}

/// The nodes that [`Goal::Short`] spends on the length.
const SHORTENING_NODES: u64 = 30_000;

/// One question to a solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub goal: Goal,
    /// Admits only results within so many plies.
    pub depth: Option<u32>,
    /// Asks only whether this side wins.
    pub attacker: Option<Side>,
    /// Finding a move that keeps the result can take a search of its own.
    pub wants_move: bool,
    /// The most nodes for the length of a win, once the winner is known.
    pub length_nodes: u64,
}

impl Query {
    pub fn result(goal: Goal) -> Self {
        let length_nodes = if goal == Goal::Short { SHORTENING_NODES } else { u64::MAX };
        Self { goal, depth: None, attacker: None, wants_move: false, length_nodes }
    }

    pub fn with_move(goal: Goal) -> Self {
        Self { wants_move: true, ..Self::result(goal) }
    }
}
