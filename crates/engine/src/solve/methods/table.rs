//! What is known about one side's win from each position. Entries hold the whole position, so none is ever mistaken.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use inarow_core::rules::{Bits, Board, Cell, Side, Wide, mix};
use inarow_platform::{OutOfMemory, Rehash, TableMemory};

use crate::patterns::FiveBoard;
use crate::solve::knowledge::NEVER;

pub(super) const NO_MOVE: Cell = 0x1ff;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The attacker needs more plies than this.
    pub safe_for: u32,
    /// It needs more than this if it plays only threats.
    pub safe_from_threats_for: u32,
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
    pub const NOTHING: Self =
        Self { safe_for: 0, safe_from_threats_for: 0, won_in: NEVER, best: NO_MOVE, work: 0, numbers: [0; 2] };

    pub fn after_work(self, nodes: u64) -> Self {
        Self { work: self.work.max((nodes + 1).ilog2()), ..self }
    }
}

const WAYS: usize = 2;
/// Where the fields lie in an entry's first word, above its tag. The second word has the two numbers.
const SAFE_SHIFT: u32 = 8;
const WON_SHIFT: u32 = 18;
const BEST_SHIFT: u32 = 28;
const THREATS_SHIFT: u32 = 37;
const WORK_SHIFT: u32 = 56;
const DATA_WORDS: usize = 2;

pub(super) struct ProofTable {
    words: TableMemory,
    /// The data, then the stones of both sides.
    entry_words: usize,
}

/// A position's place in the table.
pub(super) struct Slot<'a, S> {
    bucket: &'a [AtomicU64],
    stones: [S; 2],
    /// How many words of each side's stones count.
    set_words: usize,
    /// The attacker and the board's state. No entry's is 0.
    tag: u8,
}

impl ProofTable {
    pub fn new<B: Board>(bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: TableMemory::new((bytes / 8).max(64))?, entry_words: DATA_WORDS + 2 * set_words::<B::Bits>() })
    }

    #[inline(always)]
    pub fn slot<B: Board>(&self, board: &B, attacker: Side) -> Slot<'_, B::Bits> {
        let stones = [board.stones(Side::X), board.stones(Side::O)];
        self.slot_of(stones, set_words::<B::Bits>(), board.state(), attacker)
    }

    /// The same slot for the same position, from a board whose sets may be wider than the game needs.
    #[inline(always)]
    pub fn five_slot(&self, board: &FiveBoard, attacker: Side) -> Slot<'_, Wide> {
        self.slot_of(board.stones, (self.entry_words - DATA_WORDS) / 2, board.side() as u8, attacker)
    }

    #[inline(always)]
    fn slot_of<S: Bits>(&self, stones: [S; 2], set_words: usize, state: u8, attacker: Side) -> Slot<'_, S> {
        let entry_words = DATA_WORDS + 2 * set_words;
        debug_assert_eq!(self.entry_words, entry_words);
        let tag = 0x80 | ((attacker as u8) << 5) | state;
        let mut hash = seed(tag);
        for set in &stones {
            for index in 0..set_words {
                hash = mix(hash ^ set.word(index));
            }
        }
        Slot { bucket: self.bucket(hash, WAYS * entry_words), stones, set_words, tag }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, size: usize) -> &[AtomicU64] {
        let first = TableMemory::bucket_of(hash, self.words.len() / size) * size;
        self.words.prefetch(first);
        self.words.prefetch(first + size - 1);
        &self.words[first..][..size]
    }
}

#[inline(always)]
const fn set_words<S: Bits>() -> usize {
    S::CAPACITY as usize / 64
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
        Ok(Self { words: TableMemory::new(bytes / 8)?, entry_words: self.entry_words })
    }

    fn copy_bucket(&self, bucket: usize, into: &Self) {
        let size = WAYS * self.entry_words;
        for entry in self.words[bucket * size..][..size].chunks_exact(self.entry_words) {
            if let data @ 1.. = entry[0].load(Relaxed) {
                let hash =
                    entry[DATA_WORDS..].iter().fold(seed(data as u8), |hash, word| mix(hash ^ word.load(Relaxed)));
                copy(entry, vacate(into.bucket(hash, size), (data >> WORK_SHIFT) as u32));
            }
        }
    }
}

