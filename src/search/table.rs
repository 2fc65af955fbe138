//! The engine's transposition table, shared by its threads without locks.

use std::sync::atomic::Ordering::Relaxed;

use super::DECISIVE;
use crate::platform::{OutOfMemory, Words};
use crate::rules::Cell;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: u32,
    pub best: Cell,
}

/// Two entries of two words. An entry's first word is its key xor its second, so a torn write matches no key.
const BUCKET_WORDS: usize = 4;
const BEST_SHIFT: u32 = 32;
const BOUND_SHIFT: u32 = 46;
const DEPTH_SHIFT: u32 = 48;
const AGE_SHIFT: u32 = 56;

pub(super) struct Table {
    words: Words,
    age: u8,
}

impl Table {
    pub fn new(bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: Words::new((bytes / 8).max(BUCKET_WORDS as u64))?, age: 0 })
    }

    pub fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    /// Lets entries of earlier searches be replaced first.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        Words::bucket_of(key, self.words.len() / BUCKET_WORDS) * BUCKET_WORDS
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.words.prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64, ply: u32) -> Option<Entry> {
        let bucket = &self.words[self.bucket(key)..][..BUCKET_WORDS];
        for slot in [0, 2] {
            let data = bucket[slot + 1].load(Relaxed);
            if bucket[slot].load(Relaxed) ^ data == key {
                let bound = match (data >> BOUND_SHIFT) & 3 {
                    1 => Bound::Lower,
                    2 => Bound::Upper,
                    3 => Bound::Exact,
                    _ => return None,
                };
                let (best, depth) = ((data >> BEST_SHIFT) as Cell & 0x1ff, u32::from((data >> DEPTH_SHIFT) as u8));
                return Some(Entry { score: hasten(data as i32, -(ply as i32)), bound, depth, best });
            }
        }
        None
    }

    /// The first slot keeps the deepest entry of this search, and the second the newest.
    #[inline(always)]
    pub fn put(&self, key: u64, ply: u32, entry: Entry) {
        let bucket = &self.words[self.bucket(key)..][..BUCKET_WORDS];
        let kept = bucket[1].load(Relaxed);
        let replaces_kept = bucket[0].load(Relaxed) ^ kept == key
            || (kept >> AGE_SHIFT) as u8 != self.age
            || u32::from((kept >> DEPTH_SHIFT) as u8) <= entry.depth;
        let slot = if replaces_kept { 0 } else { 2 };
        let data = u64::from(hasten(entry.score, ply as i32) as u32)
            | (u64::from(entry.best) << BEST_SHIFT)
            | ((entry.bound as u64) << BOUND_SHIFT)
            | (u64::from(entry.depth) << DEPTH_SHIFT)
            | (u64::from(self.age) << AGE_SHIFT);
        bucket[slot].store(key ^ data, Relaxed);
        bucket[slot + 1].store(data, Relaxed);
    }
}

/// Wins and losses are stored as counted from their own position, not from the root.
#[inline(always)]
fn hasten(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}
