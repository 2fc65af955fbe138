//! Likely wins and losses.
//!
//! The search leaves moves out, so a node is lost for certain only if all its moves were searched or lose by the rules.
//! Otherwise the loss is only likely. Its score is then beyond every value of the network's but short of a certain loss,
//! so that the search steers by it, and yet never reports it as proven.

use crate::score::{Score, WIN};

/// The points of a likely win, less its plies from the root.
const LIKELY_WIN: i32 = 30_000;
/// So many points or more, either way, are a win or a loss, likely or certain.
pub(super) const DECIDED: i32 = LIKELY_WIN - 1000;

impl Score {
    /// Whether it is a win, likely or certain.
    #[inline(always)]
    pub fn looks_won(self) -> bool {
        self.points() >= DECIDED
    }

    #[inline(always)]
    pub fn looks_lost(self) -> bool {
        self.points() <= -DECIDED
    }

    /// Whether it looks won or lost.
    #[inline(always)]
    pub(super) fn looks_decided(self) -> bool {
        self.points().abs() >= DECIDED
    }

    /// The nearest score that looks neither won nor lost.
    #[inline(always)]
    pub(super) fn undecided(self) -> Self {
        Self::new(self.points().clamp(1 - DECIDED, DECIDED - 1))
    }

    /// The score of a node that left moves out, any of which might have held.
    #[inline(always)]
    pub(super) fn unproven(self) -> Self {
        if self.is_loss() { self + (WIN - LIKELY_WIN) } else { self }
    }

    /// Likely wins are stored as counted from their own position. The table itself does this only for certain ones.
    #[inline(always)]
    pub(super) fn shift_likely(self, plies: i32) -> Self {
        if self.looks_decided() && !self.is_decisive() { self.nearer_by(plies) } else { self }
    }
}
