//! The solver's view of a drop position, and the masks that it needs for one board size.

use crate::rules::{Bits, Board, Cell, DropBoard, Shape, safe_drops};

pub(crate) const MAX_COLUMNS: usize = 9;

/// A position in which the side to move cannot win at once.
///
/// Scores are Pons's: a win that leaves `n` cells empty is worth `n / 2 + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node<B> {
    pub own: B,
    pub other: B,
    /// The empty cells that would complete a line.
    pub own_threats: B,
    pub other_threats: B,
    /// The moves that do not lose at once.
    pub moves: B,
    pub empty: i32,
}

impl<B: Bits> Node<B> {
    pub fn new<S: Shape<Bits = B>>(board: &DropBoard<S>) -> Self {
        let (own, other) = (board.stones(board.side()), board.stones(!board.side()));
        let [own_threats, other_threats] = [own, other].map(|discs| board.grid().completions(discs) & board.empty());
        let moves = safe_drops(board.moves(), other_threats);
        Self { own, other, own_threats, other_threats, moves, empty: board.empty().count() as i32 }
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.own | self.other
    }

    /// The position after one of [`moves`](Self::moves), given as a single bit.
    #[inline(always)]
    pub fn after(&self, shape: &impl Shape<Bits = B>, disc: B) -> Self {
        let occupied = self.occupied() | disc;
        let threats = shape.grid().completions(self.own | disc) & !occupied;
        self.child(disc, threats, safe_drops(shape.playable(occupied), threats))
    }

    /// The child that [`after`](Self::after) gives, from its threats and moves.
    #[inline(always)]
    pub fn child(&self, disc: B, threats: B, moves: B) -> Self {
        let (own_threats, empty) = (self.other_threats & !disc, self.empty - 1);
        Self { own: self.other, other: self.own | disc, own_threats, other_threats: threats, moves, empty }
    }

    /// The score of winning with the next move but one.
    #[inline(always)]
    pub fn best_case(&self) -> i32 {
        (self.empty - 1) / 2
    }

    /// The score of losing to the opponent's second move.
    #[inline(always)]
    pub fn worst_case(&self) -> i32 {
        -((self.empty - 2) / 2)
    }
}

/// A board's shape with masks derived from it.
#[derive(Clone, Copy)]
pub(crate) struct Layout<S: Shape> {
    pub shape: S,
    /// The top row and every second row below it.
    pub upper: S::Bits,
    /// For each cell, those above it in its column.
    above: [S::Bits; 128],
    /// The cells of each column, and none for those that the board lacks.
    pub columns: [S::Bits; MAX_COLUMNS],
}

impl<S: Shape> Layout<S> {
    pub fn new(shape: S) -> Self {
        let grid = shape.grid();
        let mut above = [S::Bits::EMPTY; 128];
        for (row, column) in grid.game.places().filter(|&(row, _)| row > 0) {
            let next = grid.cell(row - 1, column);
            above[grid.cell(row, column) as usize] = above[next as usize] | S::Bits::bit(next);
        }
        let columns = std::array::from_fn(|index| grid.select(|_, column| column == index));
        Self { shape, upper: grid.select(|row, _| row % 2 == 0), above, columns }
    }

    #[inline(always)]
    pub fn above(&self, cell: Cell) -> S::Bits {
        self.above[cell as usize % 128]
    }

    /// All the cells of a cell's column.
    #[inline(always)]
    pub fn column_of(&self, cell: Cell) -> S::Bits {
        self.columns[(cell / self.shape.grid().stride) as usize]
    }

    /// The columns to loop over. Seven is rounded up, to fill whole vectors.
    #[inline(always)]
    pub fn lanes(&self) -> usize {
        self.shape.grid().game.columns().next_multiple_of(2).min(MAX_COLUMNS)
    }

    /// The same cells seen in a mirror, spare bits included.
    #[inline(always)]
    pub fn mirrored(&self, mut cells: S::Bits) -> S::Bits {
        let grid = self.shape.grid();
        let first = self.column_of(0) | S::Bits::bit(grid.stride - 1);
        let mut mirror = S::Bits::EMPTY;
        for _ in 0..grid.game.columns() {
            mirror = (mirror << grid.stride) | (cells & first);
            cells = cells >> grid.stride;
        }
        mirror
    }

    /// A number that only this position has: the mover's discs, and a marker on top of each column.
    #[inline(always)]
    pub fn key(&self, own: S::Bits, occupied: S::Bits) -> S::Bits {
        own | (((occupied << 1) | self.shape.floor()) & !occupied)
    }
}
