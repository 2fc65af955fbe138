//! What is known about one side's win from each position. Entries hold the whole position, so none is ever mistaken.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use inarow_core::rules::{Bits, Board, Cell, Side, mix};
use inarow_platform::{OutOfMemory, Rehash, Words};

/// More plies than any search looks: "never", as a bound.
pub(super) const NEVER: u32 = 0x3ff;
pub(super) const NO_MOVE: Cell = 0x1ff;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The attacker needs more plies than this.
    pub safe_for: u32,
    /// The attacker needs at most this many plies.
    pub won_in: u32,
    /// The attacker's winning move, or else the last move that worked for the side to move.
    pub best: Cell,
    /// The base-two logarithm of the nodes that it took to learn this.
    pub work: u32,
    /// The proof and disproof numbers, or zeros if there are none yet.
    pub numbers: [u32; 2],
}

impl Entry {
    pub const NOTHING: Self = Self { safe_for: 0, won_in: NEVER, best: NO_MOVE, work: 0, numbers: [0; 2] };

    pub fn after_work(self, nodes: u64) -> Self {
        Self { work: self.work.max((nodes + 1).ilog2()), ..self }
    }
}

const WAYS: usize = 2;
const WORK_SHIFT: u32 = 56;

pub(super) struct ProofTable {
    words: Words,
    /// Two words of data, then the stones of both sides.
    entry_words: usize,
}

/// A position's place in the table.
pub(super) struct Slot<'a, B: Board> {
    bucket: &'a [AtomicU64],
    board: &'a B,
    /// The attacker and the board's state. No entry's is 0.
    tag: u8,
}

impl ProofTable {
    pub fn new<B: Board>(bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: Words::new((bytes / 8).max(64))?, entry_words: Slot::<B>::WORDS })
    }

    #[inline(always)]
    pub fn slot<'a, B: Board>(&'a self, board: &'a B, attacker: Side) -> Slot<'a, B> {
        debug_assert_eq!(self.entry_words, Slot::<B>::WORDS);
        let tag = 0x80 | ((attacker as u8) << 5) | board.state();
        let hash = board.stones(Side::O).digest(board.stones(Side::X).digest(seed(tag)));
        Slot { bucket: self.bucket(hash, WAYS * Slot::<B>::WORDS), board, tag }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, size: usize) -> &[AtomicU64] {
        let first = Words::bucket_of(hash, self.words.len() / size) * size;
        self.words.prefetch(first);
        self.words.prefetch(first + size - 1);
        &self.words[first..][..size]
    }
}

#[inline(always)]
fn seed(tag: u8) -> u64 {
    u64::from(tag).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The way for a new entry. The first keeps whichever took more work, and the second takes the rest.
#[inline(always)]
fn vacate(bucket: &[AtomicU64], work: u32) -> &[AtomicU64] {
    let (dear, cheap) = bucket.split_at(bucket.len() / WAYS);
    if (dear[0].load(Relaxed) >> WORK_SHIFT) as u32 > work {
        return cheap;
    }
    copy(dear, cheap);
    dear
}

#[inline(always)]
fn copy(from: &[AtomicU64], to: &[AtomicU64]) {
    for (from, to) in from.iter().zip(to) {
        to.store(from.load(Relaxed), Relaxed);
    }
}

impl Rehash for ProofTable {
    const BYTES_PER_NODE: u64 = 16;

    fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }

    fn buckets(&self) -> usize {
        self.words.len() / (WAYS * self.entry_words)
    }

    fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: Words::new(bytes / 8)?, entry_words: self.entry_words })
    }

    fn copy_bucket(&self, bucket: usize, into: &Self) {
        let size = WAYS * self.entry_words;
        for entry in self.words[bucket * size..][..size].chunks_exact(self.entry_words) {
            if let data @ 1.. = entry[0].load(Relaxed) {
                let hash = entry[2..].iter().fold(seed(data as u8), |hash, word| mix(hash ^ word.load(Relaxed)));
                copy(entry, vacate(into.bucket(hash, size), (data >> WORK_SHIFT) as u32));
            }
        }
    }
}

impl<B: Board> Slot<'_, B> {
    const SET_WORDS: usize = B::Bits::CAPACITY as usize / 64;
    const WORDS: usize = 2 + 2 * Self::SET_WORDS;

    #[inline(always)]
    fn stone_word(&self, index: usize) -> u64 {
        self.board.stones(Side::BOTH[index / Self::SET_WORDS]).word(index % Self::SET_WORDS)
    }

    #[inline(always)]
    fn find(&self) -> Option<&[AtomicU64]> {
        self.bucket.chunks_exact(Self::WORDS).find(|entry| {
            entry[0].load(Relaxed) as u8 == self.tag
                && (2..Self::WORDS).all(|index| entry[index].load(Relaxed) == self.stone_word(index - 2))
        })
    }

    #[inline(always)]
    pub fn get(&self) -> Entry {
        self.find().map_or(Entry::NOTHING, |entry| {
            let (data, numbers) = (entry[0].load(Relaxed), entry[1].load(Relaxed));
            let field = |shift: u32, mask: u32| (data >> shift) as u32 & mask;
            Entry {
                safe_for: field(8, NEVER),
                won_in: field(18, NEVER),
                best: field(28, NO_MOVE),
                work: field(WORK_SHIFT, 0xff),
                numbers: [numbers as u32, (numbers >> 32) as u32],
            }
        })
    }

    #[inline(always)]
    pub fn put(&self, known: Entry) {
        debug_assert!(known.safe_for <= NEVER && known.won_in <= NEVER && known.best <= NO_MOVE);
        let entry = self.find().unwrap_or_else(|| vacate(self.bucket, known.work));
        let fields = u64::from(known.safe_for) | (u64::from(known.won_in) << 10) | (u64::from(known.best) << 20);
        entry[0].store(u64::from(self.tag) | (fields << 8) | (u64::from(known.work) << WORK_SHIFT), Relaxed);
        entry[1].store(u64::from(known.numbers[0]) | (u64::from(known.numbers[1]) << 32), Relaxed);
        for (index, word) in entry[2..].iter().enumerate() {
            word.store(self.stone_word(index), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use inarow_core::rules::TrinityBoard;

    use super::*;

    #[test]
    fn an_entry_is_found_again_in_a_larger_table() {
        let (board, small) = (TrinityBoard::start(), ProofTable::new::<TrinityBoard>(4096).unwrap());
        small.slot(&board, Side::O).put(Entry { won_in: 300, best: 88, ..Entry::NOTHING });
        let large = small.resized(100_000).unwrap();
        (0..small.buckets()).for_each(|bucket| small.copy_bucket(bucket, &large));
        let [other, found] = Side::BOTH.map(|side| large.slot(&board, side).get());
        assert_eq!((found.won_in, found.best, other.won_in), (300, 88, NEVER));
    }
}
