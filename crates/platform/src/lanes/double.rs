//! Bitboards of two words, as one vector of their low words and one of their high.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Lanes;

/// No vector has more lanes.
const WIDEST: usize = 8;

#[derive(Clone, Copy)]
pub struct Double<L> {
    pub(super) low: L,
    pub(super) high: L,
}

/// Lets a processor that has vectors of one word use them in twos.
macro_rules! doubled {
    ($($cpu:ty),*) => {$(
        impl Vectors<u128> for $cpu {
            type Lanes = super::double::Double<<Self as Vectors<u64>>::Lanes>;

            #[inline(always)]
            fn no_cells(self) -> Self::Lanes {
                let words = Vectors::<u64>::no_cells(self);
                Self::Lanes { low: words, high: words }
            }
        }
    )*};
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Lanes<u64>> $operator for Double<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<L: Lanes<u64>> Not for Double<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

/// By 1 to 63 places, like the other shift.
impl<L: Lanes<u64>> Shl<u32> for Double<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: u32) -> Self {
        Self { low: self.low << places, high: (self.high << places) | (self.low >> (64 - places)) }
    }
}

impl<L: Lanes<u64>> Shr<u32> for Double<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        Self { low: (self.low >> places) | (self.high << (64 - places)), high: self.high >> places }
    }
}

impl<L: Lanes<u64>> Lanes<u128> for Double<L> {
    const WIDTH: usize = L::WIDTH;

    #[inline(always)]
    fn splat(self, cells: u128) -> Self {
        Self { low: self.low.splat(cells as u64), high: self.high.splat((cells >> 64) as u64) }
    }

    #[inline(always)]
    fn load(self, from: &[u128]) -> Self {
        let mut low = [0; WIDEST];
        let mut high = [0; WIDEST];
        for (lane, &cells) in from[..L::WIDTH].iter().enumerate() {
            low[lane] = cells as u64;
            high[lane] = (cells >> 64) as u64;
        }
        Self { low: self.low.load(&low), high: self.high.load(&high) }
    }

    #[inline(always)]
    fn store(self, into: &mut [u128]) {
        let mut low = [0; WIDEST];
        let mut high = [0; WIDEST];
        self.low.store(&mut low);
        self.high.store(&mut high);
        for (lane, cells) in into[..L::WIDTH].iter_mut().enumerate() {
            *cells = u128::from(high[lane]) << 64 | u128::from(low[lane]);
        }
    }

    #[inline(always)]
    fn rest(self) -> Self {
        let lowest_of_high = self.high ^ self.high.rest();
        Self { low: self.low.rest(), high: self.high ^ lowest_of_high.unless(self.low) }
    }

    #[inline(always)]
    fn unless(self, condition: Self) -> Self {
        let condition = condition.low | condition.high;
        Self { low: self.low.unless(condition), high: self.high.unless(condition) }
    }

    #[inline(always)]
    fn empty_lanes(self) -> u64 {
        (self.low | self.high).empty_lanes()
    }

    #[inline(always)]
    fn add_each(self, cells: Self, weight: i32) -> Self {
        Self { low: self.low.add_each(cells.low, weight).add_each(cells.high, weight), ..self }
    }
}
