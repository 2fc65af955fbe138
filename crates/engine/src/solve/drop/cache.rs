//! One thread's bounds for positions near the end of their search. They are many, quick to find again and seldom
//! wanted for long, so a table that stays in the core's own cache serves them better than the large one.

use std::hint::select_unpredictable;

use inarow_platform::prefetch;

use super::key::Key;
use super::layout::Word;
use super::table::Bounds;

const INDEX_BITS: u32 = 16;

/// An entry is a key's low word, and then the low half of its high word above the bounds. On a board of two words the
/// whole of the high word follows. Zeros are no position's key.
pub(super) struct Cache(Box<[u64; 1 << INDEX_BITS]>);

impl Cache {
    pub fn new() -> Self {
        Self(vec![0; 1 << INDEX_BITS].try_into().expect("it has that length"))
    }

    #[inline(always)]
    pub fn prefetch<B: Word>(&self, key: Key) {
        prefetch(&*self.0, index::<B>(key));
    }

    #[inline(always)]
    pub fn get<B: Word>(&self, key: Key) -> Bounds {
        let entry = &self.0[index::<B>(key)..];
        let mut difference = (entry[0] ^ key.low) | (entry[1] ^ key.high << 32) >> 32;
        if !B::IS_NARROW {
            difference |= entry[2] ^ key.high;
        }
        Bounds(select_unpredictable(difference == 0, entry[1] as u32, 0))
    }

    #[inline(always)]
    pub fn put<B: Word>(&mut self, key: Key, bounds: Bounds) {
        debug_assert!((key.high >> 32 == 0 || !B::IS_NARROW) && key.low | key.high != 0);
        let entry = &mut self.0[index::<B>(key)..];
        entry[0] = key.low;
        entry[1] = key.high << 32 | u64::from(bounds.0);
        if !B::IS_NARROW {
            entry[2] = key.high;
        }
    }
}

/// Where an entry begins. It has two words, or four.
#[inline(always)]
fn index<B: Word>(key: Key) -> usize {
    let words = if B::IS_NARROW { 2 } else { 4 };
    (key.folded().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize / words * words
}
