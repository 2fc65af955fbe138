//! A word at a time: what the kernels mean, and what a processor with no vectors runs.

use std::array::from_fn;

use super::{Kernels, PAIRS, Row, Sums, Words};

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
pub(super) use crate::Baseline as Plain;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[derive(Clone, Copy)]
pub(super) struct Plain;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
impl crate::Cpu for Plain {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Kernels for Plain {
    type Words = Row;

    fn load(self, row: &Row) -> Row {
        *row
    }

    fn repeat(self, pair: i32) -> Row {
        Row(from_fn(|at| (pair >> (16 * (at % 2))) as i16))
    }

    fn differences(self, one: &[u32; PAIRS], other: &[u32; PAIRS]) -> u32 {
        (0..PAIRS).map(|at| u32::from(one[at] != other[at]) << at).sum()
    }
}

impl Row {
    fn each(self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        Self(from_fn(|at| operation(self.0[at], other.0[at])))
    }
}

impl Words for Row {
    type Sums = [i32; PAIRS];

    fn store(self, row: &mut Row) {
        *row = self;
    }

    fn plus(self, other: Self) -> Self {
        self.each(other, i16::wrapping_add)
    }

    fn minus(self, other: Self) -> Self {
        self.each(other, i16::wrapping_sub)
    }

    fn saturating_plus(self, other: Self) -> Self {
        self.each(other, i16::saturating_add)
    }

    fn max(self, other: Self) -> Self {
        self.each(other, Ord::max)
    }

    fn square(self) -> Self {
        Self(self.0.map(|word| ((i32::from(word).pow(2) + (1 << 14)) >> 15) as i16))
    }

    fn dot(self, other: Self) -> [i32; PAIRS] {
        let product = |at: usize| i32::from(self.0[at]) * i32::from(other.0[at]);
        from_fn(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)))
    }
}

impl Sums for [i32; PAIRS] {
    fn plus(self, other: Self) -> Self {
        from_fn(|at| self[at].wrapping_add(other[at]))
    }

    fn to_array(self) -> Self {
        self
    }

    fn total(self) -> i32 {
        self.into_iter().fold(0, i32::wrapping_add)
    }
}
