//! The worth of a position or a move.

use std::fmt;

use crate::rules::{Outcome, Side};
use crate::search::{DECISIVE, WIN};
use crate::solve::Verdict;

/// What a search made of a position: a guess or a proof. It prints as `+120` or `x wins in 7`.
///
/// ```
/// use inarow::{Game, Limits, Player, Record, Settings, Value};
///
/// let game = Record::parse(Game::CONNECT4, "4455")?;
/// let choice = Player::new("hard", &Settings::default())?.choose(&game, &Limits::default())?;
/// assert!(matches!(choice.value, Some(Value::Proven(_))));
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// An evaluation's score for the side to move.
    Estimate(i32),
    /// A result that best play forces.
    Proven(Verdict),
}

impl Value {
    pub(super) fn from_score(score: i32, mover: Side, shortest: bool) -> Self {
        if score.abs() < DECISIVE {
            return Self::Estimate(score);
        }
        let outcome = Outcome::Win(if score > 0 { mover } else { !mover });
        Self::Proven(Verdict { outcome, plies: Some((WIN - score.abs()) as u32), shortest })
    }

    /// The value as one number for `mover`, the side to move. A win is 1,000,000,000 less its plies.
    #[doc(hidden)]
    pub fn score(self, mover: Side) -> i32 {
        match self {
            Self::Estimate(score) => score,
            Self::Proven(Verdict { outcome: Outcome::Draw, .. }) => 0,
            Self::Proven(Verdict { outcome: Outcome::Win(winner), plies, .. }) => {
                let size = plies.map_or(DECISIVE, |plies| WIN - plies as i32);
                if winner == mover { size } else { -size }
            }
        }
    }

    #[doc(hidden)]
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Estimate(_) => None,
            Self::Proven(verdict) => Some(verdict),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Estimate(score) => write!(f, "{score:+}"),
            Self::Proven(verdict) => verdict.fmt(f),
        }
    }
}
