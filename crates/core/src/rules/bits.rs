//! Sets of cells, in three widths.

use std::array;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Cell;

/// A set of cells, one bit each. Shifts must be by 1 to 63 places.
pub trait Bits:
    Copy
    + Eq
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;
    const CAPACITY: u32;

    fn bit(cell: Cell) -> Self;
    fn count(self) -> u32;
    /// The lowest member of a set that is not empty.
    fn first(self) -> Cell;
    fn without_first(self) -> Self;
    /// One of the set's `CAPACITY / 64` words.
    fn word(self, index: usize) -> u64;

    /// The member with `skipped` lower ones, of which there must be so many.
    #[inline(always)]
    fn nth(self, mut skipped: u32) -> Cell {
        debug_assert!(skipped < self.count());
        let mut index = 0;
        while index + 1 < Self::CAPACITY as usize / 64 && skipped >= self.word(index).count_ones() {
            skipped -= self.word(index).count_ones();
            index += 1;
        }
        // A fixed number of steps for the last few spares a random playout a mispredicted branch at every move.
        let word = (0..skipped / 8 * 8).fold(self.word(index), |word, _| word.without_first());
        let word = (0..7).fold(word, |word, step| word & word.wrapping_sub(u64::from(step < skipped % 8)));
        64 * index as u32 + word.first()
    }

    /// Stirs the set into a running hash.
    #[inline(always)]
    fn digest(self, mut hash: u64) -> u64 {
        for index in 0..Self::CAPACITY as usize / 64 {
            hash = mix(hash ^ self.word(index));
        }
        hash
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn several(self) -> bool {
        self.without_first().any()
    }

    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        (self & Self::bit(cell)).any()
    }

    #[inline(always)]
    fn cells(self) -> Cells<Self> {
        Cells(self)
    }
}

/// The members of a set, lowest first.
pub struct Cells<B>(B);

impl<B: Bits> Iterator for Cells<B> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if !self.0.any() {
            return None;
        }
        let cell = self.0.first();
        self.0 = self.0.without_first();
        Some(cell)
    }
}

/// A bijection that spreads every input bit over the output.
#[inline(always)]
pub const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ (word >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

macro_rules! integer_bits {
    ($integer:ty) => {
        impl Bits for $integer {
            const EMPTY: Self = 0;
            const CAPACITY: u32 = <$integer>::BITS;

            #[inline(always)]
            fn bit(cell: Cell) -> Self {
                1 << cell
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> Cell {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }
        }
    };
}

integer_bits!(u64);
integer_bits!(u128);

const WORDS: usize = 7;

/// Room for a 20×20 board and its spare column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide([u64; WORDS]);

impl Wide {
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell as usize / 64] ^= 1 << (cell % 64);
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..WORDS {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(mut self, places: u32) -> Self {
        debug_assert!((1..64).contains(&places));
        for i in (1..WORDS).rev() {
            self.0[i] = (self.0[i] << places) | (self.0[i - 1] >> (64 - places));
        }
        self.0[0] <<= places;
        self
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(mut self, places: u32) -> Self {
        debug_assert!((1..64).contains(&places));
        for i in 0..WORDS - 1 {
            self.0[i] = (self.0[i] >> places) | (self.0[i + 1] << (64 - places));
        }
        self.0[WORDS - 1] >>= places;
        self
    }
}

impl Bits for Wide {
    const EMPTY: Self = Self([0; WORDS]);
    const CAPACITY: u32 = 64 * WORDS as u32;

    #[inline(always)]
    fn bit(cell: Cell) -> Self {
        Self(array::from_fn(|word| u64::from(word as u32 == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    #[inline(always)]
    fn first(self) -> Cell {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word as u32 + self.0[word].trailing_zeros()
    }

    #[inline(always)]
    fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        self.0.get(cell as usize / 64).is_some_and(|word| (word >> (cell % 64)) & 1 == 1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }
}
