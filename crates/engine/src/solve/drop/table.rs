//! Score bounds for drop positions. No collision or race can give one position another's bounds.
//!
//! A key's low word is scrambled one-to-one. Its high bits choose the bucket, and an entry holds the others and all of the
//! high word. That takes several atomic words, so a version number in the bucket shows a reader that a writer came between.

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
pub(super) const WORK_SHIFT: u32 = 14;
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
    /// What an entry keeps beside its check.
    rest: u32,
    /// The bits of the key that even that has no room for.
    top: u64,
}

/// One line of the processor's cache.
type Bucket = [AtomicU64; BUCKET_WORDS];
const BUCKET_WORDS: usize = 8;
/// A bucket has five entries, and then six half words: their rests, and its version.
const WAYS: usize = 5;
/// Where keys have a top, it has only three entries, and the two words that they leave hold those.
const LONG_WAYS: usize = 3;
/// The word whose high half is the version, and one step of that.
const VERSION_WORD: usize = 7;
const VERSION: u64 = 1 << 32;
/// The bits of a rest that come from a key's high word.
const HIGH_BITS: u32 = 26;
/// The bits of a rest that continue the check.
const MORE_CHECK_BITS: u32 = 32 - HIGH_BITS;
const TOP_BITS: u32 = 64 - HIGH_BITS;
const TOP_MASK: u128 = (1 << TOP_BITS) - 1;
/// The bits of a scrambled word that an entry has. The bucket's number must supply the others.
const KEPT_BITS: u32 = CHECK_BITS + MORE_CHECK_BITS;
const FEWEST_BUCKETS: u64 = 1 << (64 - KEPT_BITS);

pub(super) struct BoundsTable {
    words: TableMemory,
    buckets: usize,
    key_bits: u32,
}

impl BoundsTable {
    /// A table of this size, or else of the least that keeps keys distinct, which is 512 KiB.
    pub fn new(bytes: u64, key_bits: u32) -> Result<Self, OutOfMemory> {
        let buckets = (bytes / size_of::<Bucket>() as u64).clamp(FEWEST_BUCKETS, u32::MAX.into());
        let words = TableMemory::new(buckets * BUCKET_WORDS as u64)?;
        Ok(Self { words, buckets: buckets as usize, key_bits })
    }

    #[inline(always)]
    fn has_tops(&self) -> bool {
        self.key_bits > 64 + HIGH_BITS
    }

    /// Starts to load a key's entry.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.words.prefetch(self.locate(key).bucket as usize * BUCKET_WORDS);
    }

    #[inline(always)]
    fn locate(&self, key: Key) -> Slot {
        debug_assert!(key.high >> HIGH_BITS == 0 || self.has_tops());
        self.slot(key.scrambled(), key.high)
    }

    #[inline(always)]
    fn slot(&self, scrambled: u64, high: u64) -> Slot {
        Slot {
            check: scrambled << DATA_BITS,
            bucket: ((u128::from(scrambled) * self.buckets as u128) >> 64) as u32,
            rest: (((scrambled >> CHECK_BITS) % (1 << MORE_CHECK_BITS)) | (high << MORE_CHECK_BITS)) as u32,
            top: high >> HIGH_BITS,
        }
    }

    #[inline(always)]
    fn bucket(&self, bucket: usize) -> &Bucket {
        &self.words.as_chunks().0[bucket]
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bounds {
        let slot = self.locate(key);
        let bucket = self.bucket(slot.bucket as usize);
        let before = bucket[VERSION_WORD].load(Acquire);
        // A difference is small only for the entry of this position, and then it is the data.
        let mut least = u64::MAX;
        self.each_difference(bucket, slot, |_, difference| least = least.min(difference));
        fence(Acquire);
        // A write that was under way, or came between, makes the difference large.
        let was_writing = before & VERSION;
        let has_changed = (before ^ bucket[VERSION_WORD].load(Relaxed)) >> 32 << 32;
        least |= was_writing | has_changed;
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
        // The version is odd during a write. A second writer gives up, since an entry not stored costs only time.
        let bucket = self.bucket(slot.bucket as usize);
        let before = bucket[VERSION_WORD].load(Relaxed) & !VERSION;
        if bucket[VERSION_WORD].compare_exchange(before, before | VERSION, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);

        // The way is in the low bits, so the least worth also says which to replace.
        let worth =
            |way: usize, difference| if difference <= DATA_MASK { 0 } else { 8 + 8 * work(difference) } + way as u64;
        let mut cheapest = u64::MAX;
        self.each_difference(bucket, slot, |way, difference| cheapest = cheapest.min(worth(way, difference)));
        let way = cheapest as usize % 8;

        let rests = &bucket[WAYS + way / 2];
        let change = u64::from(rest(bucket, way) ^ slot.rest) << (way % 2 * 32);
        bucket[way].store(slot.check | u64::from(bounds.0), Relaxed);
        if self.has_tops() {
            let tops =
                tops(bucket) & !(TOP_MASK << (way as u32 * TOP_BITS)) | u128::from(slot.top) << (way as u32 * TOP_BITS);
            bucket[LONG_WAYS].store(tops as u64, Relaxed);
            bucket[LONG_WAYS + 1].store((tops >> 64) as u64, Relaxed);
        }
        rests.store(rests.load(Relaxed) ^ change, Relaxed);
        bucket[VERSION_WORD].store(bucket[VERSION_WORD].load(Relaxed).wrapping_add(VERSION), Release);
    }

    /// Visits each way of a bucket with its difference from a slot.
    #[inline(always)]
    fn each_difference(&self, bucket: &Bucket, slot: Slot, mut visit: impl FnMut(usize, u64)) {
        if self.has_tops() {
            for way in 0..LONG_WAYS {
                visit(way, difference(bucket, way, slot) | (top(bucket, way) ^ slot.top) << (64 - TOP_BITS));
            }
        } else {
            for way in 0..WAYS {
                visit(way, difference(bucket, way, slot));
            }
        }
    }
}

#[inline(always)]
fn tops(bucket: &Bucket) -> u128 {
    u128::from(bucket[LONG_WAYS + 1].load(Relaxed)) << 64 | u128::from(bucket[LONG_WAYS].load(Relaxed))
}

#[inline(always)]
fn top(bucket: &Bucket, way: usize) -> u64 {
    (tops(bucket) >> (way as u32 * TOP_BITS) & TOP_MASK) as u64
}

#[inline(always)]
fn rest(bucket: &Bucket, way: usize) -> u32 {
    (bucket[WAYS + way / 2].load(Relaxed) >> (way % 2 * 32)) as u32
}

#[inline(always)]
fn difference(bucket: &Bucket, way: usize, slot: Slot) -> u64 {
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
        let lowest = ((index as u128) << 64).div_ceil(self.buckets as u128) as u64;
        let bucket = self.bucket(index);
        for way in 0..if self.has_tops() { LONG_WAYS } else { WAYS } {
            let word = bucket[way].load(Relaxed);
            if word != 0 {
                let rest = u64::from(rest(bucket, way));
                let offset = (word >> DATA_BITS | rest << CHECK_BITS).wrapping_sub(lowest) % (1 << KEPT_BITS);
                let top = if self.has_tops() { top(bucket, way) } else { 0 };
                let slot = into.slot(lowest + offset, rest >> MORE_CHECK_BITS | top << HIGH_BITS);
                into.put_at(slot, Bounds((word & DATA_MASK) as u32));
            }
        }
    }
}
