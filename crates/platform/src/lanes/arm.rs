//! Two bitboards in NEON.

use std::arch::aarch64::*;

use super::{Lanes, Vectors};
use crate::Neon;

doubled!(Neon);

#[derive(Clone, Copy)]
pub struct Two(uint64x2_t);

// A negative count shifts to the right.
operators!(Two: BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64;
    Shl shl vshlq_u64 vdupq_n_s64, Shr shr vshlq_u64 |places: i64| vdupq_n_s64(-places));

impl Vectors<u64> for Neon {
    type Lanes = Two;
    intrinsics! { fn no_cells(self) -> Two { Two(vdupq_n_u64(0)) } }
}

impl Lanes<u64> for Two {
    const WIDTH: usize = 2;

    intrinsics! {
        fn splat(self, cells: u64) -> Self { Self(vdupq_n_u64(cells)) }
        fn load(self, from: &[u64]) -> Self { Self(vld1q_u64(from[..2].as_ptr())) }
        fn store(self, into: &mut [u64]) { vst1q_u64(into[..2].as_mut_ptr(), self.0) }
        fn rest(self) -> Self { self & Self(vsubq_u64(self.0, self.splat(1).0)) }
        fn unless(self, condition: Self) -> Self { self & Self(vceqzq_u64(condition.0)) }
        fn empty_lanes(self) -> u64 { vaddvq_u64(self.load(&[1, 2]).unless(self).0) }
        fn add_each(self, cells: Self, weight: i32) -> Self {{
            // Only the low half of a lane is read as the number.
            let counts = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(cells.0)))));
            Self(vreinterpretq_u64_s32(vmlaq_n_s32(vreinterpretq_s32_u64(self.0), vreinterpretq_s32_u64(counts), weight)))
        }}
    }
}
