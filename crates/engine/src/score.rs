//! The scale on which every search measures positions.

use std::ops::{Add, Neg, Sub};

use inarow_core::rules::{Outcome, Side};

/// The points of a win, less its plies from the root.
pub const WIN: i32 = 1_000_000_000;
/// So many points or more, either way, are a win or a loss.
pub const DECISIVE: i32 = WIN - 1000;

/// The worth of a position to one side: an evaluation's points, or a forced result with its distance from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i32);

impl Score {
    pub const DRAW: Self = Self(0);
    /// Above every score that a position can have.
    pub const INFINITY: Self = Self(WIN + 1);

    #[inline(always)]
    pub const fn new(points: i32) -> Self {
        Self(points)
    }

    #[inline(always)]
    pub const fn win_in(plies: u32) -> Self {
        Self(WIN - plies as i32)
    }

    #[inline(always)]
    pub const fn loss_in(plies: u32) -> Self {
        Self(plies as i32 - WIN)
    }

    /// The score for `side` of a game that ended `ply` plies from the root.
    #[inline(always)]
    pub fn of_outcome(outcome: Outcome, side: Side, ply: u32) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == side => Self::win_in(ply),
            Outcome::Win(_) => Self::loss_in(ply),
            Outcome::Draw => Self::DRAW,
        }
    }

    #[inline(always)]
    pub const fn points(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 >= DECISIVE
    }

    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 <= -DECISIVE
    }

    /// Whether it is a win or a loss.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= DECISIVE
    }

    /// The plies to the win or the loss, if it is one.
    #[inline(always)]
    pub fn plies(self) -> Option<u32> {
        self.is_decisive().then(|| (WIN - self.0.abs()) as u32)
    }

    /// The same win or loss, counted from a position that is `plies` nearer to it.
    #[inline(always)]
    pub const fn nearer_by(self, plies: i32) -> Self {
        Self(self.0 + self.0.signum() * plies)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, points: i32) -> Self {
        Self(self.0 - points)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// A score's points in short: `-35`, or `win in 3` with its plies from the root.
pub fn score_text(points: i32) -> String {
    match Score(points).plies() {
        None => points.to_string(),
        Some(plies) if points > 0 => format!("win in {plies}"),
        Some(plies) => format!("loss in {plies}"),
    }
}
