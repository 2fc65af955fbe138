//! Several bitboards in one vector, so that a drop position's children are made and judged together.
//!
//! Left to itself, the compiler vectorises too little of this. A plain bitboard is a vector of one.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod macros;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod double;
#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Baseline, Cpu};

/// Bitboards side by side. Each operation works on each of them alone.
pub trait Lanes<B>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WIDTH: usize;

    /// The same cells in each lane. As with `load`, `self` only proves that the processor has such vectors.
    fn splat(self, cells: B) -> Self;
    fn load(self, from: &[B]) -> Self;
    fn store(self, into: &mut [B]);
    /// All but the lowest cell.
    fn rest(self) -> Self;
    /// Nothing where `condition` has a cell.
    fn unless(self, condition: Self) -> Self;
    /// A bit for each lane that has no cell.
    fn empty_lanes(self) -> u64;
    /// Takes each lane as a number, and adds `weight` for each of the cells.
    fn add_each(self, cells: Self, weight: i32) -> Self;

    #[inline(always)]
    fn within(self, mask: B) -> Self {
        self & self.splat(mask)
    }
}

/// A processor's widest vector of such bitboards.
pub trait Vectors<B>: Cpu {
    type Lanes: Lanes<B>;

    fn no_cells(self) -> Self::Lanes;
}

macro_rules! one_lane {
    ($word:ty) => {
        impl Lanes<$word> for $word {
            const WIDTH: usize = 1;

            #[inline(always)]
            fn splat(self, cells: Self) -> Self {
                cells
            }
            #[inline(always)]
            fn load(self, from: &[Self]) -> Self {
                from[0]
            }
            #[inline(always)]
            fn store(self, into: &mut [Self]) {
                into[0] = self;
            }
            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn unless(self, condition: Self) -> Self {
                std::hint::select_unpredictable(condition == 0, self, 0)
            }
            #[inline(always)]
            fn empty_lanes(self) -> u64 {
                (self == 0).into()
            }
            #[inline(always)]
            fn add_each(self, cells: Self, weight: i32) -> Self {
                (self as i32 + cells.count_ones() as i32 * weight) as u32 as Self
            }
        }

        impl Vectors<$word> for Baseline {
            type Lanes = $word;

            #[inline(always)]
            fn no_cells(self) -> $word {
                0
            }
        }
    };
}

one_lane!(u64);
one_lane!(u128);
