//! How the solver lays a drop board out in bits, and line patterns for all cells at once.
//!
//! Masks keep lines from wrapping around, so a board needs no spare bits, and any of up to 64 cells fits one word.
//! They are known only at run time, which costs vector instructions nothing.

use inarow_core::rules::{Bits, Cell, Game};
use inarow_platform::Lanes;

/// One word, which is for four in a row only, or two, which are for any game.
pub(super) trait Word: Bits + Lanes<Self> + From<u64> {
    const IS_NARROW: bool = Self::CAPACITY == 64;
}

impl Word for u64 {}
impl Word for u128 {}

/// One for each column of the widest board.
pub(super) const LANES: usize = 16;

/// A key needs this many bits above the cells, in each of two words, to count the empty cells.
pub(super) const COUNT_BITS: u32 = 3;

/// One of the four ways that a line can run.
#[derive(Clone, Copy)]
pub(super) struct Direction<B> {
    /// The distances in bits from a cell to the next three.
    steps: [u32; 3],
    /// The lowest bit of each line.
    pub starts: B,
}

impl<B: Word> Direction<B> {
    #[inline(always)]
    pub fn step(&self, cells: usize) -> u32 {
        // The mask changes nothing, but a shift of two words is much cheaper when it is known to be short.
        if B::IS_NARROW { self.steps[cells - 1] } else { self.steps[cells - 1] & 63 }
    }
}

/// Cells are numbered column by column from the bottom.
pub(super) struct Layout<B> {
    pub game: Game,
    /// The distance between columns. It leaves a spare bit above each, where that costs a key no room.
    pub stride: u32,
    pub cells: B,
    pub floor: B,
    pub top: B,
    /// The top row and every second row below it.
    pub upper: B,
    /// The cells of each column, and none for those that the board lacks.
    pub columns: [B; LANES],
    /// Up, across, rising and falling.
    pub directions: [Direction<B>; 4],
    /// Entry `n` has the cells with at least `n` below them.
    raised: [B; 9],
    /// Each cell's column, and the number of cells above it.
    places: [(u8, u8); 128],
}

impl<B: Word> Layout<B> {
    pub fn fits(game: Game) -> bool {
        !B::IS_NARROW || (game.cells() <= 64 && game.line_length() == 4)
    }

    pub fn new(game: Game) -> Self {
        let columns = game.columns();
        let rows = game.rows();
        let reach = game.line_length() - 1;
        let room = if B::IS_NARROW { B::CAPACITY - COUNT_BITS } else { B::CAPACITY };
        let stride = rows + usize::from((rows + 1) * columns <= room as usize);
        let floor = (0..columns).fold(B::EMPTY, |floor, column| floor | B::bit((column * stride) as Cell));
        let in_rows = |wanted: &dyn Fn(usize) -> bool| {
            (0..rows).filter(|&height| wanted(height)).fold(B::EMPTY, |set, height| set | floor << height as u32)
        };
        let leftmost = !(!B::EMPTY << rows as u32);
        let by_column: [B; LANES] =
            std::array::from_fn(
                |column| if column < columns { leftmost << (column * stride) as u32 } else { B::EMPTY },
            );
        let direction = |across: usize, up: isize| {
            let first_columns = by_column[..columns.saturating_sub(across * reach)].iter();
            Direction {
                steps: [1, 2, 3].map(|cells| cells * (across * stride).wrapping_add_signed(up) as u32),
                starts: first_columns.fold(B::EMPTY, |set, &column| set | column)
                    & in_rows(&|height| height.wrapping_add_signed(up * reach as isize) < rows),
            }
        };
        Self {
            game,
            stride: stride as u32,
            cells: in_rows(&|_| true),
            floor,
            top: in_rows(&|height| height == rows - 1),
            upper: in_rows(&|height| (rows - height) % 2 == 1),
            columns: by_column,
            directions: [direction(0, 1), direction(1, 0), direction(1, 1), direction(1, -1)],
            raised: std::array::from_fn(|least| in_rows(&|height| height >= least)),
            places: std::array::from_fn(|cell| ((cell / stride) as u8, rows.saturating_sub(1 + cell % stride) as u8)),
        }
    }

    #[inline(always)]
    pub fn has_room_for_count(&self) -> bool {
        B::IS_NARROW && self.cells.word(0).leading_zeros() >= COUNT_BITS
    }

    #[inline(always)]
    fn k(&self) -> u32 {
        if B::IS_NARROW { 4 } else { self.game.line_length() as u32 }
    }

