//! Threats in drop games.

use super::{Outlook, Threats};
use crate::rules::{Bits, Board, DropBoard, Shape};

/// The playable cells that do not let the opponent win at once.
#[inline(always)]
fn safe_drops<B: Bits>(playable: B, opponent_threats: B) -> B {
    let forced = playable & opponent_threats;
    let choices = if forced.any() { forced } else { playable };
    if forced.several() { B::EMPTY } else { choices & !(opponent_threats >> 1) }
}

impl<S: Shape> Threats for DropBoard<S> {
    #[inline(always)]
    fn outlook(&self) -> Outlook<S::Bits> {
        let grid = self.grid();
        let playable = self.moves();
        let wins = grid.completions(self.stones(self.side())) & playable;
        if wins.any() {
            return Outlook::Win { first: wins.first(), plies: 1 };
        }
        let defences = safe_drops(playable, grid.completions(self.stones(!self.side())));
        if defences == playable { Outlook::Quiet } else { Outlook::Threatened { defences, plies: 2 } }
    }
}
