//! Games in which a stone goes on any empty cell.

use super::board::Alternating;
use super::{Bits, Board, Cell, Grid, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FreeBoard<B> {
    grid: Grid<B>,
    stones: Alternating<B>,
}

impl<B: Bits> FreeBoard<B> {
    pub fn new(grid: Grid<B>, stones: [B; 2], side: Side) -> Self {
        Self { grid, stones: Alternating::new(&grid, stones, side) }
    }
}

impl<B: Bits> Board for FreeBoard<B> {
    type Bits = B;

    #[inline(always)]
    fn grid(&self) -> Grid<B> {
        self.grid
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.stones.side
    }

    #[inline(always)]
    fn stones(&self, side: Side) -> B {
        self.stones.stones(side)
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.stones.outcome
    }

    #[inline(always)]
    fn moves(&self) -> B {
        self.empty()
    }

    // Loops over a line length known only at run time are long, and gain nothing from inlining.
    #[inline(never)]
    fn play(&self, cell: Cell) -> Self {
        Self { grid: self.grid, stones: self.stones.play(&self.grid, cell) }
    }
}
