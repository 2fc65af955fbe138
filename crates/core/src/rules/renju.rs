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
    black: u32,
    empty: u32,
}

const MIDDLE: u32 = 5;

impl Line {
    /// The first cell and the length of the unbroken run through the middle.
    fn run(self) -> (u32, u32) {
        let before = (self.black << (32 - MIDDLE)).leading_ones();
        (MIDDLE - before, before + (self.black >> MIDDLE).trailing_ones())
    }

    fn with(self, place: u32) -> Self {
        Self { black: self.black | (1 << place), empty: self.empty & !(1 << place) }
    }

    /// The empty cells that would make exactly five through the middle.
    fn fives(self) -> u32 {
        let (first, length) = self.run();
        let ends = self.empty & (((1 << first) >> 1) | (1 << (first + length)));
        u64::from(ends).cells().filter(|&end| self.with(end).run().1 == 5).map(|end| 1 << end).sum()
    }

    fn is_straight_four(self) -> bool {
        self.run().1 == 4 && self.fives().count_ones() == 2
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
        let (mut once, mut suspects) = (B::EMPTY, B::EMPTY);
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
        let (after, lines) = self.play(cell);
        let has_run = |wanted: fn(u32) -> bool| lines.iter().any(|(_, line)| wanted(line.run().1));
        let chosen = || self.grid.move_at(cell);
        if has_run(|length| length == 5) {
            None
        } else if has_run(|length| length > 5) {
            Some(IllegalMove::Overline { cell: chosen() })
        } else if lines.iter().map(|(_, line)| line.fours()).sum::<u32>() > 1 {
            Some(IllegalMove::DoubleFour { cell: chosen() })
        } else {
            // Looking at the shapes first saves nearly all of the recursion.
            let threes = |is_allowed: &dyn Fn(Cell) -> bool| {
                let is_three = |&&(step, line): &&(u32, Line)| {
                    let mut straightening =
                        u64::from(line.empty).cells().filter(|&at| line.with(at).is_straight_four());
                    line.run().1 < 4 && straightening.any(|at| is_allowed(cell + at * step - MIDDLE * step))
                };
                lines.iter().filter(is_three).count()
            };
            let is_double = threes(&|_| true) > 1 && threes(&|next| after.straightens(next)) > 1;
            is_double.then(|| IllegalMove::DoubleThree { cell: chosen() })
        }
    }

    /// Whether a stone may make its straight four: it must be allowed, and must not make five.
    fn straightens(&self, cell: Cell) -> bool {
        self.play(cell).1.iter().all(|(_, line)| line.run().1 != 5) && self.foul(cell).is_none()
    }

    /// The stones after Black plays, and the four lines through that cell with their steps.
    fn play(&self, cell: Cell) -> (Self, [(u32, Line); 4]) {
        let after = Self { grid: self.grid, black: self.black | B::bit(cell), empty: self.empty & !B::bit(cell) };
        let mut lines = [(0, Line { black: 0, empty: 0 }); 4];
        for ((kept_step, line), step) in lines.iter_mut().zip(self.grid.steps()) {
            *kept_step = step;
            // A line that wraps around an edge meets the spare bit, which is neither black nor empty.
            for at in 0..=2 * MIDDLE {
                if let Some(other) = (cell + at * step).checked_sub(MIDDLE * step).filter(|&other| other < B::CAPACITY)
                {
                    line.black |= u32::from(after.black.has(other)) << at;
                    line.empty |= u32::from(after.empty.has(other)) << at;
                }
            }
        }
        (after, lines)
    }
}
