//! A position being set up, which need not be valid until it is finished.

use crate::error::Result;
use crate::rules::{Game, Position, Side};

#[derive(Clone, Debug)]
pub(super) struct Draft {
    game: Game,
    pub stones: Vec<Option<Side>>,
    pub side: Side,
    pub phase: usize,
    pub left: usize,
    /// Until the person says whose turn it is, it follows from the stones where the sides alternate.
    side_is_chosen: bool,
}

impl Draft {
    pub fn new(position: &Position) -> Self {
        let game = position.game();
        Self {
            game,
            stones: game.places().map(|(row, column)| position.stone(row, column)).collect(),
            side: position.side_to_move(),
            phase: position.phase().unwrap_or(0),
            left: position.placements_left(),
            side_is_chosen: !game.alternates(),
        }
    }

    /// Where discs drop, this adds to the top of the cell's column, or takes from it.
    pub fn put(&mut self, cell: usize, stone: Option<Side>) {
        let target = if self.game.has_gravity() {
            let mut column = (cell % self.game.columns()..self.game.cells()).step_by(self.game.columns());
            match stone {
                Some(_) => column.rfind(|&cell| self.stones[cell].is_none()),
                None => column.find(|&cell| self.stones[cell].is_some()),
            }
        } else {
            Some(cell)
        };
        if let Some(slot) = target.and_then(|cell| self.stones.get_mut(cell)) {
            *slot = stone.filter(|_| *slot != stone);
        }
        self.infer_side();
    }

    pub fn clear(&mut self) {
        self.stones.fill(None);
        self.infer_side();
    }

    pub fn set_turn(&mut self, side: Side, phase: usize, left: usize) {
        (self.side, self.phase, self.left, self.side_is_chosen) = (side, phase % 3, left.clamp(1, 2), true);
    }

    pub fn finish(&self) -> Result<Position> {
        Position::from_stones(self.game, &self.stones, self.side, self.phase, self.left)
    }

    fn infer_side(&mut self) {
        let count = |side| self.stones.iter().filter(|&&stone| stone == Some(side)).count();
        if !self.side_is_chosen {
            self.side = if count(Side::X) > count(Side::O) { Side::O } else { Side::X };
        }
    }
}
