//! Going through a game to find where its result changed.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Record, Side};
use inarow_platform::{Budget, Limits};

use super::hybrid::{ProofPriority, solver_nodes};
use super::{Analyzer, Value};
use crate::solve::Verdict;

/// A move that made the proven result worse for the side that played it.
#[derive(Clone, Debug)]
pub struct TurningPoint {
    /// The number of plies before the move.
    pub ply: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: Move,
    /// The result before it, with plies counted from there.
    pub before: Verdict,
    /// The result after it, with plies counted from there.
    pub after: Verdict,
    /// A move that would have kept the result.
    pub better: Move,
    /// The best play after the move.
    pub refutation: Vec<Move>,
}

/// What is known of a game so far.
#[derive(Clone, Debug)]
pub struct Review {
    /// The value of the start and of the position after each move, or none where the review has not got to.
    pub values: Vec<Option<Value>>,
    /// The best move in each position that was valued.
    pub best: Vec<Option<Move>>,
    /// In the order of the game. Only a move between two proven positions can be one.
    pub turning_points: Vec<TurningPoint>,
}

impl Analyzer {
    /// Values each position as `perfect` would within `limits`, from the last to the first so that each helps with the next.
    #[doc(hidden)]
    pub fn review(&mut self, record: &Record, limits: &Limits, mut on_update: impl FnMut(&Review)) -> Result<Review> {
        let count = record.positions().len();
        let mut review = Review { values: vec![None; count], best: vec![None; count], turning_points: Vec::new() };
        for ply in (0..count).rev().take_while(|_| !limits.is_stopped()) {
            let so_far = record.up_to(ply);
            if let Some(outcome) = so_far.outcome() {
                review.values[ply] = Some(Value::result(outcome));
                continue;
            }
            let side = so_far.position().side_to_move();
            let choice = self.hybrid.best_move(&so_far, limits, ProofPriority::Wanted.into(), &mut |_| {})?;
            review.values[ply] = choice.value;
            review.best[ply] = Some(choice.best);
            if let Some(before) = review.verdict(ply)
                && let Some(after) = review.verdict(ply + 1)
                && worth(after.outcome, side) < worth(before.outcome, side)
            {
                let next = &record.positions()[ply + 1];
                let budget = Budget::new(limits);
                let refutation =
                    self.hybrid.proven_line(next, &[], after, &budget.slice(solver_nodes(next, limits)))?;
                let played = record.moves()[ply];
                let point = TurningPoint { ply, side, played, before, after, better: choice.best, refutation };
                review.turning_points.insert(0, point);
            }
            on_update(&review);
        }
        Ok(review)
    }
}

impl Review {
    /// What is proven of the position after so many plies.
    pub fn verdict(&self, ply: usize) -> Option<Verdict> {
        self.values.get(ply).copied()??.verdict()
    }
}

/// A result as 1, 0 or -1 for `side`.
pub fn worth(outcome: Outcome, side: Side) -> i32 {
    match outcome {
        Outcome::Win(winner) if winner == side => 1,
        Outcome::Win(_) => -1,
        Outcome::Draw => 0,
    }
}
