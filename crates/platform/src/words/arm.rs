//! NEON, which every 64-bit ARM processor has.

use std::arch::aarch64::*;

use crate::Baseline;

kernels! {
    Baseline: 4 registers, NeonWords of int16x8_t, NeonSums of int32x4_t;
    repeat: repeat,
    plus: vaddq_s16,
    minus: vsubq_s16,
    saturating_plus: vqaddq_s16,
    max: vmaxq_s16,
    square: vqrdmulhq_s16,
    dot: dot,
    wide_plus: vaddq_s32,
    total: vaddvq_s32,
    differences: differences,
}

instructions! {
    fn repeat(pair: i32) -> int16x8_t {
        vreinterpretq_s16_s32(vdupq_n_s32(pair))
    }
    fn dot(one: int16x8_t, other: int16x8_t) -> int32x4_t {
        vpaddq_s32(vmull_s16(vget_low_s16(one), vget_low_s16(other)), vmull_high_s16(one, other))
    }
    fn differences(one: int32x4_t, other: int32x4_t) -> u32 {
        vaddvq_u32(vbicq_u32(vld1q_u32([1, 2, 4, 8].as_ptr()), vceqq_s32(one, other)))
    }
}
