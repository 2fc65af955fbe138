//! Threats in Trinity.

use super::{Outlook, Threats};
use crate::rules::trinity::{BOMBS, GRID, SABOTAGE};
use crate::rules::{Bits, Board, TrinityBoard};

impl Threats for TrinityBoard {
    #[inline(always)]
    fn outlook(&self) -> Outlook<u128> {
        let wins = GRID.completions(self.stones(self.side())) & self.placements() & !(BOMBS | SABOTAGE);
        if wins.any() { Outlook::Win { first: wins.first(), plies: 1 } } else { Outlook::Quiet }
    }
}
