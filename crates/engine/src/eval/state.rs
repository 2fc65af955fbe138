//! What a search asks about unfinished positions: their worth, and which moves look best.

use inarow_core::rules::{Board, Cell, Side};

use crate::score::Score;

/// A guess at the worth of unfinished positions, from the board alone.
pub(crate) trait Evaluate<B: Board>: Sync {
    /// The points for `side`, which stays the same throughout a search. It must be less than `DECISIVE` in size.
    fn score(&self, board: &B, side: Side) -> i32;
}

impl<B: Board, E: Evaluate<B>> Evaluate<B> for &E {
    #[inline(always)]
    fn score(&self, board: &B, side: Side) -> i32 {
        (**self).score(board, side)
    }
}

/// What a game keeps up to date as the engine walks the tree. Each thread has a copy, which begins at the root.
///
/// In every method `board` is the position before `cell` is played, and `side` is the side to move at the root.
pub(crate) trait SearchState<B: Board>: Clone + Sync {
    fn make(&mut self, board: &B, cell: Cell);
    fn undo(&mut self, board: &B, cell: Cell);
    /// As [`Evaluate::score`].
    fn value(&self, board: &B, side: Side) -> i32;
    /// How good a move looks to the side that would make it, on the scale of values. It only orders moves.
    fn policy(&self, board: &B, cell: Cell, side: Side) -> i32;
}

/// An evaluation that keeps nothing from one position to the next. Its policy is the value after the move.
#[derive(Clone)]
pub(crate) struct Stateless<E>(pub E);

impl<B: Board, E: Evaluate<B> + Clone> SearchState<B> for Stateless<E> {
    #[inline(always)]
    fn make(&mut self, _: &B, _: Cell) {}

    #[inline(always)]
    fn undo(&mut self, _: &B, _: Cell) {}

    #[inline(always)]
    fn value(&self, board: &B, side: Side) -> i32 {
        self.0.score(board, side)
    }

    #[inline(always)]
    fn policy(&self, board: &B, cell: Cell, side: Side) -> i32 {
        let child = board.play(cell);
        match child.outcome() {
            Some(outcome) => Score::of_outcome(outcome, board.side(), 1).points(),
            None => {
                let sign = if board.side() == side { 1 } else { -1 };
                sign * self.0.score(&child, side)
            }
        }
    }
}
