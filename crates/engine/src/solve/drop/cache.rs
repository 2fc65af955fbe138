//! One thread's bounds for positions near the end of their search. They are many, quick to find again and seldom
//! wanted for long, so a table that stays in the core's own cache serves them better than the large one.

use std::hint::select_unpredictable;

use inarow_platform::prefetch;

use super::key::Key;
use super::table::{Bounds, WORK_SHIFT};

const INDEX_BITS: u32 = 15;
/// The bounds, without the work that they took.
const DATA_MASK: u64 = (1 << WORK_SHIFT) - 1;
const _: () = assert!(WORK_SHIFT <= INDEX_BITS, "the bounds take the place of the index");

/// An entry is what its index leaves of a key's scrambled low word, above the bounds, and then the high word.
pub(super) struct Cache(Box<[[u64; 2]; 1 << INDEX_BITS]>);

impl Cache {
    pub fn new() -> Self {
        Self(vec![[0; 2]; 1 << INDEX_BITS].try_into().expect("it has that length"))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&*self.0, locate(key).0);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        let (index, check) = locate(key);
        let [word, high] = self.0[index];
        let is_match = ((word ^ check) & !DATA_MASK) | (high ^ key.high) == 0;
        Bounds(select_unpredictable(is_match, (word & DATA_MASK) as u32, 0))
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, bounds: Bounds) {
        let (index, check) = locate(key);
        self.0[index] = [check | (u64::from(bounds.0) & DATA_MASK), key.high];
    }
}

/// An entry's index and its check.
#[inline(always)]
fn locate(key: Key) -> (usize, u64) {
    let scrambled = key.scrambled();
    ((scrambled >> (64 - INDEX_BITS)) as usize, scrambled << INDEX_BITS)
}
