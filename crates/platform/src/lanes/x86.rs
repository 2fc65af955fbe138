//! Four bitboards in AVX2, and eight in AVX-512.

use std::arch::x86_64::*;

use super::{Lanes, Vectors};
use crate::{Avx2, Avx512};

doubled!(Avx2, Avx512);

#[derive(Clone, Copy)]
pub struct Four(__m256i);

operators!(Four: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
    Shl shl _mm256_sll_epi64 _mm_cvtsi32_si128, Shr shr _mm256_srl_epi64 _mm_cvtsi32_si128);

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
pub struct Eight(__m512i);

operators!(Eight: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
    Shl shl _mm512_sll_epi64 _mm_cvtsi32_si128, Shr shr _mm512_srl_epi64 _mm_cvtsi32_si128);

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
