//! Thirty-two 16-bit words at a time, which is how a network's channels are added, squared and weighed.
//!
//! Every instruction set gives the same results as `plain`, bit for bit.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[macro_use]
mod macros;
#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))))]
mod plain;
#[cfg(test)]
mod tests;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::Cpu;

/// The words in a [`Row`].
pub const WORDS: usize = 32;
/// Half as many 32-bit numbers fill the same registers.
pub const PAIRS: usize = WORDS / 2;

/// Words in memory, on a cache line of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WORDS]);

/// A processor's way to work on a [`Row`].
pub trait Kernels: Cpu {
    type Words: Words;

    fn load(self, row: &Row) -> Self::Words;
    /// The low and the high half of `pair`, over and over.
    fn repeat(self, pair: i32) -> Self::Words;
    /// A bit for each place where the two differ.
    fn differences(self, one: &[u32; PAIRS], other: &[u32; PAIRS]) -> u32;
}

/// A row in registers. Each operation works on each word alone, and wraps unless it says otherwise.
pub trait Words: Copy {
    type Sums: Sums;

    fn store(self, row: &mut Row);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn saturating_plus(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The square of a word that is not negative, divided by 2^15 and rounded.
    fn square(self) -> Self;
    /// The products with another's words, with each two neighbours added up.
    fn dot(self, other: Self) -> Self::Sums;
}

/// Sixteen 32-bit numbers in registers, which wrap.
pub trait Sums: Copy {
    fn plus(self, other: Self) -> Self;
    fn to_array(self) -> [i32; PAIRS];
    fn total(self) -> i32;
}
