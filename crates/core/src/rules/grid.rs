//! How a board's cells map to bits, and line patterns found for all cells at once.

use super::{Bits, Cell, Game, Move, Side};

/// The geometry of a board.
///
/// Drop boards are stored column by column from the bottom, others row by row from the top.
/// A spare bit follows each column or row, so no line can wrap around an edge, and the order
/// of the bits is the reading order of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid<B> {
    pub game: Game,
    /// The distance in bits between neighbouring columns (drop games) or rows (others).
    pub stride: u32,
    pub cells: B,
}

impl<B: Bits> Grid<B> {
    pub fn new(game: Game) -> Self {
        debug_assert!(Self::fits(game), "{game} needs a wider set");
        let mut grid = Self { game, stride: Self::stride_of(game), cells: B::EMPTY };
        grid.cells = grid.select(|_, _| true);
        grid
    }

    fn stride_of(game: Game) -> u32 {
        1 + if game.has_gravity() { game.rows() } else { game.columns() } as u32
    }

    /// Whether a set of this width has room for the game's board.
    pub fn fits(game: Game) -> bool {
        let strides = if game.has_gravity() { game.columns() } else { game.rows() };
        strides as u32 * Self::stride_of(game) <= B::CAPACITY
    }

    #[inline(always)]
    pub fn k(&self) -> u32 {
        self.game.line_length() as u32
    }

    /// The distance in bits between neighbours, in each of the four directions.
    #[inline(always)]
    pub fn steps(&self) -> impl Iterator<Item = u32> + use<B> {
        // The mask changes nothing, but a shift of 128 bits is much cheaper when it is known to be short.
        [1, self.stride, self.stride + 1, self.stride - 1].into_iter().map(|step| step & 31)
    }

    /// The cell at a row, counted from the top, and a column.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        let (major, minor) = if self.game.has_gravity() { (column, self.game.rows() - 1 - row) } else { (row, column) };
        major as u32 * self.stride + minor as u32
    }

    /// The row and column of a cell.
    #[inline]
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        let major = (cell / self.stride) as usize;
        let minor = (cell % self.stride) as usize;
        if self.game.has_gravity() { (self.game.rows() - 1 - minor, major) } else { (major, minor) }
    }

    /// The move that a bit of [`Board::moves`](super::Board::moves) stands for.
    pub fn move_at(&self, cell: Cell) -> Move {
        if !self.cells.has(cell) {
            return Move::PASS;
        }
        let (row, column) = self.place(cell);
        self.game.move_at_place(row, column)
    }

    /// The cells whose row and column pass a test.
    pub fn select(&self, mut wanted: impl FnMut(usize, usize) -> bool) -> B {
        self.game
            .places()
            .filter(|&(row, column)| wanted(row, column))
            .fold(B::EMPTY, |set, (row, column)| set | B::bit(self.cell(row, column)))
    }

    /// The first cell of every window of `length` cells that lies wholly in `set`.
    #[inline(always)]
    pub fn runs(set: B, step: u32, length: u32) -> B {
        let mut starts = set;
        let mut covered = 1;
        while covered < length {
            // Doubling takes fewer shifts, as far as one shift can reach.
            let gain = covered.min(length - covered).min(2);
            starts = starts & (starts >> ((gain * step) & 63));
            covered += gain;
        }
        starts
    }

    /// Every cell of the windows that begin at `starts`.
    #[inline(always)]
    pub fn spread(&self, mut starts: B, step: u32) -> B {
        for _ in 1..self.k() {
            starts = starts | (starts << step);
        }
        starts
    }

    #[inline(always)]
    pub fn has_line(&self, stones: B) -> bool {
        let mut starts = B::EMPTY;
        for step in self.steps() {
            starts = starts | Self::runs(stones, step, self.k());
        }
        starts.any()
    }

    /// Every cell of the lines that win for `side` under the game's rule.
    pub fn winning_lines(&self, stones: B, side: Side) -> B {
        if self.game.rule.overline_wins(side) {
            return self.line_cells(stones);
        }
        self.steps().fold(B::EMPTY, |cells, step| {
            let starts = Self::runs(stones, step, self.k());
            cells | self.spread(starts & !(starts << step) & !(starts >> step), step)
        })
    }

    /// Every cell that is part of a line within `stones`.
    #[inline(always)]
    pub fn line_cells(&self, stones: B) -> B {
        let mut cells = B::EMPTY;
        for step in self.steps() {
            cells = cells | self.spread(Self::runs(stones, step, self.k()), step);
        }
        cells
    }

    /// The cells, free or not, where one more stone would give `stones` a line.
    #[inline(always)]
    pub fn completions(&self, stones: B) -> B {
        let mut found = B::EMPTY;
        for step in self.steps() {
            found = found | self.completions_along(stones, step);
        }
        found & self.cells
    }

    #[inline(always)]
    pub fn completions_along(&self, stones: B, step: u32) -> B {
        if self.k() == 4 {
            let before = stones << step;
            let after = stones >> step;
            let two_before = before & (before << step);
            let two_after = after & (after >> step);
            return (two_before & ((two_before << step) | after)) | (two_after & ((two_after >> step) | before));
        }
        let [_, one_gap] = self.windows_missing::<2>(stones, self.cells, step);
        self.spread(one_gap, step) & !stones
    }

    /// Entry `n` has the first cell of each window that lies in `usable` and lacks at most `n` stones.
    #[inline(always)]
    pub fn windows_missing<const N: usize>(&self, mut stones: B, usable: B, step: u32) -> [B; N] {
        let mut at_most = [Self::runs(usable, step, self.k()); N];
        for _ in 0..self.k() {
            for n in (1..N).rev() {
                at_most[n] = (at_most[n] & stones) | at_most[n - 1];
            }
            at_most[0] = at_most[0] & stones;
            stones = stones >> step;
        }
        at_most
    }

    /// How many windows hold a cell.
    pub fn lines_through(&self, cell: Cell) -> u32 {
        let through = |step| {
            let starts = (1..self.k()).fold(B::bit(cell), |starts, _| starts | (starts >> step));
            (starts & Self::runs(self.cells, step, self.k())).count()
        };
        self.steps().map(through).sum()
    }

    /// `set` and every cell that touches it.
    #[inline(always)]
    pub fn around(&self, set: B) -> B {
        let wide = set | (set << 1) | (set >> 1);
        (wide | (wide << self.stride) | (wide >> self.stride)) & self.cells
    }
}
