//! A game's clocks, which its referee keeps. With no time control they set no limit, and only count.

use std::time::Duration;

use inarow_core::referee::{GameClock, Seat, TimeControl};
use inarow_core::rules::Side;
use serde::{Deserialize, Serialize};

use super::saved::Termination;
use super::{Cursor, LiveGame};

/// The time that each player has for a game, and gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ClockChoice {
    pub initial_ms: u32,
    pub increment_ms: u32,
}

/// The clocks as they stood after the last move, or at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SavedClock {
    pub control: ClockChoice,
    /// For `x`, then for `o`.
    pub left_ms: [u32; 2],
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

impl LiveGame {
    /// The computer keeps its own pace when it plays both sides.
    #[must_use]
    pub(crate) fn with_clock(mut self, choice: Option<ClockChoice>) -> Self {
        let choice = choice.filter(|_| !self.seats.is_duel());
        self.set_saved_clock(choice.map(|control| SavedClock { control, left_ms: [control.initial_ms; 2] }));
        self
    }

    pub fn clock(&self, side: Side) -> &GameClock {
        self.referee.clock(self.referee.seat_of(side))
    }

    /// Whether the time that passes is charged to the side to move.
    pub fn clocks_run(&self) -> bool {
        self.clocks_run
    }

    pub(crate) fn time_control(&self) -> Option<ClockChoice> {
        self.saved_clock.map(|clock| clock.control)
    }

    /// What `x` and `o` have left now, if there is a time control.
    pub(crate) fn left_ms(&self) -> Option<[u32; 2]> {
        let saved = self.saved_clock?;
        Some(Side::BOTH.map(|side| self.clock(side).left().map_or(saved.left_ms[side as usize], milliseconds)))
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.time, now));
        if !self.clocks_run {
            return;
        }
        self.referee.spend(elapsed);
        if let Some(result) = self.referee.result() {
            self.standing.terminate(result.outcome, Termination::Time);
            self.clocks_run = false;
            self.note_clocks();
            self.tell_changed();
        }
    }

    /// From now on, the clock of the side to move at a cursor runs, or none does. A time control holds only where the
    /// game stands.
    pub(crate) fn set_clocks(&mut self, cursor: &Cursor, run: bool) {
        self.call_referee(cursor);
        let is_at_play = self.is_in_progress() && cursor.node() == self.played();
        self.clocks_run = run && self.referee.result().is_none() && (is_at_play || self.saved_clock.is_none());
    }

    pub(super) fn note_clocks(&mut self) {
        if let Some((control, left_ms)) = self.time_control().zip(self.left_ms()) {
            self.set_saved_clock(Some(SavedClock { control, left_ms }));
        }
    }

    /// After the end the times are only for show, and lose no variation.
    pub(super) fn set_saved_clock(&mut self, saved: Option<SavedClock>) {
        self.saved_clock = saved;
        let Some(SavedClock { control, left_ms }) = saved else { return };
        for seat in Seat::BOTH {
            let limited = TimeControl {
                game: Some(Duration::from_millis(left_ms[seat as usize].into())),
                increment: Duration::from_millis(control.increment_ms.into()),
                ..TimeControl::default()
            };
            self.referee.set_clock(seat, if self.is_in_progress() { limited } else { TimeControl::default() });
        }
    }
}
