//! Games in which a stone goes on any empty cell.

use super::board::Alternating;
use super::renju::Renju;
use super::rule::Rule;
use super::{Bits, Board, Cell, Grid, IllegalMove, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FreeBoard<B> {
    grid: Grid<B>,
    stones: Alternating<B>,
}

impl<B: Bits> FreeBoard<B> {
    pub fn new(grid: Grid<B>, stones: [B; 2], side: Side) -> Self {
        let mut board = Self { grid, stones: Alternating::new(&grid, stones, side) };
        if board.outcome().is_none() && board.has_only_fouls() {
            board.stones.outcome = Some(Outcome::Draw);
        }
        board
    }

    fn has_only_fouls(&self) -> bool {
        self.restriction().is_some_and(|renju| self.empty().cells().all(|cell| renju.foul(cell).is_some()))
    }

    /// What keeps the side to move from some empty cells, if anything does.
    #[inline(always)]
    pub(super) fn restriction(&self) -> Option<Renju<'_, B>> {
        (self.grid.game.rule == Rule::Renju && self.side() == Side::X).then(|| Renju {
            grid: &self.grid,
            black: self.stones.own,
            empty: self.empty(),
        })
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

    #[inline(never)]
    fn moves(&self) -> B {
        self.restriction().map_or(self.empty(), |renju| renju.empty ^ renju.forbidden_points())
    }

    fn foul(&self, cell: Cell) -> Option<IllegalMove> {
        self.restriction()?.foul(cell)
    }

    // Loops over a line length known only at run time are long, and gain nothing from inlining.
    #[inline(never)]
    fn play(&self, cell: Cell) -> Self {
        if self.grid.game.rule == Rule::Freestyle {
            return Self { grid: self.grid, stones: self.stones.play(&self.grid, cell) };
        }
        let mut stones = Side::BOTH.map(|side| self.stones(side));
        stones[self.side() as usize] = self.stones.own | B::bit(cell);
        Self::new(self.grid, stones, !self.side())
    }
}
