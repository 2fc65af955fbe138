//! The history heuristic: how well each cell has served each side, kept from one move to the next.

use inarow_core::rules::{Bits, Cell, Grid, Side};

use super::five::MoveHistory;

const LIMIT: i32 = 1 << 14;

#[derive(Clone)]
pub(crate) struct History {
    scores: Box<[[i32; 512]; 2]>,
    /// The search of five in a row keeps this instead.
    pub(super) five: Option<Box<MoveHistory>>,
}

impl Default for History {
    fn default() -> Self {
        Self { scores: Box::new([[0; 512]; 2]), five: None }
    }
}

impl History {
    /// Until more is known, cells on many lines come first.
    pub fn new<B: Bits>(grid: &Grid<B>) -> Self {
        let mut central = [0; 512];
        for cell in grid.cells.cells() {
            central[cell as usize] = grid.lines_through(cell) as i32;
        }
        Self { scores: Box::new([central; 2]), five: None }
    }

    /// Lets what was learned in earlier searches fade toward `first`.
    pub(super) fn age(&mut self, first: &Self) {
        for (score, first) in self.scores.iter_mut().flatten().zip(first.scores.iter().flatten()) {
            *score = first + (*score - first) / 4;
        }
        self.five.iter_mut().for_each(|five| five.age());
    }

    #[inline(always)]
    pub(super) fn get(&self, side: Side, cell: Cell) -> i32 {
        self.scores[side as usize][cell as usize % 512]
    }

    /// Adds a bonus or a malus. Gravity keeps the score within the limit.
    #[inline(always)]
    pub(super) fn update(&mut self, side: Side, cell: Cell, bonus: i32) {
        let score = &mut self.scores[side as usize][cell as usize % 512];
        *score += bonus - *score * bonus.abs() / LIMIT;
        debug_assert!(score.abs() <= LIMIT);
    }
}
