//! How long each side has taken. Times are seconds since the window opened.

use inarow_controller::{Colour, Stage, View};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clocks {
    pub turn: f64,
    pub totals: [f64; 2],
    side: Option<Colour>,
    /// When the running clock was last brought up to date.
    running_since: Option<f64>,
}

impl Clocks {
    /// The clocks as they stand now.
    pub fn read(mut self, now: f64) -> Self {
        if let (Some(side), Some(since)) = (self.side, self.running_since) {
            self.turn += now - since;
            self.totals[side as usize] += now - since;
            self.running_since = Some(now);
        }
        self
    }

    /// A person's clock waits for the game's first move, so that a window just opened is at rest.
    pub fn follow(&mut self, view: &View, now: f64) {
        *self = self.read(now);
        if view.stage != Stage::Over && view.side != self.side {
            (self.side, self.turn) = (view.side, 0.0);
        }
        let runs =
            view.stage == Stage::Thinking || (view.stage == Stage::Person && view.ply > 0 && view.review.is_none());
        self.running_since = runs.then_some(now);
    }

    /// How long until the turn's clock shows another second, if it runs.
    pub fn next_tick(&self, now: f64) -> Option<f64> {
        // egui draws a little early, and would then find the same second still showing.
        const MARGIN: f64 = 0.05;
        self.running_since.map(|_| 1.0 + MARGIN - self.read(now).turn.fract())
    }
}

pub(super) fn minutes_and_seconds(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
