//! A position being set up, which need not be valid until it is finished.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Position};
use serde::{Deserialize, Serialize};

use crate::messages::{BoardView, Colour};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Draft {
    /// In reading order.
    pub stones: Vec<Option<Colour>>,
    pub side: Colour,
    pub phase: usize,
    pub left: usize,
    /// Until the person says whose turn it is, it follows from the stones where the sides alternate.
    side_is_chosen: bool,
}

impl Draft {
    pub fn new(position: &Position) -> Self {
        let game = position.game();
        let mut draft = Self {
            stones: game.places().map(|(row, column)| position.stone(row, column).map(Into::into)).collect(),
            side: position.side_to_move().into(),
            phase: position.phase().unwrap_or(0),
            left: position.placements_left(),
            side_is_chosen: false,
        };
        draft.side_is_chosen = !game.stones_show_turn() || draft.is_miscounted(game);
        draft
    }

    /// Whether it is a position of this game, which one from a bookmark may not be.
    pub fn fits(&self, game: Game) -> bool {
        self.stones.len() == game.cells() && self.phase < 3
    }

    /// Where discs drop, one lands on top of the cell's column, and those above an erased one fall. Elsewhere a stone
    /// that is put on its like erases it.
    pub fn put(&mut self, game: Game, cell: usize, stone: Option<Colour>) {
        if cell >= self.stones.len() {
            return;
        }
        if !game.has_gravity() {
            self.stones[cell] = if self.stones[cell] == stone { None } else { stone };
        } else {
            self.put_in_column(game, cell, stone);
        }
        self.infer_side();
    }

    fn put_in_column(&mut self, game: Game, cell: usize, stone: Option<Colour>) {
        let column: Vec<usize> = (cell % game.columns()..game.cells()).step_by(game.columns()).collect();
        let empty_rows = column.iter().take_while(|&&cell| self.stones[cell].is_none()).count();
        if stone.is_some() && empty_rows > 0 {
            self.stones[column[empty_rows - 1]] = stone;
        } else if stone.is_none() && empty_rows < column.len() {
            // Pointing above the discs, as the keyboard does, means the top one.
            let erased_row = (cell / game.columns()).max(empty_rows);
            for row in (empty_rows + 1..=erased_row).rev() {
                self.stones[column[row]] = self.stones[column[row - 1]];
            }
            self.stones[column[empty_rows]] = None;
        }
    }

    pub fn clear(&mut self) {
        self.stones.fill(None);
        self.infer_side();
    }

    pub fn set_turn(&mut self, side: Colour, phase: usize, left: usize) {
        self.side = side;
        self.side_is_chosen = true;
        self.phase = phase % 3;
        self.left = left.clamp(1, 2);
    }

    pub fn finish(&self, game: Game) -> Result<Position> {
        let stones: Vec<_> = self.stones.iter().map(|stone| stone.map(Into::into)).collect();
        Position::from_stones(game, &stones, self.side.into(), self.phase, self.left)
    }

    pub fn counts(&self) -> [usize; 2] {
        [Colour::X, Colour::O].map(|side| self.stones.iter().filter(|&&stone| stone == Some(side)).count())
    }

    /// Whether the numbers of stones show that no game leads here.
    pub fn is_miscounted(&self, game: Game) -> bool {
        let [x, o] = self.counts();
        game.stones_show_turn() && x != o + usize::from(self.side == Colour::O)
    }

    /// Puts its stones in place of a position's, with none of the marks of play.
    pub fn draw_on(&self, board: &mut BoardView, game: Game) {
        for (index, (row, column)) in game.places().enumerate() {
            let cell = &mut board.cells[index];
            cell.stone = self.stones[index];
            cell.number = None;
            cell.legal = false;
            cell.forbidden = false;
            cell.in_phase = game.phase_of(row, column) == Some(self.phase);
        }
        board.last.clear();
        board.winning.clear();
    }

    fn infer_side(&mut self) {
        let [x, o] = self.counts();
        if !self.side_is_chosen {
            self.side = if x > o { Colour::O } else { Colour::X };
        }
    }
}