impl<S: Bits> Slot<'_, S> {
    #[inline(always)]
    fn find(&self) -> Option<&[AtomicU64]> {
        self.bucket.chunks_exact(DATA_WORDS + 2 * self.set_words).find(|entry| {
            let holds = |side: usize| {
                let words = &entry[DATA_WORDS + side * self.set_words..][..self.set_words];
                words.iter().enumerate().all(|(index, word)| word.load(Relaxed) == self.stones[side].word(index))
            };
            entry[0].load(Relaxed) as u8 == self.tag && holds(0) && holds(1)
        })
    }

    #[inline(always)]
    pub fn get(&self) -> Entry {
        let Some(words) = self.find() else { return Entry::NOTHING };
        let data = words[0].load(Relaxed);
        let numbers = words[1].load(Relaxed);
        let field = |shift: u32, mask: u32| (data >> shift) as u32 & mask;
        Entry {
            safe_for: field(SAFE_SHIFT, NEVER),
            safe_from_threats_for: field(THREATS_SHIFT, NEVER),
            won_in: field(WON_SHIFT, NEVER),
            best: field(BEST_SHIFT, NO_MOVE),
            work: field(WORK_SHIFT, 0xff),
            numbers: [numbers as u32, (numbers >> 32) as u32],
        }
    }

    #[inline(always)]
    pub fn put(&self, entry: Entry) {
        debug_assert!(entry.safe_for <= NEVER && entry.safe_from_threats_for <= NEVER && entry.best <= NO_MOVE);
        debug_assert!(entry.won_in == NEVER || entry.safe_for < entry.won_in, "two proofs disagree: {entry:?}");
        let words = self.find().unwrap_or_else(|| vacate(self.bucket, entry.work));
        let data = u64::from(self.tag)
            | u64::from(entry.safe_for) << SAFE_SHIFT
            | u64::from(entry.won_in) << WON_SHIFT
            | u64::from(entry.best) << BEST_SHIFT
            | u64::from(entry.safe_from_threats_for) << THREATS_SHIFT
            | u64::from(entry.work) << WORK_SHIFT;
        words[0].store(data, Relaxed);
        words[1].store(u64::from(entry.numbers[0]) | u64::from(entry.numbers[1]) << 32, Relaxed);
        for (side, set) in self.stones.iter().enumerate() {
            for (index, word) in words[DATA_WORDS + side * self.set_words..][..self.set_words].iter().enumerate() {
                word.store(set.word(index), Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use inarow_core::rules::{Record, TrinityBoard, with_board};

    use super::*;

    #[test]
    fn an_entry_is_found_again_in_a_larger_table() {
        let board = TrinityBoard::start();
        let small = ProofTable::new::<TrinityBoard>(4096).unwrap();
        small.slot(&board, Side::O).put(Entry { won_in: 300, best: 88, ..Entry::NOTHING });
        let large = small.resized(100_000).unwrap();
        (0..small.buckets()).for_each(|bucket| small.copy_bucket(bucket, &large));
        let [other, found] = Side::BOTH.map(|side| large.slot(&board, side).get());
        assert_eq!((found.won_in, found.best, other.won_in), (300, 88, NEVER));
    }

    #[test]
    fn both_boards_of_five_in_a_row_find_the_same_entry() {
        fn stored<B: Board>(board: &B) -> ProofTable {
            let table = ProofTable::new::<B>(1 << 16).unwrap();
            table.slot(board, Side::X).put(Entry { won_in: 9, safe_from_threats_for: 7, ..Entry::NOTHING });
            table
        }
        for name in ["free:7x7:5", "free:9x9:5", "gomoku"] {
            let record = Record::parse(name.parse().unwrap(), "d4 g7 c3").unwrap();
            let table = with_board!(record.position(), board => stored(board));
            let found = table.five_slot(&FiveBoard::new(record.position()), Side::X).get();
            assert_eq!((found.won_in, found.safe_from_threats_for), (9, 7), "{name}");
        }
    }
}
