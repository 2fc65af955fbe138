//! The time manager: how long one search may think, whatever kind of time limit it was given.

use std::time::Duration;

use super::Limits;

/// Kept on the clock for the way to the host and back.
const LAG: Duration = Duration::from_millis(20);
/// Kept for each move still to come, since even a move with no search takes time.
const MOVE_OVERHEAD: Duration = Duration::from_millis(1);
/// Most games end long before the board is full, so the clock is planned for no more moves than this.
const PLANNED_MOVES: u32 = 24;

/// The mover's side of a game clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeLeft {
    pub remaining: Duration,
    pub increment: Duration,
}

/// When a search ends, counted from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeBounds {
    /// After this, nothing new is begun.
    pub soft: Duration,
    /// At this, the search is cut off.
    pub hard: Duration,
}

impl TimeBounds {
    pub const NONE: Self = Self::fixed(Duration::MAX);

    /// The earliest of the move time, the ceiling and the game clock.
    pub fn new(limits: &Limits) -> Self {
        let fixed = limits.time.into_iter().chain(limits.ceiling).map(Self::fixed);
        let on_clock = limits.time_left.map(|clock| Self::on_clock(clock, limits.moves_left));
        fixed.chain(on_clock).fold(Self::NONE, Self::min)
    }

    /// Time that is not used is not kept, so there is no reason to stop early.
    pub const fn fixed(time: Duration) -> Self {
        Self { soft: time, hard: time }
    }

    pub fn min(self, other: Self) -> Self {
        Self { soft: self.soft.min(other.soft), hard: self.hard.min(other.hard) }
    }

    fn on_clock(TimeLeft { remaining, increment }: TimeLeft, moves_left: Option<u32>) -> Self {
        let moves_left = moves_left.unwrap_or(PLANNED_MOVES);
        let reserve = LAG + MOVE_OVERHEAD.saturating_sub(increment) * moves_left;
        let usable = remaining.saturating_sub(reserve);
        let shares = (moves_left / 2 + 2).min(PLANNED_MOVES);
        let target = (usable / shares).saturating_add(increment / 4 * 3);
        let hard = target.saturating_mul(3).min(usable / 2);
        Self { soft: (target / 3 * 2).min(hard), hard }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_outlasts_a_game_in_which_every_move_takes_all_that_it_may() {
        for (start, gain, moves) in [(3000, 0, 200), (300, 0, 200), (100, 0, 21), (1000, 10, 200), (50, 5000, 40)] {
            let mut remaining = Duration::from_millis(start);
            let increment = Duration::from_millis(gain);
            for moves_left in (1..=moves).rev() {
                let bounds = TimeBounds::on_clock(TimeLeft { remaining, increment }, Some(moves_left));
                assert!(bounds.soft <= bounds.hard);
                remaining = remaining.checked_sub(bounds.hard + MOVE_OVERHEAD).expect("lost on time") + increment;
            }
        }
    }

    #[test]
    fn a_clock_is_used() {
        let clock = TimeLeft { remaining: Duration::from_secs(60), increment: Duration::ZERO };
        let soft = TimeBounds::on_clock(clock, Some(20)).soft;
        assert!((2..10).contains(&soft.as_secs()), "{soft:?}");
    }
}
