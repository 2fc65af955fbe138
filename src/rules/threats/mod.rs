//! What the rules make certain a few plies ahead. Searches and proofs rely on it, so nothing here is a guess.

mod drop;
mod free;
mod trinity;

pub(crate) use drop::safe_drops;

use super::{Board, Cell, Side};

/// The immediate tactics of an unfinished position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook<B> {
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

pub(crate) trait Threats: Board {
    fn outlook(&self) -> Outlook<Self::Bits>;

    /// True only if `attacker` cannot force a win within `plies`. The outlook must not be a win.
    fn cannot_win_within(&self, _attacker: Side, _plies: u32) -> bool {
        false
    }

    /// Legal moves among which there is always a best one.
    #[inline(always)]
    fn worthwhile_moves(&self) -> Self::Bits {
        self.moves()
    }
}
