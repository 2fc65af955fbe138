//! What a Gomocup host sets with `INFO`: the rule, the limits and the memory.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_engine::search::MAX_DEPTH;
use inarow_platform::{Limits, MAX_HASH_MIB, MAX_THREADS, Settings};

/// Kept from each move's time for the way to the host and back, or a tenth of it if that is less.
const LAG: Duration = Duration::from_millis(30);
/// What the program needs beside its tables.
const OWN_BYTES: u64 = 24 << 20;
/// The protocol's "no limit" is 2147483647 ms, which a host may count down from like any other time.
const UNLIMITED_MILLIS: u64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    /// Whether the host has sent a command of Yixin-Board's.
    pub is_yixin: bool,
    rule: u64,
    turn_time: Option<Duration>,
    game_time: Option<Duration>,
    time_left: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    memory_bytes: Option<u64>,
    increment: Duration,
    threads: Option<u64>,
    hash_kib: Option<u64>,
}

impl Terms {
    /// Takes `KEY VALUE` in capitals. As the protocol asks, other keys are ignored.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let (key, value) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let number = parse_value(key, value);
        match key {
            "RULE" => self.rule = number?,
            "TIMEOUT_TURN" => self.turn_time = time_limit(number?),
            "TIMEOUT_MATCH" => {
                self.game_time = unless_zero(number?).and_then(time_limit);
                self.time_left = self.game_time;
            }
            "TIME_LEFT" => self.time_left = time_limit(number?),
            "MAX_DEPTH" => self.depth = unless_zero(number?).map(|depth| depth.min(MAX_DEPTH.into()) as u32),
            "MAX_NODE" => self.nodes = unless_zero(number?),
            "MAX_MEMORY" => self.memory_bytes = unless_zero(number?),
            "TIME_INCREMENT" => self.increment = time_limit(number?).unwrap_or_default(),
            "THREAD_NUM" => self.threads = unless_zero(number?),
            "HASH_SIZE" => self.hash_kib = unless_zero(number?),
            _ => {}
        }
        Ok(())
    }

    /// A game under the rule, of whatever size.
    pub fn rule(&self) -> Result<Game> {
        match self.rule {
            0 => "gomoku".parse(),
            1 => "gomoku-exact".parse(),
            2 if self.is_yixin => "renju".parse(),
            4 | 5 => "renju".parse(),
            other => {
                Err(Error::new(format!("rule {other} is not played: use 0 (freestyle), 1 (exact five) or 4 (renju)")))
            }
        }
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(turn_time) = self.turn_time {
            let time = turn_time - LAG.min(turn_time / 10);
            limits = limits.time(time).ceiling(time);
        }
        // Some hosts send a time left of 0 where the game has no limit.
        if let Some(time_left) = self.time_left
            && (self.game_time.is_some() || !time_left.is_zero())
        {
            limits = limits.within_clock(time_left, self.increment);
        }
        limits
    }

    /// The terms for each of several searches in one turn.
    pub fn shared_by(&self, searches: u32) -> Self {
        Self { turn_time: self.turn_time.map(|time| time / searches), ..*self }
    }

    /// Keeps the clock for a host that does not.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }

    pub fn new_game(&mut self) {
        self.time_left = self.game_time;
    }

    /// The user's settings, with what the host has asked for, within its limit on memory.
    pub fn settings(&self, own: Settings) -> Settings {
        let allowed = self.memory_bytes.map_or(u64::MAX, |bytes| bytes.saturating_sub(OWN_BYTES));
        let wanted = self.hash_kib.map_or(own.hash_bytes, |kib| kib.min((MAX_HASH_MIB as u64) << 10) << 10);
        let threads = self.threads.map_or(own.threads, |threads| threads.min(MAX_THREADS as u64) as usize);
        own.threads(threads).hash_mib((wanted.min(allowed) >> 20) as usize)
    }
}

/// A negative value counts as 0: it is a clock that has run over, or a limit that is lifted.
fn parse_value(key: &str, value: &str) -> Result<u64> {
    match value.trim().parse::<i128>() {
        Ok(number) => Ok(number.max(0).try_into().unwrap_or(u64::MAX)),
        Err(_) => Err(Error::new(format!("INFO {} needs a whole number, not {}", key.to_lowercase(), quoted(value)))),
    }
}

fn unless_zero(limit: u64) -> Option<u64> {
    (limit > 0).then_some(limit)
}

fn time_limit(millis: u64) -> Option<Duration> {
    (millis < UNLIMITED_MILLIS).then(|| Duration::from_millis(millis))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(facts: &[&str]) -> Terms {
        let mut terms = Terms::default();
        facts.iter().for_each(|fact| terms.set(fact).unwrap());
        terms
    }

    #[test]
    fn each_game_has_the_whole_clock() {
        let mut terms = after(&["TIMEOUT_MATCH 9000"]);
        terms.spend(Duration::from_secs(8));
        terms.new_game();
        assert_eq!(terms.time_left, Some(Duration::from_secs(9)));
    }

    #[test]
    fn the_longest_time_is_no_clock() {
        assert!(after(&["TIMEOUT_MATCH 0", "TIME_LEFT 60000"]).limits().has_game_clock());
        for fact in ["TIME_LEFT 2147483647", "TIME_LEFT 2147480000", "TIMEOUT_MATCH 2147483647"] {
            assert!(!after(&["TIMEOUT_MATCH 0", fact]).limits().has_game_clock(), "{fact}");
        }
    }

    #[test]
    fn a_limit_is_lifted_by_0_or_less() {
        let terms = after(&["MAX_DEPTH 3", "MAX_NODE 100", "MAX_DEPTH 0", "MAX_NODE -1"]);
        assert_eq!((terms.depth, terms.nodes), (None, None));
    }
}
