//! What a player may spend on a move.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::referee::TimeControl;
use inarow_core::rules::Side;
use inarow_platform::{Limits, Settings, Stop, parse_duration};
use serde::{Deserialize, Serialize};

use super::Timing;

const USUAL_MARGIN: Duration = Duration::from_millis(100);
const USUAL_TIMEOUT: Duration = Duration::from_secs(15);
/// Tables are small, since a match holds many and clears them for each game.
const USUAL_HASH_MIB: usize = 16;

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
pub struct GameTime {
    pub(crate) start: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for GameTime {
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

impl fmt::Display for GameTime {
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
    pub clock: Option<GameTime>,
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
    pub(crate) fn margin(&self) -> Duration {
        self.margin.map_or(USUAL_MARGIN, Duration::from)
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.map_or(USUAL_TIMEOUT, Duration::from)
    }

    /// The settings of a built-in player.
    pub fn settings(&self) -> Settings {
        Settings::default().threads(self.threads.unwrap_or(1)).hash_mib(self.hash.unwrap_or(USUAL_HASH_MIB))
    }

    /// The same terms with the defaults that a later version might change, as they are stored.
    pub(crate) fn spelled_out(&self) -> Self {
        Self { margin: Some(Span::new(self.margin())), timeout: Some(Span::new(self.timeout())), ..*self }
    }

    /// What the referee holds a player to.
    pub(crate) fn time_control(&self, timing: Timing) -> TimeControl {
        if timing == Timing::Untimed {
            return TimeControl::default();
        }
        TimeControl {
            game: self.clock.map(|clock| clock.start),
            increment: self.clock.map_or(Duration::ZERO, |clock| clock.increment),
            action: if timing == Timing::GameClockAndMove { self.time.map(Duration::from) } else { None },
            margin: self.margin(),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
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

/// The game clocks, as the referee has them before a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clocks {
    /// For `x` and `o`.
    pub left: [Duration; 2],
    pub increment: Duration,
    pub mover: Side,
}

impl Clocks {
    /// What is left on the mover's.
    pub fn movers(&self) -> Duration {
        self.left[self.mover as usize]
    }
}

/// The terms of one move.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(crate) terms: &'a Terms,
    pub(crate) stop: &'a Stop,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) wants_value: bool,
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
        let mut limits = Limits::default().stop(self.stop);
        if let Some(depth) = self.terms.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.terms.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time) = self.terms.time {
            limits = limits.time(time.into());
        }
        if let Some(clocks) = self.clocks {
            limits = limits.within_clock(clocks.movers(), clocks.increment);
        }
        limits
    }

    /// How long to wait for a move from outside.
    pub fn patience(&self) -> Duration {
        self.time_allowed().map_or(self.terms.timeout(), |allowed| allowed + self.terms.margin())
    }

    /// The time that the mover has, margin apart, if the terms set one.
    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        let limits = [self.terms.time.map(Duration::from), self.clocks.map(|clocks| clocks.movers())];
        limits.into_iter().flatten().min()
    }
}
