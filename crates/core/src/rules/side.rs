//! The two players, and how a game can end for them.

use std::fmt;
use std::ops::Not;

/// One of the two players. `!side` is the other one.
///
/// ```
/// use inarow::Side;
///
/// assert_eq!((!Side::X).to_string(), "o");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first player, red.
    X,
    /// The second player, yellow.
    O,
}

impl Side {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::X, Self::O];
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "x",
            Self::O => "o",
        })
    }
}

/// The result of a game. It prints as `x`, `o` or `draw`.
///
/// ```
/// use inarow::{Game, Outcome, Record, Side};
///
/// let game = Record::parse(Game::CONNECT4, "1212121")?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Side::X)));
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// The result in the past tense: `x won` or `draw`.
    #[doc(hidden)]
    pub fn in_words(self) -> String {
        match self {
            Self::Win(side) => format!("{side} won"),
            Self::Draw => "draw".into(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => side.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}
