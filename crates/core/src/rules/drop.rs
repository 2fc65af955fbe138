//! Games in which discs fall down a column.

use std::fmt::Debug;
use std::hash::Hash;

use super::board::Alternating;
use super::{Bits, Board, Cell, Game, Grid, Outcome, Side};

/// The size of a drop board. As a type, it lets Connect Four's shifts and masks be constants.
pub trait Shape: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    type Bits: Bits;

    fn grid(&self) -> Grid<Self::Bits>;
    /// The lowest cell of each column.
    fn floor(&self) -> Self::Bits;

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    fn playable(&self, occupied: Self::Bits) -> Self::Bits {
        ((occupied << 1) | self.floor()) & !occupied & self.grid().cells
    }
}

/// Seven columns, six rows, four in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standard;

impl Shape for Standard {
    type Bits = u64;

    #[inline(always)]
    fn grid(&self) -> Grid<u64> {
        Grid { game: Game::CONNECT4, stride: 7, cells: self.floor() * 0b11_1111 }
    }

    #[inline(always)]
    fn floor(&self) -> u64 {
        ((1 << 49) - 1) / 0b111_1111
    }
}

/// Any size, known only at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Custom {
    grid: Grid<u128>,
    floor: u128,
}

impl Custom {
    pub fn new(game: Game) -> Self {
        let grid = Grid::new(game);
        Self { grid, floor: grid.select(|row, _| row == game.rows() - 1) }
    }
}

impl Shape for Custom {
    type Bits = u128;

    #[inline(always)]
    fn grid(&self) -> Grid<u128> {
        self.grid
    }

    #[inline(always)]
    fn floor(&self) -> u128 {
        self.floor
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DropBoard<S: Shape> {
    pub shape: S,
    discs: Alternating<S::Bits>,
}

impl<S: Shape> DropBoard<S> {
    pub fn new(shape: S, discs: [S::Bits; 2], side: Side) -> Self {
        Self { shape, discs: Alternating::new(&shape.grid(), discs, side) }
    }
}

impl<S: Shape> Board for DropBoard<S> {
    type Bits = S::Bits;

    #[inline(always)]
    fn grid(&self) -> Grid<S::Bits> {
        self.shape.grid()
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.discs.side
    }

    #[inline(always)]
    fn stones(&self, side: Side) -> S::Bits {
        self.discs.stones(side)
    }

    #[inline(always)]
    fn occupied(&self) -> S::Bits {
        self.discs.own | self.discs.other
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.discs.outcome
    }

    #[inline(always)]
    fn moves(&self) -> S::Bits {
        self.shape.playable(self.occupied())
    }

    #[inline(always)]
    fn play(&self, cell: Cell) -> Self {
        Self { shape: self.shape, discs: self.discs.play(&self.grid(), cell) }
    }
}
