//! Where players are marked, the ninjas are the yardstick, and the limits that are meant for the others must not move it.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::referee::{Action, Referee};
use inarow_core::rules::Record;
use inarow_engine::player::Player;

use super::{Contestant, Forfeit, Lineup, Reply, Terms, Timing, Turn, spec_of};

pub const NINJAS: [&str; 4] = ["ninja1", "ninja2", "ninja3", "ninja4"];

/// The places of the ninjas among these players, if the terms would change how they play.
pub fn unlimited_ninjas(players: &[String], terms: &Terms) -> Vec<usize> {
    // The rest of the terms concerns only outside players.
    if (Terms { margin: None, timeout: None, memory: None, ..*terms }) == Terms::default() {
        return Vec::new();
    }
    let is_ninja = |typed: &str| {
        let name = spec_of(typed).split(':').next().unwrap_or_default().trim();
        NINJAS.iter().any(|ninja| name.eq_ignore_ascii_case(ninja))
    };
    (0..players.len()).filter(|&index| is_ninja(&players[index])).collect()
}

/// Puts built-in players that only their own options limit in these places of a lineup.
pub fn free_of_limits(lineup: &mut Lineup, players: &[String], places: &[usize]) -> Result<()> {
    for (index, typed) in players.iter().enumerate().filter(|(index, _)| places.contains(index)) {
        lineup[index] = Box::new(Unlimited(Player::new(spec_of(typed), &Terms::default().settings())?));
    }
    Ok(())
}

struct Unlimited(Player);

impl Contestant for Unlimited {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        Contestant::new_game(&mut self.0, seed, turn)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        self.0.reply(record, &Turn::new(&Terms::default(), turn.stop))
    }

    fn act(&mut self, referee: &Referee, turn: &Turn) -> Result<(Action, Duration), Forfeit> {
        Contestant::act(&mut self.0, referee, &Turn::new(&Terms::default(), turn.stop))
    }

    fn timing(&self) -> Timing {
        Timing::Untimed
    }

    fn rest(&mut self) {
        self.0.rest();
    }
}
