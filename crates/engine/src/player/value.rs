//! The worth of a position or a move.

use std::fmt;

use inarow_core::rules::{Game, Outcome, Position, Side};

use super::panel::WHOLE;
use crate::score::{DECISIVE, Score, WIN};
use crate::search::points_a_logit;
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
    pub(super) fn from_score(score: Score, mover: Side, shortest: bool) -> Self {
        let Some(plies) = score.plies() else { return Self::Estimate(score.points()) };
        let winner = if score.is_win() { mover } else { !mover };
        Self::Proven(Verdict { outcome: Outcome::Win(winner), plies: Some(plies), shortest })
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

    /// The value of a game that is over.
    pub(crate) fn result(outcome: Outcome) -> Self {
        Self::Proven(Verdict::finished(outcome))
    }

    /// What `mover`, the side to move, can expect of the game by the engine's own evaluation: 1,000 for a win.
    pub(crate) fn expectation(self, game: Game, mover: Side) -> u32 {
        let Self::Estimate(score) = self else { return (self.score(mover).signum() + 1) as u32 * WHOLE / 2 };
        let odds = libm::exp(-f64::from(score) / f64::from(points_a_logit(game)));
        ((f64::from(WHOLE) / (1.0 + odds)) as u32).clamp(1, WHOLE - 1)
    }

    /// The same for either side, where this is the value of `position`.
    #[doc(hidden)]
    pub fn expectation_for(self, position: &Position, side: Side) -> u32 {
        let movers = self.expectation(position.game(), position.side_to_move());
        if side == position.side_to_move() { movers } else { WHOLE - movers }
    }

    /// An estimate as the mover's chance of winning, from 1% to 99%, in the games where people are shown that.
    #[doc(hidden)]
    pub fn chance(self, game: Game) -> Option<u32> {
        let is_shown = game.is_five_in_a_row() && self.verdict().is_none();
        is_shown.then(|| ((self.expectation(game, Side::X) + 5) / 10).clamp(1, 99))
    }

    /// In five in a row, what the side to move can expect, from 0 to 1.
    #[doc(hidden)]
    pub fn chances(self, position: &Position) -> Option<f64> {
        let expectation = self.expectation_for(position, position.side_to_move());
        position.game().is_five_in_a_row().then(|| f64::from(expectation) / f64::from(WHOLE))
    }

    pub(crate) fn winner(self) -> Option<Side> {
        if let Outcome::Win(winner) = self.verdict()?.outcome { Some(winner) } else { None }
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
