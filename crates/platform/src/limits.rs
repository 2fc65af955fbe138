//! When a search must end.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use inarow_core::language::phrases;

use super::Progress;
use super::time::TimeLeft;

/// A source of time, which tests replace.
pub trait Clock: Debug + Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
}

/// Ends searches from another thread. Clones share one signal.
///
/// ```
/// use inarow::{Game, Limits, Position, Settings, Solver, Stop};
///
/// let stop = Stop::new();
/// let limits = Limits::default().stop(&stop);
/// stop.request();
/// let solution = Solver::new(&Settings::default()).solve(&Position::new(Game::TRINITY), &limits)?;
/// assert!(solution.verdict.is_none());
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that listens return what it has, now and from now on.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been given.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Bounds on one search, which ends at the first that it meets. The default sets none.
///
/// ```
/// use inarow::Limits;
/// use std::time::Duration;
///
/// let limits = Limits::default().depth(12).time(Duration::from_millis(250));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    #[doc(hidden)]
    pub depth: Option<u32>,
    #[doc(hidden)]
    pub time: Option<Duration>,
    #[doc(hidden)]
    pub nodes: Option<u64>,
    pub(super) ceiling: Option<Duration>,
    pub(super) time_left: Option<TimeLeft>,
    /// The most moves that the game clock has to last for, where known.
    #[doc(hidden)]
    pub moves_left: Option<u32>,
    pub(super) stop: Option<Stop>,
    pub(super) clock: Option<Arc<dyn Clock>>,
    pub(super) progress: Option<Arc<Progress>>,
}

impl Limits {
    /// Looks at most this many plies ahead.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Takes at most this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Visits at most this many nodes.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Listens for a signal to stop.
    #[must_use]
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// Tells how far the search has come.
    #[doc(hidden)]
    #[must_use]
    pub fn progress(self, progress: &Arc<Progress>) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// A time that even a player's own `time=` may not exceed, and that never lengthens a level's thinking.
    #[doc(hidden)]
    #[must_use]
    pub fn ceiling(self, time: Duration) -> Self {
        Self { ceiling: Some(self.ceiling.map_or(time, |earlier| earlier.min(time))), ..self }
    }

    /// Leaves it to the time manager how much of the mover's game clock to use.
    #[doc(hidden)]
    #[must_use]
    pub fn within_clock(self, remaining: Duration, increment: Duration) -> Self {
        Self { time_left: Some(TimeLeft { remaining, increment }), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn clock(self, clock: Arc<dyn Clock>) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Falls back on a time limit if there is no depth, time or node limit.
    #[doc(hidden)]
    #[must_use]
    pub fn or_time(self, time: Duration) -> Self {
        if self.depth.is_none() && self.time.is_none() && self.nodes.is_none() { self.time(time) } else { self }
    }

    #[doc(hidden)]
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_requested)
    }

    /// Whether there is a limit on time or nodes.
    #[doc(hidden)]
    pub fn is_bounded(&self) -> bool {
        self.time.is_some() || self.ceiling.is_some() || self.has_game_clock() || self.nodes.is_some()
    }

    #[doc(hidden)]
    pub fn has_game_clock(&self) -> bool {
        self.time_left.is_some()
    }
}

phrases! {
    /// Why a text is no limit.
    pub enum QuantityError {
        Time,
        Count,
    }
}

/// Reads a time with its unit: `250ms`, `1.5s` or `2min`.
pub fn parse_duration(text: &str) -> Result<Duration, QuantityError> {
    const EXPECTED: QuantityError = QuantityError::Time;
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let unit_nanos: u128 = match &text[number.len()..] {
        "ms" => 1_000_000,
        "s" | "sec" => 1_000_000_000,
        "m" | "min" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return Err(EXPECTED),
    };
    // Whole numbers keep `0.1s` exact.
    let (whole, fraction) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    if fraction.starts_with('+') {
        return Err(EXPECTED);
    }
    let digits: u128 = format!("{whole}{fraction}").parse().map_err(|_| EXPECTED)?;
    let nanos = digits.checked_mul(unit_nanos).ok_or(EXPECTED)? / 10_u128.saturating_pow(fraction.len() as u32);
    // Five centuries are as good as any longer time.
    Ok(Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX)))
}

/// Reads a positive count, plain or short: `50000`, `50k` or `2M`.
pub fn parse_count(text: &str) -> Result<u64, QuantityError> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let (digits, scale) = [('k', 1_000), ('m', 1_000_000), ('g', 1_000_000_000)]
        .into_iter()
        .find_map(|(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)))
        .unwrap_or((&text, 1));
    let count = digits.parse::<u64>().ok().and_then(|count| count.checked_mul(scale));
    count.filter(|&count| count > 0).ok_or(QuantityError::Count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_exactly() {
        for (text, millis) in [("250ms", 250), ("1.5s", 1500), (".25 S", 250), ("2.min", 120_000), ("0.001h", 3600)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        assert_eq!(parse_duration("99999999999999999999h"), Ok(Duration::from_nanos(u64::MAX)));
        for text in ["", "s", ".s", "5", "-1s", ".+5s", "1.2.3s", "1,5s", "nans"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
