//! Score bounds for drop positions. No collision or race can give one position another's bounds.
//!
//! A key of up to 64 bits is scrambled one-to-one. Its high bits choose the bucket and its low bits share
//! one atomic word with the bounds, so together they identify it. Longer keys are stored whole, behind a lock.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::platform::{OutOfMemory, Rehash, Words};
use crate::rules::Bits;

/// What is known of a position, in 19 bits: the work that it took, and the two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds(u32);

const DATA_BITS: u32 = 19;
const DATA_MASK: u64 = (1 << DATA_BITS) - 1;
const CHECK_BITS: u32 = 64 - DATA_BITS;
const WORK_SHIFT: u32 = 14;
/// Bounds are stored as distances from ± this, so that zero bits mean nothing is known.
const SPAN: i32 = 63;

impl Bounds {
    #[inline(always)]
    pub fn new(lower: i32, upper: i32, nodes: u64) -> Self {
        let work = (nodes | 1).ilog2().min(30) + 1;
        Self((lower + SPAN) as u32 | (((SPAN - upper) as u32) << 7) | (work << WORK_SHIFT))
    }

    #[inline(always)]
    pub fn lower(self) -> i32 {
        (self.0 & 0x7f) as i32 - SPAN
    }

    #[inline(always)]
    pub fn upper(self) -> i32 {
        SPAN - ((self.0 >> 7) & 0x7f) as i32
    }

    /// The bound that settles whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn decides(self, target: i32) -> Option<i32> {
        if self.lower() >= target { Some(self.lower()) } else { (self.upper() < target).then_some(self.upper()) }
    }
}

#[inline(always)]
fn work(word: u64) -> u64 {
    (word & DATA_MASK) >> WORK_SHIFT
}

/// Where a position's entry is or would be.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    first: usize,
    check: u64,
    /// The rest of a long key.
    high: u64,
}

const WAYS: usize = 4;

pub(crate) struct BoundsTable<B> {
    words: Words,
    key_bits: u32,
    keys: PhantomData<fn(B)>,
}

impl<B: Bits> BoundsTable<B> {
    const LONG: bool = B::CAPACITY > 64;
    /// A long bucket is three entries of two words, and then its lock.
    const BUCKET_WORDS: usize = if Self::LONG { 8 } else { WAYS };

    /// The smallest table in which short keys of this length stay distinct.
    pub fn least_bytes(key_bits: u32) -> u64 {
        (8 * WAYS as u64) << key_bits.saturating_sub(CHECK_BITS)
    }

    pub fn new(bytes: u64, key_bits: u32) -> Result<Self, OutOfMemory> {
        assert!(Self::LONG || bytes >= Self::least_bytes(key_bits));
        Ok(Self { words: Words::new(bytes / 8)?, key_bits, keys: PhantomData })
    }

    /// Finds a key's slot and starts to load it.
    #[inline(always)]
    pub(super) fn locate(&self, key: B) -> Slot {
        let slot = if Self::LONG {
            let (check, high) = (key.word(0) << DATA_BITS, key.word(0) >> CHECK_BITS | key.word(1) << DATA_BITS);
            self.long_slot(check, high)
        } else {
            // Multiplying by an odd number is one-to-one on numbers of any fixed length.
            self.short_slot(
                key.word(0).wrapping_mul(0x9e37_79b9_7f4a_7c15 >> (64 - self.key_bits) | 1) << (64 - self.key_bits),
            )
        };
        self.words.prefetch(slot.first);
        slot
    }

    #[inline(always)]
    fn short_slot(&self, scrambled: u64) -> Slot {
        let bucket = (u128::from(scrambled) * self.buckets() as u128) >> 64;
        Slot { first: bucket as usize * WAYS, check: scrambled >> (64 - self.key_bits) << DATA_BITS, high: 0 }
    }

    #[inline(always)]
    fn long_slot(&self, check: u64, high: u64) -> Slot {
        Slot { first: Words::bucket_of(high.digest(check), self.buckets()) * Self::BUCKET_WORDS, check, high }
    }

    #[inline(always)]
    fn bucket(&self, slot: Slot) -> &[AtomicU64] {
        &self.words[slot.first..slot.first + Self::BUCKET_WORDS]
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> Bounds {
        let bucket = self.bucket(slot);
        if Self::LONG {
            let found =
                locked(bucket, || (0..3).find(|&way| holds(bucket, way, slot)).map(|way| bucket[way].load(Relaxed)));
            return Bounds((found.flatten().unwrap_or(0) & DATA_MASK) as u32);
        }
        // The difference is small only for the word with this check, and then it is the data.
        let mut least = u64::MAX;
        for word in bucket {
            least = least.min(word.load(Relaxed) ^ slot.check);
        }
        Bounds(if least <= DATA_MASK { least as u32 } else { 0 })
    }

    /// Replaces the position's own entry, or else the one that took the least work.
    #[inline(always)]
    pub(super) fn put(&self, slot: Slot, bounds: Bounds) {
        let bucket = self.bucket(slot);
        let entry = slot.check | u64::from(bounds.0);
        if Self::LONG {
            locked(bucket, || {
                let worth =
                    |&way: &usize| if holds(bucket, way, slot) { 0 } else { 1 + work(bucket[way].load(Relaxed)) };
                let way = (0..3).min_by_key(worth).unwrap_or(0);
                bucket[way].store(entry, Relaxed);
                bucket[3 + way].store(slot.high, Relaxed);
            });
            return;
        }
        let mut cheapest = u64::MAX;
        for (way, word) in bucket.iter().enumerate() {
            let word = word.load(Relaxed);
            let worth = if word ^ slot.check <= DATA_MASK { 0 } else { 1 + work(word) };
            cheapest = cheapest.min(worth * WAYS as u64 + way as u64);
        }
        bucket[cheapest as usize % WAYS].store(entry, Relaxed);
    }
}

impl<B: Bits> Rehash for BoundsTable<B> {
    const BYTES_PER_NODE: u64 = 4;

    fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    #[inline(always)]
    fn buckets(&self) -> usize {
        self.words.len() / Self::BUCKET_WORDS
    }

    fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory> {
        Self::new(bytes, self.key_bits)
    }

    fn copy_bucket(&self, index: usize, into: &Self) {
        let bucket = &self.words[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        let lowest = ((index as u128) << self.key_bits).div_ceil(self.buckets() as u128) as u64;
        for way in 0..if Self::LONG { 3 } else { WAYS } {
            let word = bucket[way].load(Relaxed);
            if word == 0 {
                continue;
            }
            let slot = if Self::LONG {
                into.long_slot(word & !DATA_MASK, bucket[3 + way].load(Relaxed))
            } else {
                let offset = (word >> DATA_BITS).wrapping_sub(lowest) & (u64::MAX >> DATA_BITS);
                into.short_slot((lowest + offset) << (64 - self.key_bits))
            };
            into.put(slot, Bounds((word & DATA_MASK) as u32));
        }
    }
}

fn holds(bucket: &[AtomicU64], way: usize, slot: Slot) -> bool {
    bucket[way].load(Relaxed) & !DATA_MASK == slot.check && bucket[3 + way].load(Relaxed) == slot.high
}

/// Does the work unless another thread is in the bucket: an entry missed or not stored costs only time.
fn locked<R>(bucket: &[AtomicU64], work: impl FnOnce() -> R) -> Option<R> {
    let lock = &bucket[7];
    (lock.swap(1, Acquire) == 0).then(|| {
        let result = work();
        lock.store(0, Release);
        result
    })
}
