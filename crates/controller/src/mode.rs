//! What the person is doing with the game, which decides whether the computer may move.

use serde::{Deserialize, Serialize};

use super::draft::Draft;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mode {
    /// The computer moves when it is its turn, also where that starts a variation.
    Play,
    /// The computer makes only the moves that Step has asked for.
    Paused { steps: u32 },
    /// An earlier position is shown. The computer waits for a move, for Resume, or for the end of the line.
    LookBack,
    /// A position of the reviewed line is shown, with the review.
    Review,
    /// A position is being set up, over a game that is left as it was.
    Edit { draft: Draft, before: Box<Mode> },
}

impl Mode {
    pub const PAUSED: Self = Self::Paused { steps: 0 };

    pub fn lets_computer_move(&self) -> bool {
        matches!(self, Self::Play | Self::Paused { steps: 1.. })
    }

    pub fn draft(&self) -> Option<&Draft> {
        match self {
            Self::Edit { draft, .. } => Some(draft),
            _ => None,
        }
    }

    /// The mode of the game itself, under any position being set up.
    pub fn of_game(&self) -> &Self {
        match self {
            Self::Edit { before, .. } => before,
            mode => mode,
        }
    }
}
