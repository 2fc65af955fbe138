//! Limits on how often something may be done.

use std::time::{Duration, Instant};

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// The time in which one token comes back.
    interval: Duration,
    /// The time in which they all do.
    span: Duration,
    full_at: Instant,
}

impl Allowance {
    /// `count` at once, which come back evenly over `span`.
    pub fn new(count: u32, span: Duration, now: Instant) -> Self {
        Self { interval: span / count, span, full_at: now }
    }

    /// So many a second, of which ten seconds' worth may come at once.
    pub fn per_second(rate: u32, now: Instant) -> Self {
        const BURST_SECONDS: u32 = 10;
        Self::new(rate.saturating_mul(BURST_SECONDS), Duration::from_secs(BURST_SECONDS.into()), now)
    }

    /// Takes a token, if there is one.
    pub fn take(&mut self, now: Instant) -> bool {
        let full_at = self.full_at.max(now) + self.interval;
        let is_allowed = full_at <= now + self.span;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at <= now
    }
}
