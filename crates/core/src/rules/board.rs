//! What every game's bitboard offers to the searches.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Bits, Grid, IllegalMove, Outcome, Side};

/// The index of a bit in a board's [`Grid`]. A move is the cell it fills, and a pass is a spare bit.
pub type Cell = u32;

/// A position that is copied, never allocated, as a search walks the tree.
pub trait Board: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    type Bits: Bits;

    /// Whether a position can come round again.
    const CYCLIC: bool = false;

    fn grid(&self) -> Grid<Self::Bits>;
    fn side(&self) -> Side;
    fn stones(&self, side: Side) -> Self::Bits;
    fn outcome(&self) -> Option<Outcome>;
    /// The legal moves, of which an unfinished game always has one. Meaningless once it is finished.
    fn moves(&self) -> Self::Bits;
    fn play(&self, cell: Cell) -> Self;

    /// The rule that keeps the side to move from an empty cell, if any does.
    fn foul(&self, _cell: Cell) -> Option<IllegalMove> {
        None
    }

    /// Whatever tells two positions with the same stones apart, in five bits.
    #[inline(always)]
    fn state(&self) -> u8 {
        self.side() as u8
    }

    #[inline(always)]
    fn occupied(&self) -> Self::Bits {
        self.stones(Side::X) | self.stones(Side::O)
    }

    #[inline(always)]
    fn empty(&self) -> Self::Bits {
        self.grid().cells & !self.occupied()
    }

    /// A hash of the position, the same on every platform.
    #[inline(always)]
    fn key(&self) -> u64 {
        let seed = (u64::from(self.state()) + 1).wrapping_mul(0xd6e8_feb8_6659_fd93);
        self.stones(Side::O).digest(self.stones(Side::X).digest(seed))
    }
}

/// The result of a game that ends with a line or a full board, judged from the stones alone.
pub(super) fn judge<B: Bits>(grid: &Grid<B>, stones: [B; 2]) -> Option<Outcome> {
    let winner = Side::BOTH.into_iter().find(|&side| grid.winning_lines(stones[side as usize], side).any());
    let is_full = stones[0] | stones[1] == grid.cells;
    winner.map(Outcome::Win).or(is_full.then_some(Outcome::Draw))
}

/// The stones and turn of a game in which the sides strictly alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Alternating<B> {
    /// The stones of the side to move.
    pub own: B,
    pub other: B,
    pub side: Side,
    pub outcome: Option<Outcome>,
}

impl<B: Bits> Alternating<B> {
    pub fn new(grid: &Grid<B>, stones: [B; 2], side: Side) -> Self {
        Self { own: stones[side as usize], other: stones[!side as usize], side, outcome: judge(grid, stones) }
    }

    #[inline(always)]
    pub fn stones(&self, side: Side) -> B {
        if side == self.side { self.own } else { self.other }
    }

    #[inline(always)]
    pub fn play(&self, grid: &Grid<B>, cell: Cell) -> Self {
        debug_assert!(grid.cells.has(cell) && !(self.own | self.other).has(cell), "a stone goes on an empty cell");
        let placed = self.own | B::bit(cell);
        let outcome = if grid.has_line(placed) {
            Some(Outcome::Win(self.side))
        } else {
            (placed | self.other == grid.cells).then_some(Outcome::Draw)
        };
        Self { own: self.other, other: placed, side: !self.side, outcome }
    }
}
