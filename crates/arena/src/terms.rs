//! What a player may spend on a move.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_platform::{Limits, Settings, Stop, parse_duration};
use serde::{Deserialize, Serialize};

/// A length of time, written with its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(Duration);

impl Span {
    /// Times beyond thirty years are cut to that, since they would overflow a deadline.
    pub fn new(time: Duration) -> Self {
        Self(time.min(Duration::from_secs(1_000_000_000)))
    }
}

impl From<Span> for Duration {
    fn from(span: Span) -> Self {
        span.0
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_duration(text).map(Self::new).map_err(Error::new)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_nanos() as f64 {
            nanos if nanos < 1e9 => write!(f, "{}ms", nanos / 1e6),
            nanos => write!(f, "{}s", nanos / 1e9),
        }
    }
}

/// Each side's time for a whole game, and what it gains after each of its plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    pub(super) start: Duration,
    pub(super) increment: Duration,
}

impl FromStr for GameClock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        let increment = if increment.trim() == "0" { "0ms" } else { increment };
        match (start.parse(), increment.parse()) {
            (Ok(Span(start)), Ok(Span(increment))) if !start.is_zero() => Ok(Self { start, increment }),
            _ => Err(Error::new(format!(
                "a clock is a time and an increment with their units, such as 10s+100ms, not {}",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for GameClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", Span(self.start), Span(self.increment))
    }
}

/// The limits and resources of every player in a match. What is left out has a default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Nodes for a move.
    pub nodes: Option<u64>,
    /// Time for a move.
    pub time: Option<Span>,
    /// Time for a game.
    pub clock: Option<GameClock>,
    /// How far a player may overrun its time.
    pub margin: Option<Span>,
    /// How long a bot may stay silent when no time limit applies.
    pub timeout: Option<Span>,
    /// Threads for each player.
    pub threads: Option<usize>,
    /// Mebibytes of tables for each player.
    pub hash: Option<usize>,
    /// Mebibytes that each process of an outside player may take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<usize>,
}

impl Terms {
    pub(super) fn margin(&self) -> Duration {
        self.margin.map_or(Duration::from_millis(100), |margin| margin.0)
    }

    pub(super) fn timeout(&self) -> Duration {
        self.timeout.map_or(Duration::from_secs(15), |timeout| timeout.0)
    }

    /// The settings of a built-in player. Tables are small, since a match holds many and clears them for each game.
    pub fn settings(&self) -> Settings {
        Settings::default().threads(self.threads.unwrap_or(1)).hash_mib(self.hash.unwrap_or(16))
    }

    pub(super) fn check(&self) -> Result<()> {
        let zeros = [
            ("depth", self.depth == Some(0)),
            ("nodes", self.nodes == Some(0)),
            ("time", self.time.is_some_and(|time| time.0.is_zero())),
            ("timeout", self.timeout().is_zero()),
            ("threads", self.threads == Some(0)),
            ("hash", self.hash == Some(0)),
            ("memory", self.memory == Some(0)),
        ];
        match zeros.into_iter().find(|&(_, is_zero)| is_zero) {
            Some((name, _)) => Err(Error::new(format!("{name} must be more than 0"))),
            None => Ok(()),
        }
    }
}

/// The terms of one move.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(super) terms: &'a Terms,
    pub(super) stop: &'a Stop,
    /// What is left on the clocks of `x` and `o`, and on the mover's.
    pub(super) clocks: Option<([Duration; 2], Duration)>,
    pub(super) wants_value: bool,
}

impl<'a> Turn<'a> {
    /// A move outside any game clock.
    pub fn new(terms: &'a Terms, stop: &'a Stop) -> Self {
        Self { terms, stop, clocks: None, wants_value: false }
    }

    /// Asks for the move's value too, even of a player that must search again, off the clock, to give it.
    #[must_use]
    pub fn with_value(self) -> Self {
        Self { wants_value: true, ..self }
    }

    /// The plies to look ahead, if the terms say.
    pub fn depth(&self) -> Option<u32> {
        self.terms.depth
    }

    /// Stops play, as a person in a seat may.
    pub fn stop_play(&self) {
        self.stop.request();
    }

    /// The limits of a built-in player.
    pub fn limits(&self) -> Limits {
        let Terms { depth, nodes, time, clock, .. } = *self.terms;
        let limits = Limits::default().stop(self.stop);
        let limits = depth.into_iter().fold(limits, Limits::depth);
        let limits = nodes.into_iter().fold(limits, Limits::nodes);
        let limits = time.into_iter().fold(limits, |limits, time| limits.time(time.0));
        match self.clocks.zip(clock) {
            Some(((_, left), clock)) => limits.within_clock(left, clock.increment),
            None => limits,
        }
    }

    /// How long to wait for a move from outside.
    pub fn patience(&self) -> Duration {
        self.time_allowed().map_or(self.terms.timeout(), |allowed| allowed + self.terms.margin())
    }

    /// The time that the mover has, margin apart, if the terms set one.
    pub(super) fn time_allowed(&self) -> Option<Duration> {
        self.terms.time.map(|time| time.0).into_iter().chain(self.clocks.map(|(_, left)| left)).min()
    }
}
