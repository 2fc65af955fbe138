//! What a Gomocup host sets with `INFO`: the rule, the time and the memory.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_platform::{Limits, Settings};

/// Kept from each move's time for the way to the host and back, or a tenth of it if that is less.
const LAG: Duration = Duration::from_millis(30);
/// What the program needs beside its tables.
const OWN_BYTES: u64 = 24 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    rule: u64,
    turn: Option<Duration>,
    /// The time for a whole game, unless it has no limit.
    game: Option<Duration>,
    left: Option<Duration>,
    memory: Option<u64>,
}

impl Terms {
    /// Takes `KEY VALUE` in capitals. As the protocol asks, other keys are ignored.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let (key, value) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        // A clock that has run over is negative.
        let number = || match value.trim().parse::<i64>() {
            Ok(number) => Ok(number.max(0).cast_unsigned()),
            Err(_) => {
                Err(Error::new(format!("INFO {} needs a whole number, not {}", key.to_lowercase(), quoted(value))))
            }
        };
        match key {
            "RULE" => self.rule = number()?,
            "TIMEOUT_TURN" => self.turn = Some(Duration::from_millis(number()?)),
            "TIMEOUT_MATCH" => {
                self.game = Some(Duration::from_millis(number()?)).filter(|time| !time.is_zero());
                self.left = self.game;
            }
            "TIME_LEFT" => self.left = Some(Duration::from_millis(number()?)),
            "MAX_MEMORY" => self.memory = Some(number()?).filter(|&bytes| bytes > 0),
            _ => {}
        }
        Ok(())
    }

    /// A game under the rule, of whatever size.
    pub fn rule(&self) -> Result<Game> {
        match self.rule {
            0 => "gomoku".parse(),
            1 => "gomoku-exact".parse(),
            4 | 5 => "renju".parse(),
            other => {
                Err(Error::new(format!("rule {other} is not played: use 0 (freestyle), 1 (exact five) or 4 (renju)")))
            }
        }
    }

    pub fn limits(&self) -> Limits {
        let turn = self.turn.map(|time| time - LAG.min(time / 10));
        let limits = turn.into_iter().fold(Limits::default(), |limits, time| limits.time(time).ceiling(time));
        // Some hosts send a time left of 0 where the game has no limit.
        let left = self.left.filter(|left| self.game.is_some() || !left.is_zero());
        left.into_iter().fold(limits, |limits, left| limits.within_clock(left, Duration::ZERO))
    }

    /// Keeps the clock for a host that does not.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    pub fn new_game(&mut self) {
        self.left = self.game;
    }

    pub fn within_memory(&self, settings: Settings) -> Settings {
        let allowed = self.memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(OWN_BYTES));
        settings.hash_mib((settings.hash_bytes.min(allowed) >> 20) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_the_whole_clock() {
        let mut terms = Terms::default();
        terms.set("TIMEOUT_MATCH 9000").unwrap();
        terms.spend(Duration::from_secs(8));
        terms.new_game();
        assert_eq!(terms.left, Some(Duration::from_secs(9)));
    }
}
