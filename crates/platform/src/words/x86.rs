//! SSE2, which every such processor has, AVX2 and AVX-512.

use std::arch::x86_64::*;

use crate::{Avx2, Avx512, Baseline};

kernels! {
    Baseline: 4 registers, Sse2Words of __m128i, Sse2Sums of __m128i;
    repeat: _mm_set1_epi32,
    plus: _mm_add_epi16,
    minus: _mm_sub_epi16,
    saturating_plus: _mm_adds_epi16,
    max: _mm_max_epi16,
    square: rounded_product,
    dot: _mm_madd_epi16,
    wide_plus: _mm_add_epi32,
    total: total_of_four,
    differences: differences_of_four,
}

kernels! {
    Avx2: 2 registers, Avx2Words of __m256i, Avx2Sums of __m256i;
    repeat: _mm256_set1_epi32,
    plus: _mm256_add_epi16,
    minus: _mm256_sub_epi16,
    saturating_plus: _mm256_adds_epi16,
    max: _mm256_max_epi16,
    square: _mm256_mulhrs_epi16,
    dot: _mm256_madd_epi16,
    wide_plus: _mm256_add_epi32,
    total: total_of_eight,
    differences: differences_of_eight,
}

kernels! {
    Avx512: 1 registers, Avx512Words of __m512i, Avx512Sums of __m512i;
    repeat: _mm512_set1_epi32,
    plus: _mm512_add_epi16,
    minus: _mm512_sub_epi16,
    saturating_plus: _mm512_adds_epi16,
    max: _mm512_max_epi16,
    square: _mm512_mulhrs_epi16,
    dot: _mm512_madd_epi16,
    wide_plus: _mm512_add_epi32,
    total: _mm512_reduce_add_epi32,
    differences: differences_of_sixteen,
}

instructions! {
    fn rounded_product(one: __m128i, other: __m128i) -> __m128i {
        let high = _mm_mulhi_epi16(one, other);
        let quarters = _mm_srli_epi16::<14>(_mm_mullo_epi16(one, other));
        _mm_add_epi16(_mm_add_epi16(high, high), _mm_avg_epu16(quarters, _mm_setzero_si128()))
    }
    fn total_of_four(sums: __m128i) -> i32 {
        let two = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }
    fn total_of_eight(sums: __m256i) -> i32 {
        total_of_four(_mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums)))
    }
    fn differences_of_four(one: __m128i, other: __m128i) -> u32 {
        _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(one, other))) as u32 ^ 0xf
    }
    fn differences_of_eight(one: __m256i, other: __m256i) -> u32 {
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(one, other))) as u32 ^ 0xff
    }
    fn differences_of_sixteen(one: __m512i, other: __m512i) -> u32 {
        _mm512_cmpneq_epi32_mask(one, other).into()
    }
}
