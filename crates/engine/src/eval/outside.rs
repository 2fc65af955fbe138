//! An evaluation that a binding supplies.

use inarow_core::rules::{Board, Position, Side};

use super::Evaluate;
use crate::score::DECISIVE;

/// A function that gives a position's worth for a side.
pub(crate) struct Outside<F>(pub F);

impl<B: Board + Into<Position>, F: Fn(&Position, Side) -> i32 + Sync> Evaluate<B> for Outside<F> {
    fn score(&self, board: &B, side: Side) -> i32 {
        (self.0)(&(*board).into(), side).clamp(1 - DECISIVE, DECISIVE - 1)
    }
}
