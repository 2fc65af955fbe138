//! Score bounds for drop positions. No collision or race can give one position another's bounds.
//!
//! A key of up to 64 bits is scrambled one-to-one. Its high bits choose the bucket and its low bits share
//! one atomic word with the bounds, so together they identify it. Longer keys are stored whole, behind a lock.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::platform::{OutOfMemory, Words};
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
pub(super) struct Place {
    first: usize,
    check: u64,
    /// The rest of a long key.
    high: u64,
}

const WAYS: usize = 4;

pub(crate) struct Table<B> {
    words: Words,
    key_bits: u32,
    keys: PhantomData<B>,
}

impl<B: Bits> Table<B> {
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

    pub fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    fn buckets(&self) -> usize {
        self.words.len() / Self::BUCKET_WORDS
    }

    /// Finds a key's place and starts to load it.
    #[inline(always)]
    pub(super) fn locate(&self, key: B) -> Place {
        let place = if Self::LONG {
            let (check, high) = (key.word(0) << DATA_BITS, key.word(0) >> CHECK_BITS | key.word(1) << DATA_BITS);
            self.place_long(check, high)
        } else {
            // Multiplying by an odd number is one-to-one on numbers of any fixed length.
            self.place_short(
                key.word(0).wrapping_mul(0x9e37_79b9_7f4a_7c15 >> (64 - self.key_bits) | 1) << (64 - self.key_bits),
            )
        };
        self.words.prefetch(place.first);
        place
    }

    #[inline(always)]
    fn place_short(&self, scrambled: u64) -> Place {
        let bucket = (u128::from(scrambled) * self.buckets() as u128) >> 64;
        Place { first: bucket as usize * WAYS, check: scrambled >> (64 - self.key_bits) << DATA_BITS, high: 0 }
    }

    #[inline(always)]
    fn place_long(&self, check: u64, high: u64) -> Place {
        Place { first: Words::bucket_of(high.digest(check), self.buckets()) * Self::BUCKET_WORDS, check, high }
    }

    #[inline(always)]
    fn bucket(&self, place: Place) -> &[AtomicU64] {
        &self.words[place.first..place.first + Self::BUCKET_WORDS]
    }

    #[inline(always)]
    pub(super) fn get(&self, place: Place) -> Bounds {
        let bucket = self.bucket(place);
        if Self::LONG {
            let found =
                locked(bucket, || (0..3).find(|&way| holds(bucket, way, place)).map(|way| bucket[way].load(Relaxed)));
            return Bounds((found.flatten().unwrap_or(0) & DATA_MASK) as u32);
        }
        // The difference is small only for the word with this check, and then it is the data.
        let mut least = u64::MAX;
        for word in bucket {
            least = least.min(word.load(Relaxed) ^ place.check);
        }
        Bounds(if least <= DATA_MASK { least as u32 } else { 0 })
    }

    /// Replaces the position's own entry, or else the one that took the least work.
    #[inline(always)]
    pub(super) fn put(&self, place: Place, bounds: Bounds) {
        let bucket = self.bucket(place);
        let entry = place.check | u64::from(bounds.0);
        if Self::LONG {
            locked(bucket, || {
                let worth =
                    |&way: &usize| if holds(bucket, way, place) { 0 } else { 1 + work(bucket[way].load(Relaxed)) };
                let way = (0..3).min_by_key(worth).unwrap_or(0);
                bucket[way].store(entry, Relaxed);
                bucket[3 + way].store(place.high, Relaxed);
            });
            return;
        }
        let mut cheapest = u64::MAX;
        for (way, word) in bucket.iter().enumerate() {
            let word = word.load(Relaxed);
            let worth = if word ^ place.check <= DATA_MASK { 0 } else { 1 + work(word) };
            cheapest = cheapest.min(worth * WAYS as u64 + way as u64);
        }
        bucket[cheapest as usize % WAYS].store(entry, Relaxed);
    }

    /// A larger table with the same entries.
    pub fn grown(&self, bytes: u64) -> Result<Self, OutOfMemory> {
        let larger = Self::new(bytes, self.key_bits)?;
        for (index, bucket) in self.words.chunks_exact(Self::BUCKET_WORDS).enumerate() {
            let lowest = ((index as u128) << self.key_bits).div_ceil(self.buckets() as u128) as u64;
            for way in 0..if Self::LONG { 3 } else { WAYS } {
                let word = bucket[way].load(Relaxed);
                if word == 0 {
                    continue;
                }
                let place = if Self::LONG {
                    larger.place_long(word & !DATA_MASK, bucket[3 + way].load(Relaxed))
                } else {
                    let offset = (word >> DATA_BITS).wrapping_sub(lowest) & (u64::MAX >> DATA_BITS);
                    larger.place_short((lowest + offset) << (64 - self.key_bits))
                };
                larger.put(place, Bounds((word & DATA_MASK) as u32));
            }
        }
        Ok(larger)
    }

    pub fn clear(&self) {
        self.words.iter().for_each(|word| word.store(0, Relaxed));
    }
}

fn holds(bucket: &[AtomicU64], way: usize, place: Place) -> bool {
    bucket[way].load(Relaxed) & !DATA_MASK == place.check && bucket[3 + way].load(Relaxed) == place.high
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
