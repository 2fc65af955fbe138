//! Trinity, exactly as the course referee plays it.

use std::cmp::Ordering;

use super::board::judge;
use super::fives::fives;
use super::{Bits, Board, Cell, Game, Grid, IllegalMove, Outcome, Side};

// With a stride of ten, a cell's index reads as its row and column: 47 is row 4, column 7.
const STRIDE: u32 = 10;
const TOP_ROW: u128 = 0b1_1111_1111;
const LEFT_COLUMN: u128 = set(&[0, 10, 20, 30, 40, 50, 60, 70, 80]);

pub const GRID: Grid<u128> = Grid { game: Game::TRINITY, stride: STRIDE, cells: TOP_ROW * LEFT_COLUMN };
pub const PASS: Cell = 89;
pub const MYSTIC: u128 = set(&[11, 17, 71, 77]);
const BOMB_CELLS: [Cell; 4] = [24, 42, 46, 64];
pub const BOMBS: u128 = set(&BOMB_CELLS);
pub const SABOTAGE: u128 = set(&[34, 43, 44, 45, 54]);
/// The cells that may be played in each phase.
pub const PHASES: [u128; 3] = {
    let mut phases = [0; 3];
    let mut cell = 0;
    while cell < PASS {
        phases[((cell / STRIDE + cell % STRIDE) % 3) as usize] |= (1 << cell) & GRID.cells;
        cell += 1;
    }
    phases
};

const fn set(mut cells: &[Cell]) -> u128 {
    let mut set = 0;
    while let [cell, rest @ ..] = cells {
        set |= 1 << *cell;
        cells = rest;
    }
    set
}

/// The row and column that a bomb empties.
#[inline(always)]
pub const fn blast(bomb: Cell) -> u128 {
    (TOP_ROW << (bomb / STRIDE * STRIDE)) | (LEFT_COLUMN << (bomb % STRIDE))
}

/// Every cell that one of several bombs empties.
#[inline(always)]
pub fn blasts(bombs: u128) -> u128 {
    let mut cells = 0;
    for bomb in BOMB_CELLS {
        cells |= if bombs.has(bomb) { blast(bomb) } else { 0 };
    }
    cells
}

/// The power of a special cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    /// Placing here uses up no placement.
    Mystic,
    /// Placing here empties the rest of the row and column.
    Bomb,
    /// A stone placed here takes the opponent's colour.
    Sabotage,
}

impl Special {
    pub(super) fn at(cell: Cell) -> Option<Self> {
        [(MYSTIC, Self::Mystic), (BOMBS, Self::Bomb), (SABOTAGE, Self::Sabotage)]
            .into_iter()
            .find_map(|(cells, special)| cells.has(cell).then_some(special))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrinityBoard {
    own: u128,
    other: u128,
    side: Side,
    phase: u8,
    left: u8,
    outcome: Option<Outcome>,
}

impl TrinityBoard {
    pub fn start() -> Self {
        Self::new([set(&[4, 40]), set(&[48, 84])], Side::X, 2, 1)
    }

    pub fn new(stones: [u128; 2], side: Side, phase: u8, left: u8) -> Self {
        let own = stones[side as usize];
        let other = stones[!side as usize];
        let mut board = Self { own, other, side, phase, left, outcome: judge(&GRID, stones) };
        if board.outcome == Some(Outcome::Draw) {
            board.outcome = Some(board.tie_break());
        }
        board
    }

    #[inline(always)]
    pub fn phase(&self) -> usize {
        usize::from(self.phase)
    }

    #[inline(always)]
    pub fn placements_left(&self) -> u32 {
        u32::from(self.left)
    }

    /// The cells that the side to move may fill. If there are none, it must pass.
    #[inline(always)]
    pub fn placements(&self) -> u128 {
        let occupied = self.occupied();
        let reachable = if occupied == 0 { GRID.cells } else { GRID.around(occupied) };
        reachable & !occupied & PHASES[self.phase()]
    }

    pub fn runs_of_four(&self, side: Side) -> u32 {
        GRID.steps().map(|step| Grid::runs(self.stones(side), step, 4).count()).sum()
    }

    #[cold]
    fn tie_break(&self) -> Outcome {
        match self.runs_of_four(Side::X).cmp(&self.runs_of_four(Side::O)) {
            Ordering::Greater => Outcome::Win(Side::X),
            Ordering::Less => Outcome::Win(Side::O),
            Ordering::Equal => Outcome::Draw,
        }
    }

    #[inline(always)]
    fn handed_over(self, next_phase: bool, left: u8) -> Self {
        let phase = self.phase + u8::from(next_phase);
        let phase = if phase == 3 { 0 } else { phase };
        Self { own: self.other, other: self.own, side: !self.side, phase, left, ..self }
    }
}

impl Board for TrinityBoard {
    type Bits = u128;

    const CYCLIC: bool = true;

    #[inline(always)]
    fn grid(&self) -> Grid<u128> {
        GRID
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn stones(&self, side: Side) -> u128 {
        if side == self.side { self.own } else { self.other }
    }

    #[inline(always)]
    fn occupied(&self) -> u128 {
        self.own | self.other
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[inline(always)]
    fn state(&self) -> u8 {
        self.side as u8 | (self.phase << 1) | (self.left << 3)
    }

    #[inline(always)]
    fn moves(&self) -> u128 {
        match self.placements() {
            0 => 1 << PASS,
            cells => cells,
        }
    }

    fn foul(&self, cell: Cell) -> Option<IllegalMove> {
        let phase = PHASES.iter().position(|cells| cells.has(cell))?;
        let now = self.phase();
        if phase != now {
            return Some(IllegalMove::OutOfPhase { cell: GRID.move_at(cell), phase, now });
        }
        (!self.placements().has(cell)).then(|| IllegalMove::Isolated { cell: GRID.move_at(cell) })
    }

    #[inline(always)]
    fn play(&self, cell: Cell) -> Self {
        if cell == PASS {
            return self.handed_over(self.side == Side::O, self.left);
        }
        debug_assert!(self.empty().has(cell), "a stone goes on an empty cell");
        let mut next = *self;
        let stone = 1 << cell;
        if stone & BOMBS != 0 {
            next.own &= !blast(cell);
            next.other &= !blast(cell);
        }
        let (owner, grown) = if stone & SABOTAGE == 0 {
            next.own |= stone;
            (self.side, next.own)
        } else {
            next.other |= stone;
            (!self.side, next.other)
        };
        next.left -= u8::from(stone & MYSTIC == 0);
        if fives(grown, 1) | fives(grown, 9) | fives(grown, 10) | fives(grown, 11) != 0 {
            next.outcome = Some(Outcome::Win(owner));
        } else if next.occupied() == GRID.cells {
            next.outcome = Some(next.tie_break());
        }
        if next.left == 0 || next.outcome.is_some() { next.handed_over(true, 2) } else { next }
    }
}
