//! What a UGI host can change with `setoption`.

use std::ops::RangeInclusive;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS, Settings};

/// The value of each option.
#[derive(Clone, Debug)]
pub struct UgiOptions {
    /// The game.
    pub game: Game,
    /// The player's name and options.
    pub player: String,
    /// Its threads, memory and seed.
    pub settings: Settings,
}

impl UgiOptions {
    /// The answer to `ugi`.
    pub(super) fn introduction(&self) -> String {
        let Self { game, player, settings } = self;
        format!(
            "id name inarow {}\nid author the inarow team\n\
             option name game type string default {game}\n\
             option name player type string default {player}\n\
             option name hash type spin default {} min 1 max {MAX_HASH_MIB}\n\
             option name threads type spin default {} min 1 max {MAX_THREADS}\n\
             option name seed type string default {}\nugiok",
            env!("CARGO_PKG_VERSION"),
            settings.hash_bytes >> 20,
            settings.threads,
            settings.seed,
        )
    }

    /// A copy with one option changed.
    pub(super) fn with(&self, name: &str, value: &str) -> Result<Self> {
        let number = |range| parse_within(name, value, range);
        let mut options = self.clone();
        match name {
            "game" => options.game = value.parse()?,
            "player" => options.player = value.into(),
            "hash" => options.settings = self.settings.hash_mib(number(1..=MAX_HASH_MIB as u64)? as usize),
            "threads" => options.settings = self.settings.threads(number(1..=MAX_THREADS as u64)? as usize),
            "seed" => options.settings = self.settings.seed(number(0..=u64::MAX)?),
            _ => {
                let known = "game, player, hash, threads or seed";
                return Err(Error::new(format!("unknown option {}: use {known}", quoted(name))));
            }
        }
        Ok(options)
    }
}

fn parse_within(name: &str, value: &str, range: RangeInclusive<u64>) -> Result<u64> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            let (least, most) = range.into_inner();
            Err(Error::new(format!("{name} is a whole number from {least} to {most}, not {}", quoted(value))))
        }
    }
}
