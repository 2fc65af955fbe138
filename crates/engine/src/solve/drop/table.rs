//! Score bounds for drop positions. No collision or race can give one position another's bounds.
//!
//! A key's low word is scrambled one-to-one. Its high bits choose the bucket and its low bits share one atomic word
//! with the bounds, so together they identify it. Where they cannot, because the key is long or the table small,
//! the rest goes in other words, and a version number in the bucket shows a reader that a writer came between.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use inarow_platform::{OutOfMemory, Rehash, TableMemory};

use super::key::Key;

/// What is known of a position, in 19 bits: the work that it took, and the two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds(pub u32);

const DATA_BITS: u32 = 19;
const DATA_MASK: u64 = (1 << DATA_BITS) - 1;
const CHECK_BITS: u32 = 64 - DATA_BITS;
const WORK_SHIFT: u32 = 14;
/// Bounds are stored as distances from ± this, so that zero bits mean nothing is known.
const SPAN: i32 = 63;

impl Bounds {
    pub const UNKNOWN: Self = Self(0);

    #[inline(always)]
    pub fn new(lower: i32, upper: i32, nodes: u64) -> Self {
        debug_assert!(-SPAN <= lower && lower <= upper && upper <= SPAN, "bounds {lower} to {upper}");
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

    /// The base-2 logarithm of the nodes that it took.
    pub fn work(self) -> u8 {
        (work(self.0.into()) as u8).saturating_sub(1)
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
#[derive(Clone, Copy)]
struct Slot {
    check: u64,
    bucket: u32,
    /// What a long entry keeps beside its check.
    rest: u32,
    /// The bits of the key that even that has no room for.
    top: u64,
}

const WAYS: usize = 4;
/// A long bucket has five entries, and then six half words: their rests, and its version.
const LONG_WAYS: usize = 5;
/// Where keys have a top, it has only three entries, and the two words that they leave hold those.
const LONGEST_WAYS: usize = 3;
/// The word whose high half is the version, and one step of that.
const VERSION_WORD: usize = 7;
const VERSION: u64 = 1 << 32;
/// The bits of a rest that come from a key's high word.
const HIGH_BITS: u32 = 26;
/// The bits of a rest that continue the check.
const MORE_CHECK_BITS: u32 = 32 - HIGH_BITS;
const TOP_BITS: u32 = 64 - HIGH_BITS;
const TOP_MASK: u128 = (1 << TOP_BITS) - 1;

pub(super) struct BoundsTable {
    words: TableMemory,
    buckets: usize,
    key_bits: u32,
    /// The bits above the key in its low word.
    unused_bits: u32,
    is_long: bool,
    has_tops: bool,
}

impl BoundsTable {
    /// A table of this size, or else of the least that keeps such keys distinct, which is at most 512 KiB.
    pub fn new(bytes: u64, key_bits: u32) -> Result<Self, OutOfMemory> {
        let is_long = key_bits > 64 || bytes < (8 * WAYS as u64) << key_bits.saturating_sub(CHECK_BITS);
        let bucket_words = if is_long { 8 } else { 4 };
        // The bucket's number must supply the bits of a key that an entry has no room for.
        let unstored_bits = if is_long { key_bits.min(64).saturating_sub(CHECK_BITS + MORE_CHECK_BITS) } else { 0 };
        let buckets = (bytes / 8 / bucket_words).clamp(1 << unstored_bits, u32::MAX.into());
        let words = TableMemory::new(buckets * bucket_words)?;
        let has_tops = key_bits > 64 + HIGH_BITS;
        Ok(Self { words, buckets: buckets as usize, key_bits, unused_bits: 64 - key_bits.min(64), is_long, has_tops })
    }

    /// Starts to load a key's entry.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.words.prefetch((self.locate(key).bucket as usize * WAYS) << u32::from(self.is_long));
    }

    #[inline(always)]
    fn locate(&self, key: Key) -> Slot {
        // Multiplying by an odd number is one-to-one on numbers of any fixed length.
        debug_assert!(key.high >> HIGH_BITS == 0 || self.has_tops);
        let multiplier = 0x9e37_79b9_7f4a_7c15 >> self.unused_bits | 1;
        self.slot(key.folded().wrapping_mul(multiplier) << self.unused_bits, key.high)
    }

    #[inline(always)]
    fn slot(&self, scrambled: u64, high: u64) -> Slot {
        let number = scrambled >> self.unused_bits;
        Slot {
            check: number << DATA_BITS,
            bucket: ((u128::from(scrambled) * self.buckets as u128) >> 64) as u32,
            rest: (((number >> CHECK_BITS) % (1 << MORE_CHECK_BITS)) | (high << MORE_CHECK_BITS)) as u32,
            top: high >> HIGH_BITS,
        }
    }

    #[inline(always)]
    fn bucket<const WORDS: usize>(&self, bucket: usize) -> &[AtomicU64; WORDS] {
        &self.words.as_chunks().0[bucket]
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        let slot = self.locate(key);
        // A difference is small only for the entry of this position, and then it is the data.
        let mut least = u64::MAX;
        if self.is_long {
            let bucket = self.bucket(slot.bucket as usize);
            let before = bucket[VERSION_WORD].load(Acquire);
            self.each_long_difference(bucket, slot, |_, difference| least = least.min(difference));
            fence(Acquire);
            // A write that was under way, or came between, makes the difference large.
            let was_writing = before & VERSION;
            let has_changed = (before ^ bucket[VERSION_WORD].load(Relaxed)) >> 32 << 32;
            least |= was_writing | has_changed;
        } else {
            for word in self.bucket::<WAYS>(slot.bucket as usize) {
                least = least.min(word.load(Relaxed) ^ slot.check);
            }
        }
        Bounds(if least <= DATA_MASK { least as u32 } else { 0 })
    }

    /// Replaces the position's own entry, or else the one that took the least work.
    #[inline(always)]
    pub fn put(&self, key: Key, bounds: Bounds) {
        self.put_at(self.locate(key), bounds);
    }

    #[inline(always)]
    fn put_at(&self, slot: Slot, bounds: Bounds) {
        debug_assert!(u64::from(bounds.0) <= DATA_MASK && slot.check & DATA_MASK == 0);
        let entry = slot.check | u64::from(bounds.0);
        // The way is in the low bits, so the least worth also says which to replace.
        let worth =
            |way: usize, difference| if difference <= DATA_MASK { 0 } else { 8 + 8 * work(difference) } + way as u64;
        let mut cheapest = u64::MAX;
        if !self.is_long {
            let bucket = self.bucket::<WAYS>(slot.bucket as usize);
            for (way, word) in bucket.iter().enumerate() {
                cheapest = cheapest.min(worth(way, word.load(Relaxed) ^ slot.check));
            }
            return bucket[cheapest as usize % WAYS].store(entry, Relaxed);
        }
        // The version is odd during a write. A second writer gives up, since an entry not stored costs only time.
        let bucket = self.bucket(slot.bucket as usize);
        let before = bucket[VERSION_WORD].load(Relaxed) & !VERSION;
        if bucket[VERSION_WORD].compare_exchange(before, before | VERSION, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        self.each_long_difference(bucket, slot, |way, difference| cheapest = cheapest.min(worth(way, difference)));
        let way = cheapest as usize % 8;
        let rests = &bucket[LONG_WAYS + way / 2];
        let change = u64::from(rest(bucket, way) ^ slot.rest) << (way % 2 * 32);
        bucket[way].store(entry, Relaxed);
        if self.has_tops {
            let tops =
                tops(bucket) & !(TOP_MASK << (way as u32 * TOP_BITS)) | u128::from(slot.top) << (way as u32 * TOP_BITS);
            bucket[LONGEST_WAYS].store(tops as u64, Relaxed);
            bucket[LONGEST_WAYS + 1].store((tops >> 64) as u64, Relaxed);
        }
        rests.store(rests.load(Relaxed) ^ change, Relaxed);
        bucket[VERSION_WORD].store(bucket[VERSION_WORD].load(Relaxed).wrapping_add(VERSION), Release);
    }

    /// Visits each way of a long bucket with its difference from a slot.
    #[inline(always)]
    fn each_long_difference(&self, bucket: &[AtomicU64; 8], slot: Slot, mut visit: impl FnMut(usize, u64)) {
        if self.has_tops {
            for way in 0..LONGEST_WAYS {
                visit(way, long_difference(bucket, way, slot) | (top(bucket, way) ^ slot.top) << (64 - TOP_BITS));
            }
        } else {
            for way in 0..LONG_WAYS {
                visit(way, long_difference(bucket, way, slot));
            }
        }
    }
}

#[inline(always)]
fn tops(bucket: &[AtomicU64; 8]) -> u128 {
    u128::from(bucket[LONGEST_WAYS + 1].load(Relaxed)) << 64 | u128::from(bucket[LONGEST_WAYS].load(Relaxed))
}

#[inline(always)]
fn top(bucket: &[AtomicU64; 8], way: usize) -> u64 {
    (tops(bucket) >> (way as u32 * TOP_BITS) & TOP_MASK) as u64
}

#[inline(always)]
fn rest(bucket: &[AtomicU64; 8], way: usize) -> u32 {
    (bucket[LONG_WAYS + way / 2].load(Relaxed) >> (way % 2 * 32)) as u32
}

#[inline(always)]
fn long_difference(bucket: &[AtomicU64; 8], way: usize, slot: Slot) -> u64 {
    (bucket[way].load(Relaxed) ^ slot.check) | u64::from(rest(bucket, way) ^ slot.rest) << 32
}

impl Rehash for BoundsTable {
    const BYTES_PER_NODE: u64 = 2;

    fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    fn buckets(&self) -> usize {
        self.buckets
    }

    fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory> {
        Self::new(bytes, self.key_bits)
    }

    fn copy_bucket(&self, index: usize, into: &Self) {
        // The bucket's lowest number and an entry's check together give back the scrambled key.
        let lowest = ((index as u128) << (64 - self.unused_bits)).div_ceil(self.buckets as u128) as u64;
        let known_bits = CHECK_BITS + if self.is_long { MORE_CHECK_BITS } else { 0 };
        let long_ways = if self.has_tops { LONGEST_WAYS } else { LONG_WAYS };
        for way in 0..if self.is_long { long_ways } else { WAYS } {
            let (word, rest) = match self.is_long {
                true => (self.bucket::<8>(index)[way].load(Relaxed), u64::from(rest(self.bucket(index), way))),
                false => (self.bucket::<WAYS>(index)[way].load(Relaxed), 0),
            };
            if word != 0 {
                let offset = (word >> DATA_BITS | rest << CHECK_BITS).wrapping_sub(lowest) % (1 << known_bits);
                let top = if self.has_tops { top(self.bucket(index), way) } else { 0 };
                let slot = into.slot((lowest + offset) << self.unused_bits, rest >> MORE_CHECK_BITS | top << HIGH_BITS);
                into.put_at(slot, Bounds((word & DATA_MASK) as u32));
            }
        }
    }
}
