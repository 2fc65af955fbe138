//! Several bitboards in one vector, so that a drop position's children are made and judged together.
//!
//! Left to itself, the compiler vectorises too little of this. A plain bitboard is a vector of one.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Baseline, Cpu};

/// Bitboards side by side. Each operation works on each of them alone.
pub(crate) trait Lanes<B>:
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
pub(crate) trait Vectors<B>: Cpu {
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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;
    use crate::platform::{Avx2, Avx512};

    /// Functions whose bodies are vector instructions.
    macro_rules! intrinsics {
        ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? { $body:expr })*) => {$(
            #[inline(always)]
            fn $name($($parameters)*) $(-> $output)? {
                // SAFETY: each function takes a `Cpu` that has the instructions, or a vector that only such a one can make.
                // Loads and stores are unaligned, and go through a slice of the whole length.
                unsafe { $body }
            }
        )*};
    }

    macro_rules! operators {
        ($lanes:ty: $($operator:ident $method:ident $intrinsic:ident),*; $($shift:ident $by:ident $shifter:ident),*) => {
            $(impl $operator for $lanes {
                type Output = Self;
                intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
            })*
            $(impl $shift<u32> for $lanes {
                type Output = Self;
                intrinsics! { fn $by(self, places: u32) -> Self { Self($shifter(self.0, _mm_cvtsi32_si128(places as i32))) } }
            })*
            impl Not for $lanes {
                type Output = Self;
                #[inline(always)]
                fn not(self) -> Self {
                    self ^ self.splat(u64::MAX)
                }
            }
        };
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Four(__m256i);

    operators!(Four: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
        Shl shl _mm256_sll_epi64, Shr shr _mm256_srl_epi64);

    impl Vectors<u64> for Avx2 {
        type Lanes = Four;
        intrinsics! { fn no_cells(self) -> Four { Four(_mm256_setzero_si256()) } }
    }

    impl Lanes<u64> for Four {
        const WIDTH: usize = 4;

        intrinsics! {
            fn splat(self, cells: u64) -> Self { Self(_mm256_set1_epi64x(cells as i64)) }
            fn load(self, from: &[u64]) -> Self { Self(_mm256_loadu_si256(from[..4].as_ptr().cast())) }
            fn store(self, into: &mut [u64]) { _mm256_storeu_si256(into[..4].as_mut_ptr().cast(), self.0) }
            fn rest(self) -> Self { self & Self(_mm256_sub_epi64(self.0, self.splat(1).0)) }
            fn unless(self, condition: Self) -> Self { self & Self(_mm256_cmpeq_epi64(condition.0, self.splat(0).0)) }
            fn empty_lanes(self) -> u64 { _mm256_movemask_pd(_mm256_castsi256_pd(self.splat(u64::MAX).unless(self).0)) as u64 }
            fn add_each(self, cells: Self, weight: i32) -> Self {{
                // Each half of a byte looks up its count.
                let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
                let low = _mm256_shuffle_epi8(table, cells.within(u64::MAX / 17).0);
                let high = _mm256_shuffle_epi8(table, (cells >> 4).within(u64::MAX / 17).0);
                let count = _mm256_sad_epu8(_mm256_add_epi8(low, high), self.splat(0).0);
                Self(_mm256_add_epi64(self.0, _mm256_mul_epi32(count, self.splat(weight as u64).0)))
            }}
        }
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Eight(__m512i);

    operators!(Eight: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
        Shl shl _mm512_sll_epi64, Shr shr _mm512_srl_epi64);

    impl Vectors<u64> for Avx512 {
        type Lanes = Eight;
        intrinsics! { fn no_cells(self) -> Eight { Eight(_mm512_setzero_si512()) } }
    }

    impl Lanes<u64> for Eight {
        const WIDTH: usize = 8;

        intrinsics! {
            fn splat(self, cells: u64) -> Self { Self(_mm512_set1_epi64(cells as i64)) }
            fn load(self, from: &[u64]) -> Self { Self(_mm512_loadu_si512(from[..8].as_ptr().cast())) }
            fn store(self, into: &mut [u64]) { _mm512_storeu_si512(into[..8].as_mut_ptr().cast(), self.0) }
            fn rest(self) -> Self { self & Self(_mm512_sub_epi64(self.0, self.splat(1).0)) }
            fn unless(self, condition: Self) -> Self { Self(_mm512_maskz_mov_epi64(condition.empty_lanes() as u8, self.0)) }
            fn empty_lanes(self) -> u64 { _mm512_testn_epi64_mask(self.0, self.0).into() }
            fn add_each(self, cells: Self, weight: i32) -> Self {
                Self(_mm512_add_epi64(self.0, _mm512_mul_epi32(_mm512_popcnt_epi64(cells.0), self.splat(weight as u64).0)))
            }
        }
    }
}
