//! What the rules make certain a few plies ahead. Searches and proofs rely on it, so nothing here is a guess.

mod drop;
mod free;
mod trinity;

use super::{Bits, Board, Cell, Side};

/// The immediate tactics of an unfinished position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook<B> {
    /// The side to move wins within `plies`, beginning with `first`.
    Win {
        first: Cell,
        plies: u32,
    },
    /// The side to move loses within `plies` unless it plays one of `defences`, which may be none.
    Threatened {
        defences: B,
        plies: u32,
    },
    Quiet,
}

pub trait Threats: Board {
    fn outlook(&self) -> Outlook<Self::Bits>;

    /// The first move and the plies of a forced win that is quick to see, when the outlook is quiet. A faster may exist.
    #[inline(always)]
    fn win_next_turn(&self) -> Option<(Cell, u32)> {
        None
    }

    /// True only if `attacker` cannot force a win within `plies`. The outlook must not be a win.
    fn cannot_win_within(&self, _attacker: Side, _plies: u32) -> bool {
        false
    }

    /// Legal moves among which are all that begin a win in this turn.
    fn finishing_moves(&self) -> Self::Bits {
        self.moves()
    }

    /// The plies until a drawn game ends, if the rules fix that.
    fn plies_to_draw(&self) -> Option<u32> {
        (!Self::CYCLIC).then(|| self.empty().count())
    }

    /// Legal moves among which there is always a best one.
    #[inline(always)]
    fn worthwhile_moves(&self) -> Self::Bits {
        self.moves()
    }
}
