//! The referee's clocks, as the panel shows them.

use std::time::Duration;

use inarow_controller::{Colour, LiveGame};

/// egui draws a little early, and would then find the same second still showing.
const MARGIN: Duration = Duration::from_millis(50);

pub(super) fn total(game: &LiveGame, colour: Colour) -> String {
    minutes_and_seconds(game.clock(colour.into()).used())
}

pub(super) fn this_turn(game: &LiveGame, colour: Colour) -> String {
    minutes_and_seconds(game.clock(colour.into()).used_this_turn())
}

/// How long until the turn's clock shows another second, if it runs.
pub(super) fn next_tick(game: &LiveGame, to_move: Colour) -> Option<Duration> {
    let into_second = Duration::from_nanos(game.clock(to_move.into()).used_this_turn().subsec_nanos().into());
    game.clocks_run().then(|| Duration::from_secs(1) + MARGIN - into_second)
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