    /// The cell at a row, counted from the top, and a column.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        column as u32 * self.stride + (self.game.rows() - 1 - row) as u32
    }

    #[inline(always)]
    pub fn column(&self, cell: Cell) -> usize {
        self.places[cell as usize % 128].0.into()
    }

    /// The row, counted from the top.
    #[inline(always)]
    pub fn row(&self, cell: Cell) -> usize {
        self.places[cell as usize % 128].1.into()
    }

    /// The cells just above these.
    #[inline(always)]
    pub fn up<L: Lanes<B>>(&self, cells: L) -> L {
        (cells << 1).within(self.raised[1])
    }

    /// The cells just below these.
    #[inline(always)]
    pub fn down<L: Lanes<B>>(&self, cells: L) -> L {
        cells.within(self.raised[1]) >> 1
    }

    /// Every cell above one of these.
    #[inline(always)]
    pub fn above<L: Lanes<B>>(&self, cells: L) -> L {
        let mut above = self.up(cells);
        for places in [1, 2, 4] {
            above = above | (above << places).within(self.raised[places as usize]);
        }
        if self.game.rows() > 9 {
            above = above | (above << 8).within(self.raised[8]);
        }
        above
    }

    /// Every cell below one of these.
    #[inline(always)]
    pub fn below<L: Lanes<B>>(&self, cells: L) -> L {
        let mut below = self.down(cells);
        for places in [1, 2, 4] {
            below = below | (below.within(self.raised[places as usize]) >> places);
        }
        if self.game.rows() > 9 {
            below = below | (below.within(self.raised[8]) >> 8);
        }
        below
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub fn playable<L: Lanes<B>>(&self, occupied: L) -> L {
        // A bit that leaves a full column lands on a spare bit or on the floor.
        ((occupied << 1) | occupied.splat(self.floor)) & (!occupied).within(self.cells)
    }

    /// The cells of each line.
    pub fn lines(&self) -> impl Iterator<Item = B> {
        let of = move |direction: Direction<B>| {
            direction.starts.cells().map(move |start| self.spread(B::bit(start), &direction))
        };
        self.directions.into_iter().flat_map(of)
    }

    /// The starts of the lines in one direction that lie wholly in `set`.
    #[inline(always)]
    pub fn runs<L: Lanes<B>>(&self, mut set: L, direction: &Direction<B>) -> L {
        if self.k() == 4 {
            let pairs = set & (set >> direction.step(1));
            return (pairs & (pairs >> direction.step(2))).within(direction.starts);
        }
        for _ in 1..self.k() {
            set = set & (set >> direction.step(1));
        }
        set.within(direction.starts)
    }

    /// Every cell of the lines that begin at `starts`.
    #[inline(always)]
    pub fn spread<L: Lanes<B>>(&self, mut starts: L, direction: &Direction<B>) -> L {
        if self.k() == 4 {
            let pairs = starts | (starts << direction.step(1));
            return pairs | (pairs << direction.step(2));
        }
        for _ in 1..self.k() {
            starts = starts | (starts << direction.step(1));
        }
        starts
    }

    /// The starts of the lines that lie wholly in `set`.
    #[inline(always)]
    pub fn line_starts<L: Lanes<B>>(&self, set: L) -> L {
        let mut starts = set.splat(B::EMPTY);
        for direction in &self.directions {
            starts = starts | self.runs(set, direction);
        }
        starts
    }

    #[inline(always)]
    pub fn has_line(&self, set: B) -> bool {
        self.line_starts(set).any()
    }

    /// Every cell of the lines that lie wholly in `set`.
    #[inline(always)]
    pub fn line_cells<L: Lanes<B>>(&self, set: L) -> L {
        let mut cells = set.splat(B::EMPTY);
        for direction in &self.directions {
            cells = cells | self.spread(self.runs(set, direction), direction);
        }
        cells
    }

    /// The empty cells where one more disc would give `discs` a line.
    #[inline(always)]
    pub fn threats<L: Lanes<B>>(&self, discs: L, occupied: L) -> L {
        let mut found = discs.splat(B::EMPTY);
        if self.k() == 4 {
            found = (discs & (discs >> 1) & (discs >> 2)).within(self.directions[0].starts) << 3;
            for direction in &self.directions[1..] {
                let [one, two, three] = [direction.step(1), direction.step(2), direction.step(3)];
                let [second, third, fourth] = [discs >> one, discs >> two, discs >> three];
                let head = (discs & second).within(direction.starts);
                let tail = (third & fourth).within(direction.starts);
                found = found | (second & tail) | ((discs & tail) << one);
                found = found | ((head & fourth) << two) | ((head & third) << three);
            }
        } else {
            for direction in &self.directions {
                let mut rest = discs;
                let mut whole = discs.splat(direction.starts);
                let mut one_short = whole;
                for _ in 0..self.k() {
                    one_short = (one_short & rest) | whole;
                    whole = whole & rest;
                    rest = rest >> direction.step(1);
                }
                found = found | self.spread(one_short, direction);
            }
        }
        found & !occupied
    }

    /// The moves that do not lose at once to these threats.
    #[inline(always)]
    pub fn safe_moves<L: Lanes<B>>(&self, occupied: L, threats: L) -> L {
        let playable = self.playable(occupied);
        let forced = playable & threats;
        (forced.unless(forced.rest()) | playable.unless(forced)) & !self.down(threats)
    }

    /// The same cells seen in a mirror.
    #[inline(always)]
    pub fn mirrored(&self, mut cells: B) -> B {
        let mut mirror = B::EMPTY;
        for _ in 0..self.game.columns() {
            mirror = (mirror << (self.stride & 15)) | (cells & self.columns[0]);
            cells = cells >> (self.stride & 15);
        }
        mirror
    }
}
