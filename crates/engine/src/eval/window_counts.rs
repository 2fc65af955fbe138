//! The `windows` evaluation of a free board, kept up to date move by move. A move changes only the windows through it.

use inarow_core::rules::{Bits, Board, Cell, FreeBoard, Grid, Side};

use super::teaching::{CENTRE_BONUS, window_weight};
use super::{Evaluation, SearchState, Stateless, Teaching};

/// What a stone of each side adds to its windows' codes. A line has at most 20 stones.
const STONE: [u16; 2] = [32, 1];
/// The code of a window that does not lie on the board. Having both colours, it is worth nothing.
const DEAD: u16 = STONE[0] + STONE[1];
const CODES: usize = 1024;
/// For one direction. Windows are indexed by their first cell, modulo this, so those before the board wrap to dead ones.
const WINDOWS: usize = 1024;

#[derive(Clone)]
pub(crate) struct WindowCounts<B> {
    middle: B,
    /// A window's worth for `x`, by its code.
    worth: Box<[i32; CODES]>,
    codes: Box<[[u16; WINDOWS]; 4]>,
    /// The evaluation for `x`.
    total: i32,
}

impl<B: Bits> WindowCounts<B> {
    fn new(board: &FreeBoard<B>, middle: B) -> Self {
        let grid = board.grid();
        let mut counts = Self { middle, worth: Box::new([0; CODES]), codes: Box::new([[DEAD; WINDOWS]; 4]), total: 0 };
        for stones in 1..grid.k() {
            let weight = window_weight(grid.k() - stones);
            counts.worth[stones as usize * usize::from(STONE[0])] = weight;
            counts.worth[stones as usize * usize::from(STONE[1])] = -weight;
        }
        for (codes, step) in counts.codes.iter_mut().zip(grid.steps()) {
            Grid::runs(grid.cells, step, grid.k()).cells().for_each(|start| codes[start as usize] = 0);
        }
        for side in Side::BOTH {
            board.stones(side).cells().for_each(|cell| counts.change(&grid, cell, side, 1));
        }
        counts
    }

    /// Adds a stone if `sign` is 1, and removes it if -1.
    #[inline(always)]
    fn change(&mut self, grid: &Grid<B>, cell: Cell, side: Side, sign: i16) {
        self.total += i32::from(sign) * self.centre_bonus(cell) * for_x(side);
        for (codes, step) in self.codes.iter_mut().zip(grid.steps()) {
            for start in starts(grid, cell, step) {
                let before = codes[start];
                codes[start] = before.wrapping_add_signed(sign * STONE[side as usize] as i16);
                self.total += self.worth[codes[start] as usize % CODES] - self.worth[before as usize % CODES];
            }
        }
    }

    /// What a stone would add for its own side.
    #[inline(always)]
    fn gain(&self, grid: &Grid<B>, cell: Cell, side: Side) -> i32 {
        let mut gain = 0;
        for (codes, step) in self.codes.iter().zip(grid.steps()) {
            for code in starts(grid, cell, step).map(|start| codes[start] as usize) {
                gain += self.worth[(code + STONE[side as usize] as usize) % CODES] - self.worth[code % CODES];
            }
        }
        gain * for_x(side) + self.centre_bonus(cell)
    }

    #[inline(always)]
    fn centre_bonus(&self, cell: Cell) -> i32 {
        CENTRE_BONUS * i32::from(self.middle.has(cell))
    }
}

/// The indices of the windows through a cell.
#[inline(always)]
fn starts<B: Bits>(grid: &Grid<B>, cell: Cell, step: u32) -> impl Iterator<Item = usize> + use<B> {
    (0..grid.k()).map(move |back| cell.wrapping_sub(back * step) as usize % WINDOWS)
}

#[inline(always)]
fn for_x(side: Side) -> i32 {
    if side == Side::X { 1 } else { -1 }
}

/// A free board's search state. As one type, it needs only one copy of the search.
#[derive(Clone)]
pub(crate) enum FreeState<B> {
    Counted(WindowCounts<B>),
    Scanned(Stateless<Teaching<B>>),
}

impl<B: Bits> FreeState<B> {
    pub fn new(board: &FreeBoard<B>, evaluation: Evaluation) -> Self {
        let teaching = Teaching::new(evaluation, board.grid());
        match evaluation {
            Evaluation::Windows => Self::Counted(WindowCounts::new(board, teaching.middle)),
            Evaluation::Centre | Evaluation::Runs => Self::Scanned(Stateless(teaching)),
        }
    }
}

impl<B: Bits> SearchState<FreeBoard<B>> for FreeState<B> {
    fn make(&mut self, board: &FreeBoard<B>, cell: Cell) {
        if let Self::Counted(counts) = self {
            counts.change(&board.grid(), cell, board.side(), 1);
        }
    }

    fn undo(&mut self, board: &FreeBoard<B>, cell: Cell) {
        if let Self::Counted(counts) = self {
            counts.change(&board.grid(), cell, board.side(), -1);
        }
    }

    fn value(&self, board: &FreeBoard<B>, side: Side) -> i32 {
        match self {
            Self::Counted(counts) => counts.total * for_x(side),
            Self::Scanned(scan) => scan.value(board, side),
        }
    }

    fn policy(&self, board: &FreeBoard<B>, cell: Cell, side: Side) -> i32 {
        match self {
            Self::Counted(counts) => {
                counts.total * for_x(board.side()) + counts.gain(&board.grid(), cell, board.side())
            }
            Self::Scanned(scan) => scan.policy(board, cell, side),
        }
    }
}

#[cfg(test)]
mod tests {
    use inarow_core::rules::{Wide, mix};

    use super::*;

    #[test]
    fn it_equals_a_scan_of_the_board_through_every_make_and_undo() {
        for (seed, name) in (0..).zip(["gomoku", "free:20x20:20", "free:20x20:6", "free:2x20:4", "free:20x3:2"]) {
            let mut board = FreeBoard::new(Grid::<Wide>::new(name.parse().unwrap()), [Wide::EMPTY; 2], Side::X);
            let scan = Stateless(Teaching::new(Evaluation::Windows, board.grid()));
            let mut state = FreeState::new(&board, Evaluation::Windows);
            for ply in 0..300 {
                let moves: Vec<_> =
                    board.moves().cells().filter(|&cell| board.play(cell).outcome().is_none()).collect();
                let pick =
                    |salt: u64| moves.get((mix(seed << 32 | ply << 1 | salt) >> 32) as usize % moves.len().max(1));
                let (Some(&tried), Some(&played)) = (pick(0), pick(1)) else { break };
                assert_eq!(state.policy(&board, tried, Side::O), scan.policy(&board, tried, Side::O), "{name}");
                state.make(&board, tried);
                state.undo(&board, tried);
                state.make(&board, played);
                board = board.play(played);
                assert_eq!(state.value(&board, Side::O), scan.value(&board, Side::O), "{name}");
            }
            assert_eq!(
                FreeState::new(&board, Evaluation::Windows).value(&board, Side::X),
                state.value(&board, Side::X)
            );
        }
    }
}
