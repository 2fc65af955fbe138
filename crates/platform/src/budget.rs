//! The time and nodes that a running search has left.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::time::TimeBounds;
use super::{Limits, Progress};

/// The nodes between looks at the clock are doubled up to the most, and cut back when the looks come too far apart.
const FIRST_POLL_INTERVAL: u64 = 8;
const LONGEST_POLL_INTERVAL: u64 = 256;
const LONGEST_POLL_GAP: Duration = Duration::from_millis(1);

/// A search was cut short, so its partial result means nothing.
#[derive(Clone, Copy, Debug)]
pub struct OutOfBudget;

/// What one search may spend, shared by its threads.
pub struct Budget<'a> {
    limits: &'a Limits,
    parent: Option<&'a Budget<'a>>,
    origin: Instant,
    started: Duration,
    time: TimeBounds,
    nodes: u64,
    spent: AtomicU64,
    cancelled: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let mut budget = Self {
            limits,
            parent: None,
            origin: Instant::now(),
            started: Duration::ZERO,
            time: TimeBounds::new(limits),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            spent: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
        };
        budget.started = budget.now();
        budget
    }

    /// A budget for one stage, which ends after `nodes` and is charged to this one.
    pub fn slice(&self, nodes: u64) -> Budget<'_> {
        Budget {
            parent: Some(self),
            nodes: nodes.min(self.nodes_left()),
            spent: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
            ..*self
        }
    }

    /// A slice that ends at the soft bound, for work that loses nothing by being cut off.
    pub fn soft_slice(&self, nodes: u64) -> Budget<'_> {
        Budget { time: TimeBounds::fixed(self.time.soft), ..self.slice(nodes) }
    }

    /// A slice with at most half of the time and half of the nodes that are left.
    pub fn half(&self, nodes: u64) -> Budget<'_> {
        let end = self.time.soft - self.time.soft.saturating_sub(self.elapsed()) / 2;
        Budget { time: TimeBounds::fixed(end), ..self.slice(nodes.min(self.nodes_left() / 2)) }
    }

    fn now(&self) -> Duration {
        self.limits.clock.as_ref().map_or_else(|| self.origin.elapsed(), |clock| clock.now())
    }

    /// The time since the whole search began.
    pub fn elapsed(&self) -> Duration {
        self.now().saturating_sub(self.started)
    }

    /// The hard bound, which is [`Duration::MAX`] if there is none.
    pub fn time_allowed(&self) -> Duration {
        self.time.hard
    }

    pub fn nodes_spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    fn nodes_left(&self) -> u64 {
        self.chain().map(|budget| budget.nodes.saturating_sub(budget.nodes_spent())).min().unwrap_or(0)
    }

    /// Ends this budget and its slices, as when another thread has found the answer.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent_at(self.elapsed())
    }

    /// Whether it is too late to begin another iteration.
    pub fn is_past_soft_bound(&self) -> bool {
        let elapsed = self.elapsed();
        elapsed >= self.time.soft || self.is_spent_at(elapsed)
    }

    fn is_spent_at(&self, elapsed: Duration) -> bool {
        elapsed >= self.time.hard
            || self.limits.is_stopped()
            || self.nodes_left() == 0
            || self.chain().any(|budget| budget.cancelled.load(Relaxed))
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.limits.progress.as_deref()
    }

    /// Whether the whole search has a limit, and not only this slice of it.
    pub fn is_bounded(&self) -> bool {
        self.limits.is_bounded()
    }

    pub fn can_run_out(&self) -> bool {
        self.is_bounded() || self.limits.stop.is_some()
    }

    /// This budget and those that it is a slice of.
    fn chain(&self) -> impl Iterator<Item = &Budget<'_>> {
        std::iter::successors(Some(self), |budget| budget.parent)
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            nodes: 0,
            charged: 0,
            next_poll: 0,
            last_poll: None,
            longest_interval: LONGEST_POLL_INTERVAL,
        }
    }

    /// A meter for nodes that each cost as much as a whole game.
    pub fn playout_meter(&self) -> Meter<'_> {
        let mut meter = self.meter();
        meter.longest_interval = FIRST_POLL_INTERVAL;
        meter
    }
}

/// One thread's count of nodes, charged to its budget in batches.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    charged: u64,
    next_poll: u64,
    last_poll: Option<Poll>,
    longest_interval: u64,
}

/// A look at the clock.
#[derive(Clone, Copy)]
struct Poll {
    time: Duration,
    /// The nodes until the next.
    interval: u64,
}

impl Meter<'_> {
    /// Counts a node, unless the budget is spent.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), OutOfBudget> {
        debug_assert!(self.nodes <= self.next_poll, "a missed poll would let the search run for ever");
        if self.nodes == self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[cold]
    fn poll(&mut self) -> Result<(), OutOfBudget> {
        self.settle();
        let now = self.budget.elapsed();
        if self.budget.is_spent_at(now) {
            return Err(OutOfBudget);
        }
        let interval = match self.last_poll {
            None => FIRST_POLL_INTERVAL,
            Some(last) if now.saturating_sub(last.time) > LONGEST_POLL_GAP => last.interval.div_ceil(4),
            Some(last) => self.longest_interval.min(2 * last.interval),
        };
        self.last_poll = Some(Poll { time: now, interval });
        self.next_poll = self.nodes + self.budget.nodes_left().clamp(1, interval);
        Ok(())
    }

    /// Brings the budget's count up to date.
    fn settle(&mut self) {
        let uncharged = self.nodes - self.charged;
        for budget in self.budget.chain() {
            budget.spent.fetch_add(uncharged, Relaxed);
        }
        if let Some(progress) = self.budget.progress() {
            progress.add_nodes(uncharged);
        }
        self.charged = self.nodes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Clock;

    #[derive(Debug, Default)]
    struct Seconds(AtomicU64);

    impl Clock for Seconds {
        fn now(&self) -> Duration {
            Duration::from_secs(self.0.load(Relaxed))
        }
    }

    #[test]
    fn a_late_half_is_half_of_what_is_left() {
        let clock = Arc::new(Seconds::default());
        let limits = Limits::default().time(Duration::from_secs(100)).clock(clock.clone());
        let budget = Budget::new(&limits);
        clock.0.store(60, Relaxed);
        let half = budget.half(u64::MAX);
        assert!(!half.half(u64::MAX).is_spent());
        clock.0.store(80, Relaxed);
        assert!(half.is_spent() && !budget.is_spent());
    }
}
