//! A position being set up, which need not be valid until it is finished.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Position};
use serde::{Deserialize, Serialize};

use super::messages::Colour;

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

    /// Where discs drop, one lands on top of the cell's column, and those above an erased one fall.
    pub fn put(&mut self, game: Game, cell: usize, stone: Option<Colour>) {
        if cell >= self.stones.len() {
            return;
        }
        let column: Vec<usize> = (cell % game.columns()..game.cells()).step_by(game.columns()).collect();
        let empty = column.iter().take_while(|&&cell| self.stones[cell].is_none()).count();
        if !game.has_gravity() {
            self.stones[cell] = stone.filter(|_| self.stones[cell] != stone);
        } else if stone.is_none() && empty < column.len() {
            // Pointing above the discs, as the keyboard does, means the top one.
            for row in (empty..=(cell / game.columns()).max(empty)).rev() {
                self.stones[column[row]] = row.checked_sub(1).and_then(|above| self.stones[column[above]]);
            }
        } else if let Some(top) = empty.checked_sub(1) {
            self.stones[column[top]] = stone;
        }
        self.infer_side();
    }

    pub fn clear(&mut self) {
        self.stones.fill(None);
        self.infer_side();
    }

    pub fn set_turn(&mut self, side: Colour, phase: usize, left: usize) {
        (self.side, self.phase, self.left, self.side_is_chosen) = (side, phase % 3, left.clamp(1, 2), true);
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

    fn infer_side(&mut self) {
        let [x, o] = self.counts();
        if !self.side_is_chosen {
            self.side = if x > o { Colour::O } else { Colour::X };
        }
    }
}
