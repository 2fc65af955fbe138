//! Threats on free boards.

use super::{Outlook, Threats};
use crate::rules::{Bits, Board, FreeBoard};

impl<B: Bits> Threats for FreeBoard<B> {
    #[inline(always)]
    fn outlook(&self) -> Outlook<B> {
        let (grid, empty) = (self.grid(), self.empty());
        let wins = grid.completions(self.stones(self.side())) & empty;
        if wins.any() {
            return Outlook::Win { first: wins.first(), plies: 1 };
        }
        match grid.completions(self.stones(!self.side())) & empty {
            blocks if blocks.several() => Outlook::Threatened { defences: B::EMPTY, plies: 2 },
            block if block.any() => Outlook::Threatened { defences: block, plies: 2 },
            _ => Outlook::Quiet,
        }
    }
}
