//! One thread's bounds for positions near the end of their search. They are many, quick to find again and seldom
//! wanted for long, so a table that stays in the core's own cache serves them better than the large one.

use super::key::Key;
use super::table::Bounds;

const INDEX_BITS: u32 = 15;

/// A key's low word, and then its high bits above the bounds. Zeros are no position's key.
type Entry = [u64; 2];

pub(super) struct Cache(Box<[Entry]>);

impl Cache {
    pub fn new() -> Self {
        Self(vec![[0; 2]; 1 << INDEX_BITS].into())
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        let [low, rest] = self.0[index(key)];
        let is_hit = (low ^ key.low) | (rest >> 32 ^ key.high) == 0;
        Bounds(std::hint::select_unpredictable(is_hit, rest as u32, 0))
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, bounds: Bounds) {
        debug_assert!(key.high >> 32 == 0 && key.low | key.high != 0);
        self.0[index(key)] = [key.low, key.high << 32 | u64::from(bounds.0)];
    }
}

#[inline(always)]
fn index(key: Key) -> usize {
    (key.folded().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize
}
