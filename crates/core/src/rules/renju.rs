//! Black's forbidden points in renju.

use super::{Bits, Cell, Grid, IllegalMove};

/// The stones of a position with Black to move.
#[derive(Clone, Copy)]
pub struct Renju<'a, B> {
    pub grid: &'a Grid<B>,
    pub black: B,
    pub empty: B,
}

/// The cells of one line up to five away from a black stone, which is bit [`MIDDLE`].
#[derive(Clone, Copy)]
struct Line {
    /// The distance on the board from one cell to the next.
    step: u32,
    black: u32,
    empty: u32,
}

const MIDDLE: u32 = 5;

impl Line {
    /// How many black stones run unbroken up to the middle.
    fn run_before(self) -> u32 {
        (self.black << (32 - MIDDLE)).leading_ones()
    }

    /// The length of the unbroken run through the middle.
    fn run_length(self) -> u32 {
        self.run_before() + (self.black >> MIDDLE).trailing_ones()
    }

    fn with(self, place: u32) -> Self {
        Self { black: self.black | (1 << place), empty: self.empty & !(1 << place), ..self }
    }

    /// The empty cells that would make exactly five through the middle.
    fn fives(self) -> u32 {
        let first = MIDDLE - self.run_before();
        let ends = self.empty & (((1 << first) >> 1) | (1 << (first + self.run_length())));
        u64::from(ends).cells().filter(|&end| self.with(end).run_length() == 5).map(|end| 1 << end).sum()
    }

    fn is_straight_four(self) -> bool {
        self.run_length() == 4 && self.fives().count_ones() == 2
    }

    /// Whether one more stone makes a straight four, on a cell that `is_allowed`. `middle` is the board's cell.
    fn is_three(self, middle: Cell, is_allowed: impl Fn(Cell) -> bool) -> bool {
        let mut straightening = u64::from(self.empty).cells().filter(|&at| self.with(at).is_straight_four());
        self.run_length() < 4 && straightening.any(|at| is_allowed(middle + at * self.step - MIDDLE * self.step))
    }

    fn fours(self) -> u32 {
        self.fives().count_ones() - u32::from(self.is_straight_four())
    }
}

impl<B: Bits> Renju<'_, B> {
    pub fn forbidden_points(&self) -> B {
        self.suspects().cells().filter(|&cell| self.foul(cell).is_some()).fold(B::EMPTY, |set, cell| set | B::bit(cell))
    }

    /// The cells that could make a three in two directions, or a four in one.
    fn suspects(&self) -> B {
        let mut once = B::EMPTY;
        let mut suspects = B::EMPTY;
        for step in self.grid.steps() {
            let [_, _, fours, threes] = self.grid.windows_missing(self.black, self.black | self.empty, step);
            let threes = self.grid.spread(threes, step);
            suspects = suspects | (once & threes) | self.grid.spread(fours, step);
            once = once | threes;
        }
        suspects & self.empty
    }

    /// The rule that forbids Black an empty cell, if any does.
    pub fn foul(&self, cell: Cell) -> Option<IllegalMove> {
        let after = self.play(cell);
        let lines = after.lines_through(cell);
        // A five wins, whatever else the stone makes.
        if lines.iter().any(|line| line.run_length() == 5) {
            return None;
        }
        if lines.iter().any(|line| line.run_length() > 5) {
            return Some(IllegalMove::Overline { cell: self.grid.move_at(cell) });
        }
        if lines.iter().map(|line| line.fours()).sum::<u32>() > 1 {
            return Some(IllegalMove::DoubleFour { cell: self.grid.move_at(cell) });
        }
        // Looking at the shapes first saves nearly all of the recursion.
        let apparent_threes = lines.iter().filter(|line| line.is_three(cell, |_| true));
        let true_threes = lines.iter().filter(|line| line.is_three(cell, |next| after.straightens(next)));
        let is_double_three = apparent_threes.count() > 1 && true_threes.count() > 1;
        is_double_three.then(|| IllegalMove::DoubleThree { cell: self.grid.move_at(cell) })
    }

    /// Whether a stone may make its straight four: it must be allowed, and must not make five.
    fn straightens(&self, cell: Cell) -> bool {
        let makes_five = self.play(cell).lines_through(cell).iter().any(|line| line.run_length() == 5);
        !makes_five && self.foul(cell).is_none()
    }

    fn play(&self, cell: Cell) -> Self {
        Self { grid: self.grid, black: self.black | B::bit(cell), empty: self.empty & !B::bit(cell) }
    }

    fn lines_through(&self, cell: Cell) -> [Line; 4] {
        debug_assert!(self.black.has(cell));
        let mut lines = [Line { step: 0, black: 0, empty: 0 }; 4];
        for (line, step) in lines.iter_mut().zip(self.grid.steps()) {
            line.step = step;
            // A line that wraps around an edge meets the spare bit, which is neither black nor empty.
            for at in 0..=2 * MIDDLE {
                if let Some(other) = (cell + at * step).checked_sub(MIDDLE * step)
                    && other < B::CAPACITY
                {
                    line.black |= u32::from(self.black.has(other)) << at;
                    line.empty |= u32::from(self.empty.has(other)) << at;
                }
            }
        }
        lines
    }
}
