//! A player's clock. It is told how much time has passed, and never looks for itself.

use std::time::Duration;

/// The time that a player may take. The default sets no limit, and the clock then only counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// For the whole game.
    pub game: Option<Duration>,
    /// Added to that after each of the player's actions.
    pub increment: Duration,
    /// For any one action.
    pub action: Option<Duration>,
    /// How far a limit may be overrun. Overruns of the game's time add up, so there it can be spent only once.
    pub margin: Duration,
}

/// What a player has used, and has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameClock {
    control: TimeControl,
    left: Option<Duration>,
    overrun: Duration,
    used: Duration,
    used_this_turn: Duration,
    used_this_action: Duration,
}

impl GameClock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, left: control.game, ..Self::default() }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// What is left for the game, if that has a limit.
    pub fn left(&self) -> Option<Duration> {
        self.left
    }

    /// What is left for the action in hand, margin apart, if there is any limit.
    pub fn allowed(&self) -> Option<Duration> {
        let for_action = self.control.action.map(|limit| limit.saturating_sub(self.used_this_action));
        self.left.into_iter().chain(for_action).min()
    }

    /// The time used in the whole game.
    pub fn used(&self) -> Duration {
        self.used
    }

    /// The time used since the turn last came to this player. A turn may have several actions.
    pub fn used_this_turn(&self) -> Duration {
        self.used_this_turn
    }

    /// Whether a limit and the margin are both spent.
    pub fn has_run_out(&self) -> bool {
        let action_overrun = self.used_this_action.saturating_sub(self.control.action.unwrap_or(Duration::MAX));
        self.overrun.max(action_overrun) > self.control.margin
    }

    pub(super) fn set_left(&mut self, left: Duration) {
        self.left = Some(left);
        self.overrun = Duration::ZERO;
    }

    pub(super) fn spend(&mut self, elapsed: Duration) {
        for total in [&mut self.used, &mut self.used_this_turn, &mut self.used_this_action] {
            *total = total.saturating_add(elapsed);
        }
        if let Some(left) = &mut self.left {
            self.overrun = self.overrun.saturating_add(elapsed.saturating_sub(*left));
            *left = left.saturating_sub(elapsed);
        }
    }

    pub(super) fn end_action(&mut self) {
        debug_assert!(!self.has_run_out(), "an increment cannot save a lost game");
        self.used_this_action = Duration::ZERO;
        self.left = self.left.map(|left| left.saturating_add(self.control.increment));
    }

    pub(super) fn start_turn(&mut self) {
        self.used_this_turn = Duration::ZERO;
        self.used_this_action = Duration::ZERO;
    }
}
