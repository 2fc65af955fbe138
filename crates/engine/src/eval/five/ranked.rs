//! Moves as the policy ranks them.
//!
//! A move's *logit* is the logarithm of its odds. Its *surprise* is how far that falls short of certainty: 0 for the
//! only move, and a [`BIT`] more each time that its probability halves.

use super::BIT;
use crate::patterns::{POINTS, Point};

/// A move with its logit, as one number that orders by the logit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked(i32);

impl Ranked {
    const TAKEN: Self = Self(i32::MIN);

    #[inline(always)]
    pub fn new(point: Point, logit: i32) -> Self {
        Self(logit.wrapping_mul(POINTS as i32) | point.index() as i32)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> POINTS.ilog2()
    }

    /// The logit that is certain among these moves: the logarithm of the sum of their odds.
    #[inline(always)]
    pub fn certainty(moves: &[Self]) -> i32 {
        const FRACTION_BITS: u32 = 16;
        const ONE: u32 = 1 << FRACTION_BITS;
        let best = Self::highest(moves).logit();
        let mut total = 0_u32;
        for ranked in moves {
            let gap = (best - ranked.logit()).min(FRACTION_BITS as i32 * BIT) as u32;
            // Two to the power of a fraction is close enough to a straight line.
            let odds = ONE - gap % BIT as u32 * (ONE / 2 / BIT as u32);
            total += odds >> (gap / BIT as u32);
        }
        let whole_bits = total.max(ONE).ilog2();
        let fraction = (total >> (whole_bits - BIT.ilog2())) % BIT as u32;
        best + (whole_bits - FRACTION_BITS) as i32 * BIT + fraction as i32
    }

    /// Removes the best of the moves that are left. Both passes are vectorised, which beats a sort.
    #[inline(always)]
    pub fn take_best(moves: &mut [Self]) -> Option<Self> {
        let best = Self::highest(moves);
        for other in moves {
            *other = if *other == best { Self::TAKEN } else { *other };
        }
        (best != Self::TAKEN).then_some(best)
    }

    #[inline(always)]
    fn highest(moves: &[Self]) -> Self {
        moves.iter().fold(Self::TAKEN, |best, &other| best.max(other))
    }
}
