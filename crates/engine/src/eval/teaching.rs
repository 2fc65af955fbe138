//! The three evaluations that students check their own against. Their weights never change.

use std::str::FromStr;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::language::phrases;
use inarow_core::rules::{Bits, Board, Grid, Position, Side, with_board};
use inarow_platform::{Cpu, with_cpu};

use super::Evaluate;

/// The worth of a window or run that lacks one stone, two, three, or more.
const WEIGHTS: [i32; 4] = [1000, 100, 10, 1];
/// For each stone in the middle third of both the rows and the columns.
pub(super) const CENTRE_BONUS: i32 = 5;
/// The opponent may place two stones before we can answer, so its windows count this many times over.
const DOUBLE_TURN_CAUTION: i32 = 4;

/// The weight of a window or run that lacks so many stones.
#[inline(always)]
pub(super) fn window_weight(missing: u32) -> i32 {
    WEIGHTS[missing.min(4) as usize - 1]
}

phrases! {
    /// Why a text names no evaluation.
    pub enum EvaluationError {
        Unknown { text: String },
    }
}

/// A teaching evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// How near the stones are to the centre.
    Centre,
    /// How full each possible line is, gaps included.
    Windows,
    /// How long the unbroken runs are.
    Runs,
}

impl Evaluation {
    /// The worth of a position for `side`, whether or not the game is over.
    pub fn score(self, position: &Position, side: Side) -> i32 {
        with_board!(position, board => Teaching::new(self, board.grid()).score(board, side))
    }
}

impl FromStr for Evaluation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "0" | "centre" | "center" => Ok(Self::Centre),
            "1" | "windows" => Ok(Self::Windows),
            "2" | "runs" => Ok(Self::Runs),
            _ => Err(EvaluationError::Unknown { text: quoted(text) }.into()),
        }
    }
}

/// An [`Evaluation`] with its masks for one board size.
#[derive(Clone)]
pub(crate) struct Teaching<B> {
    evaluation: Evaluation,
    pub(super) middle: B,
    /// Plane `n` has the cells whose centre value has bit `n` set.
    centre_planes: [B; 6],
}

impl<B: Bits> Teaching<B> {
    pub fn new(evaluation: Evaluation, grid: Grid<B>) -> Self {
        let rows = grid.game.rows();
        let columns = grid.game.columns();
        let in_middle_third = |index: usize, size: usize| 3 * (2 * index + 1).abs_diff(size) < size;
        let mut teaching = Self { evaluation, middle: B::EMPTY, centre_planes: [B::EMPTY; 6] };
        match evaluation {
            Evaluation::Windows => {
                teaching.middle =
                    grid.select(|row, column| in_middle_third(row, rows) && in_middle_third(column, columns));
            }
            Evaluation::Centre => {
                let value =
                    |row: usize, column: usize| rows - row.abs_diff(rows / 2) + columns - column.abs_diff(columns / 2);
                teaching.centre_planes =
                    std::array::from_fn(|n| grid.select(|row, column| (value(row, column) >> n) & 1 == 1));
            }
            Evaluation::Runs => {}
        }
        teaching
    }

    #[inline(always)]
    fn centre(&self, stones: B) -> i32 {
        let mut sum = 0;
        for (n, &plane) in self.centre_planes.iter().enumerate() {
            sum += (stones & plane).count() << n;
        }
        sum as i32
    }
}

impl<B: Board> Evaluate<B> for Teaching<B::Bits> {
    #[inline(never)]
    fn score(&self, board: &B, side: Side) -> i32 {
        // Choosing the instruction set again here keeps to one copy of this long code for each.
        with_cpu!(cpu => cpu.run(#[inline(always)] || self.weigh(board, side)))
    }
}

impl<S: Bits> Teaching<S> {
    #[inline(always)]
    fn weigh(&self, board: &impl Board<Bits = S>, side: Side) -> i32 {
        let grid = board.grid();
        let own = board.stones(side);
        let other = board.stones(!side);
        match self.evaluation {
            Evaluation::Centre => self.centre(own) - self.centre(other),
            Evaluation::Runs => runs(&grid, own) - runs(&grid, other),
            Evaluation::Windows => {
                let caution = if grid.game.has_double_turns() { DOUBLE_TURN_CAUTION } else { 1 };
                let central = (own & self.middle).count() as i32 - (other & self.middle).count() as i32;
                windows(&grid, own, other) - caution * windows(&grid, other, own) + CENTRE_BONUS * central
            }
        }
    }
}

/// The weights of the windows that hold some of `stones` and none of `blockers`.
#[inline(always)]
fn windows<B: Bits>(grid: &Grid<B>, stones: B, blockers: B) -> i32 {
    if grid.k() == 5 {
        return windows_of_five(grid, stones, blockers);
    }
    let usable = grid.cells & !blockers;
    let mut sum = 0;
    for step in grid.steps() {
        let [_, one, two, three] = grid.windows_missing(stones, usable, step);
        let started = Grid::runs(usable, step, grid.k()) & !Grid::runs(usable & !stones, step, grid.k());
        // Each set holds the one before it, so each adds only the step up from the next weight.
        sum += (WEIGHTS[0] - WEIGHTS[1]) * one.count() as i32
            + (WEIGHTS[1] - WEIGHTS[2]) * (two & started).count() as i32
            + (WEIGHTS[2] - WEIGHTS[3]) * (three & started).count() as i32
            + WEIGHTS[3] * started.count() as i32;
    }
    sum
}

/// The same for five in a row, in half the steps: two full adders count the stones of every window at once.
#[inline(always)]
fn windows_of_five<B: Bits>(grid: &Grid<B>, stones: B, blockers: B) -> i32 {
    let mut sum = 0;
    for step in grid.steps() {
        let open = Grid::runs(grid.cells & !blockers, step, 5);
        let mut ones = stones;
        let mut shifted = stones;
        let mut carries = [B::EMPTY; 2];
        for carry in &mut carries {
            let next = shifted >> step;
            shifted = next >> step;
            *carry = (ones & next) | ((ones ^ next) & shifted);
            ones = ones ^ next ^ shifted;
        }
        let twos = open & (carries[0] ^ carries[1]);
        let fours = open & carries[0] & carries[1];
        sum += WEIGHTS[0] * fours.count() as i32
            + WEIGHTS[1] * (twos & ones).count() as i32
            + WEIGHTS[2] * (twos & !ones).count() as i32
            + WEIGHTS[3] * (open & ones & !(twos | fours)).count() as i32;
    }
    sum
}

/// The weights of the unbroken runs of two stones or more, blocked or not.
#[inline(always)]
fn runs<B: Bits>(grid: &Grid<B>, stones: B) -> i32 {
    let mut sum = 0;
    for step in grid.steps() {
        let mut heads = stones & !(stones << step);
        let mut counted = 0;
        for length in 2..grid.k() {
            heads = (heads << step) & stones;
            let weight = window_weight(grid.k() - length);
            sum += (weight - counted) * heads.count() as i32;
            counted = weight;
        }
    }
    sum
}
