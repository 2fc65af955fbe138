//! Turning and flipping a board in the ways that leave its rules as they are.

use super::rule::Rule;
use super::{Game, Move, Position};

#[derive(Clone, Copy)]
pub struct Symmetry {
    mirror: bool,
    flip: bool,
    transpose: bool,
}

impl Symmetry {
    pub fn apply(self, game: Game, (row, column): (usize, usize)) -> (usize, usize) {
        let row = if self.flip { game.rows() - 1 - row } else { row };
        let column = if self.mirror { game.columns() - 1 - column } else { column };
        if self.transpose { (column, row) } else { (row, column) }
    }
}

impl Game {
    /// Every symmetry but the identity.
    #[doc(hidden)]
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let all = (1..8).map(|bits| Symmetry { mirror: bits & 1 != 0, flip: bits & 2 != 0, transpose: bits & 4 != 0 });
        all.filter(move |symmetry| match self.rule {
            Rule::Drop => !symmetry.flip && !symmetry.transpose,
            Rule::Trinity => !symmetry.flip && !symmetry.mirror,
            Rule::Freestyle | Rule::Exact | Rule::Renju => !symmetry.transpose || self.rows() == self.columns(),
        })
    }
}

impl Move {
    #[doc(hidden)]
    pub fn mapped(self, game: Game, symmetry: Symmetry) -> Self {
        let Some(column) = self.column() else { return self };
        let (row, column) = symmetry.apply(game, (self.row().unwrap_or(0), column));
        if self.row().is_some() { Self::on_cell(row, column) } else { Self::in_column(column) }
    }
}

impl Position {
    #[doc(hidden)]
    pub fn mapped(&self, symmetry: Symmetry) -> Self {
        let game = self.game();
        let mut stones = vec![None; game.cells()];
        for (row, column) in game.places() {
            let (to_row, to_column) = symmetry.apply(game, (row, column));
            stones[to_row * game.columns() + to_column] = self.stone(row, column);
        }
        let phase = self.phase().unwrap_or(0) as u8;
        let left = self.placements_left() as u8;
        Self::assemble(game, &|row, column| stones[row * game.columns() + column], self.side_to_move(), phase, left)
    }
}
