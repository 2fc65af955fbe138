//! The engine's transposition table, shared by its threads without locks.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use inarow_core::rules::Cell;
use inarow_platform::{OutOfMemory, Rehash, TableMemory};

use crate::score::Score;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: u32,
    /// The best move, in ten bits, as the search that stored it numbers its moves.
    pub best: Cell,
}

impl Entry {
    /// A forced win or loss holds at any depth.
    #[inline(always)]
    pub fn is_decisive(&self) -> bool {
        (self.score.is_win() && self.bound != Bound::Upper) || (self.score.is_loss() && self.bound != Bound::Lower)
    }

    /// Whether the bound shows on which side of `beta` the true score lies.
    #[inline(always)]
    pub fn settles(&self, beta: Score) -> bool {
        let useless = if self.score >= beta { Bound::Upper } else { Bound::Lower };
        self.bound != useless
    }
}

/// Two entries of two words. An entry's first word is its key xor its second, so a torn write matches no key.
const BUCKET_WORDS: usize = 4;
const BEST_SHIFT: u32 = 32;
const BEST_MASK: Cell = 0x3ff;
const BOUND_SHIFT: u32 = 46;
const DEPTH_SHIFT: u32 = 48;
const AGE_SHIFT: u32 = 56;

pub(crate) struct TranspositionTable {
    words: TableMemory,
    age: AtomicU8,
}

impl TranspositionTable {
    pub fn new(bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: TableMemory::new((bytes / 8).max(BUCKET_WORDS as u64))?, age: 0.into() })
    }

    /// Lets entries of earlier searches be replaced first.
    pub fn new_search(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        TableMemory::bucket_of(key, self.buckets()) * BUCKET_WORDS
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
                return Some(Entry {
                    score: shift_mate_score(Score::new(data as i32), -(ply as i32)),
                    bound,
                    depth: u32::from((data >> DEPTH_SHIFT) as u8),
                    best: (data >> BEST_SHIFT) as Cell & BEST_MASK,
                });
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(&self, key: u64, ply: u32, entry: Entry) {
        debug_assert!(entry.depth <= u8::MAX.into() && entry.best <= BEST_MASK);
        debug_assert!(-Score::INFINITY < entry.score && entry.score < Score::INFINITY);
        debug_assert!(entry.score.plies().is_none_or(|plies| plies >= ply), "a game ends before this position");
        let data = u64::from(shift_mate_score(entry.score, ply as i32).points() as u32)
            | (u64::from(entry.best) << BEST_SHIFT)
            | ((entry.bound as u64) << BOUND_SHIFT)
            | (u64::from(entry.depth) << DEPTH_SHIFT)
            | (u64::from(self.age.load(Relaxed)) << AGE_SHIFT);
        self.store(key, data);
    }

    /// The first slot keeps the deepest entry of this search, and the second the newest.
    #[inline(always)]
    fn store(&self, key: u64, data: u64) {
        let bucket = &self.words[self.bucket(key)..][..BUCKET_WORDS];
        let kept = bucket[1].load(Relaxed);
        let replaces_kept = bucket[0].load(Relaxed) ^ kept == key
            || (kept >> AGE_SHIFT) as u8 != self.age.load(Relaxed)
            || (kept >> DEPTH_SHIFT) as u8 <= (data >> DEPTH_SHIFT) as u8;
        let slot = if replaces_kept { 0 } else { 2 };
        bucket[slot].store(key ^ data, Relaxed);
        bucket[slot + 1].store(data, Relaxed);
    }
}

impl Rehash for TranspositionTable {
    const BYTES_PER_NODE: u64 = 16;

    fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    #[inline(always)]
    fn buckets(&self) -> usize {
        self.words.len() / BUCKET_WORDS
    }

    fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { age: self.age.load(Relaxed).into(), ..Self::new(bytes)? })
    }

    fn copy_bucket(&self, bucket: usize, into: &Self) {
        for entry in self.words[bucket * BUCKET_WORDS..][..BUCKET_WORDS].chunks_exact(2) {
            if let data @ 1.. = entry[1].load(Relaxed) {
                into.store(entry[0].load(Relaxed) ^ data, data);
            }
        }
    }
}

/// Wins and losses are stored as counted from their own position, not from the root.
#[inline(always)]
fn shift_mate_score(score: Score, plies: i32) -> Score {
    if score.is_decisive() { score.nearer_by(plies) } else { score }
}
