//! What is known about one side's win from each position. Entries hold the whole position, so none is ever mistaken.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::platform::{OutOfMemory, Words};
use crate::rules::{Bits, Board, Cell, Side};

/// More plies than any search looks: "never", as a bound.
pub(super) const NEVER: u32 = 255;
pub(super) const NO_MOVE: Cell = 0x1ff;

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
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

impl Known {
    pub const NOTHING: Self = Self { safe_for: 0, won_in: NEVER, best: NO_MOVE, work: 0, numbers: [0; 2] };

    pub fn after_work(self, nodes: u64) -> Self {
        Self { work: self.work.max((nodes + 1).ilog2()), ..self }
    }
}

const WAYS: usize = 2;

pub(crate) struct ProofTable {
    words: Words,
}

/// A position's place in the table: two words of data, then the stones of both sides.
pub(super) struct Slot<'a, B: Board> {
    bucket: &'a [AtomicU64],
    board: &'a B,
    tag: u8,
}

impl ProofTable {
    pub fn new(bytes: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { words: Words::new((bytes / 8).max(64))? })
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 8
    }

    #[inline(always)]
    pub(super) fn slot<'a, B: Board>(&'a self, board: &'a B, attacker: Side) -> Slot<'a, B> {
        let size = WAYS * Slot::<B>::WORDS;
        let key = board.key() ^ ((attacker as u64) << 63);
        let first = Words::bucket_of(key, self.words.len() / size) * size;
        self.words.prefetch(first);
        self.words.prefetch(first + size - 1);
        Slot { bucket: &self.words[first..][..size], board, tag: 0x80 | ((attacker as u8) << 5) | board.state() }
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
    pub fn get(&self) -> Known {
        self.find().map_or(Known::NOTHING, |entry| {
            let (data, numbers) = (entry[0].load(Relaxed), entry[1].load(Relaxed));
            let numbers = [numbers as u32, (numbers >> 32) as u32];
            let field = |shift: u32, mask: u32| (data >> shift) as u32 & mask;
            Known {
                safe_for: field(8, 0xff),
                won_in: field(16, 0xff),
                best: field(24, 0x1ff),
                work: field(56, 0xff),
                numbers,
            }
        })
    }

    /// The first way keeps whichever entry took more work, and the second takes the rest.
    #[inline(always)]
    pub fn put(&self, known: Known) {
        let (dear, cheap) = self.bucket.split_at(Self::WORDS);
        let entry = self.find().unwrap_or_else(|| {
            if (dear[0].load(Relaxed) >> 56) as u32 > known.work {
                return cheap;
            }
            for (from, to) in dear.iter().zip(cheap) {
                to.store(from.load(Relaxed), Relaxed);
            }
            dear
        });
        let fields = u64::from(known.safe_for) | (u64::from(known.won_in) << 8) | (u64::from(known.best) << 16);
        entry[0].store(u64::from(self.tag) | (fields << 8) | (u64::from(known.work) << 56), Relaxed);
        entry[1].store(u64::from(known.numbers[0]) | (u64::from(known.numbers[1]) << 32), Relaxed);
        for (index, word) in entry[2..].iter().enumerate() {
            word.store(self.stone_word(index), Relaxed);
        }
    }
}
