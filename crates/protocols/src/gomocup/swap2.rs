//! `SWAP2BOARD`: the engine's part in a Swap2 opening, as one line.

use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::referee::{Action, OpeningRule, Referee};
use inarow_core::rules::{Game, Side};
use inarow_engine::player::Player;
use inarow_platform::Limits;

use super::stones::Point;

/// The line, for the stones so far. `limits` gives those of one of so many searches that share the turn.
pub(super) fn answer(
    game: Game,
    stones: &[Point],
    player: &mut Player,
    limits: impl Fn(u32) -> Limits,
) -> Result<(String, Duration)> {
    if ![0, 3, 5].contains(&stones.len()) {
        return Err(Error::new(format!("SWAP2BOARD has 0, 3 or 5 stones, not {}", stones.len())));
    }
    let mut referee = Referee::with_opening_rule(game, OpeningRule::named("swap2").expect("it is a rule"))?;
    for (stone, number) in stones.iter().zip(1..) {
        if number == 4 {
            referee = referee.after(Action::Extend);
        }
        referee.play(stone.as_move(game)?).map_err(|error| error.at(format!("stone {number}")))?;
    }

    let started = std::time::Instant::now();
    let seat = referee.to_act().expect("five stones win nothing");
    // Only the last of several stones takes any thought, so a turn has two searches at most.
    let limits = limits(if stones.is_empty() { 1 } else { 2 });
    while referee.is_in_opening() && referee.to_act() == Some(seat) {
        referee = referee.after(player.act(&referee, &limits)?);
    }
    if !referee.is_in_opening() && referee.side_of(seat) == Side::O {
        referee.play(player.choose(referee.record(), &limits)?.best)?;
    }
    let own: Vec<_> =
        referee.record().moves()[stones.len()..].iter().map(|&stone| Point::of(stone).to_string()).collect();
    Ok((if own.is_empty() { "SWAP".into() } else { own.join(" ") }, started.elapsed()))
}
