//! WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use crate::Baseline;

kernels! {
    Baseline: 4 registers, WasmWords of v128, WasmSums of v128;
    repeat: i32x4_splat,
    plus: i16x8_add,
    minus: i16x8_sub,
    saturating_plus: i16x8_add_sat,
    max: i16x8_max,
    square: i16x8_q15mulr_sat,
    dot: i32x4_dot_i16x8,
    wide_plus: i32x4_add,
    total: total,
    differences: differences,
}

#[inline(always)]
fn total(sums: v128) -> i32 {
    let two = i32x4_add(sums, i32x4_shuffle::<2, 3, 2, 3>(sums, sums));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

#[inline(always)]
fn differences(one: v128, other: v128) -> u32 {
    i32x4_bitmask(i32x4_ne(one, other)).into()
}
