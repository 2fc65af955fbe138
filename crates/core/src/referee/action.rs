//! Who sits at the board, what they can do, and how their game can end.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::rules::{Ending, Move, Outcome, Position};

/// One of the two players of a game, whichever colour they hold now. `!seat` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Holds `x` until somebody swaps.
    First,
    /// Holds `o` until somebody swaps.
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What a player does. A search knows only the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Puts a stone, keeps an offered one, or passes where the rules force it.
    Play(Move),
    /// Exchanges the players' colours. The stones and the colour to move stay.
    Swap,
    /// Declines to swap.
    Stay,
    /// Takes the opening rule's longer way: two more stones in Swap2, ten offers in Taraguchi-10.
    Extend,
    /// Names the number of fifth moves that Black must offer.
    Declare(usize),
    /// Offers one fifth move.
    Offer(Move),
    /// Gives up, in turn or out of it.
    Resign,
}

impl Action {
    /// Reads an action as it is displayed, in any letter case: a move, `swap`, `stay`, `extend`, `declare 3`,
    /// `offer g7` or `resign`.
    ///
    /// # Errors
    /// If the text is none of these, or names a move that the rules of the board forbid in this position.
    pub fn parse(text: &str, position: &Position) -> Result<Self> {
        let lower = text.to_ascii_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        Ok(match words[..] {
            ["swap"] => Self::Swap,
            ["stay"] => Self::Stay,
            ["extend"] => Self::Extend,
            ["resign"] => Self::Resign,
            ["declare", count] if let Ok(count) = count.parse() => Self::Declare(count),
            ["offer", offer] => Self::Offer(position.parse_move(offer)?),
            _ => Self::Play(position.parse_move(text.trim())?),
        })
    }

    /// The point that it names.
    pub fn stone(self) -> Option<Move> {
        if let Self::Play(stone) | Self::Offer(stone) = self { Some(stone) } else { None }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(played) => write!(f, "{played}"),
            Self::Swap => f.write_str("swap"),
            Self::Stay => f.write_str("stay"),
            Self::Extend => f.write_str("extend"),
            Self::Declare(count) => write!(f, "declare {count}"),
            Self::Offer(offer) => write!(f, "offer {offer}"),
            Self::Resign => f.write_str("resign"),
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// A side has a line.
    Line,
    /// The board is full.
    Full,
    /// A position stands for the third time.
    Repetition,
    /// The game went on too long.
    Length,
    /// The loser chose a move that the rules forbid.
    Illegal,
    /// The loser ended, failed or flooded its output.
    Crash,
    /// The loser took too long.
    Time,
    /// The loser gave up.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
}

impl Reason {
    /// Whether the loser was at fault.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Illegal | Self::Crash | Self::Time)
    }
}

impl From<Ending> for Reason {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Line => Self::Line,
            Ending::Full => Self::Full,
            Ending::Repetition => Self::Repetition,
            Ending::Length => Self::Length,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How a game ended. A winner is named by the colour that they held at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub outcome: Outcome,
    pub reason: Reason,
}
