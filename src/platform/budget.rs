//! The time and nodes that a running search has left.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::Limits;

/// Nodes between looks at the clock: under a millisecond on the largest board.
const POLL_INTERVAL: u64 = 256;

/// A search was cut short, so its partial result means nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfBudget;

/// What one search may spend, shared by its threads.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    parent: Option<&'a Budget<'a>>,
    origin: Instant,
    started: Duration,
    time: Option<Duration>,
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
            time: limits.time_allowed(),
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
            time: None,
            nodes: nodes.min(self.nodes_left()),
            spent: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
            ..*self
        }
    }

    /// A slice with a percentage of the time and nodes that are left.
    pub fn share(&self, percent: u32) -> Budget<'_> {
        let elapsed = self.elapsed();
        let time = self.time.map(|time| elapsed.saturating_add(time.saturating_sub(elapsed) / 100 * percent));
        Budget { time, ..self.slice((u128::from(self.nodes_left()) * u128::from(percent) / 100) as u64) }
    }

    fn now(&self) -> Duration {
        self.limits.clock.as_ref().map_or_else(|| self.origin.elapsed(), |clock| clock.now())
    }

    /// The time since the whole search began.
    pub fn elapsed(&self) -> Duration {
        self.now().saturating_sub(self.started)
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
        self.limits.is_stopped()
            || self.nodes_left() == 0
            || self.chain().any(|budget| budget.cancelled.load(Relaxed))
            || self.chain().filter_map(|budget| budget.time).min().is_some_and(|time| self.elapsed() >= time)
    }

    /// As much of a table of `most` bytes as the whole search could fill. Setting up more would eat a short time limit.
    pub fn table_bytes(&self, most: u64) -> u64 {
        const LEAST: u128 = 1 << 20;
        const BYTES_A_MICROSECOND: u128 = 32;
        const BYTES_A_NODE: u128 = 16;
        let by_time = self.limits.time_allowed().map(|time| time.as_micros() * BYTES_A_MICROSECOND);
        let by_nodes = self.limits.nodes.map(|nodes| u128::from(nodes) * BYTES_A_NODE);
        let useful = by_time.into_iter().chain(by_nodes).min().map(|bytes| bytes.max(LEAST).next_power_of_two());
        useful.map_or(most, |bytes| bytes.min(most.into()) as u64)
    }

    pub fn can_run_out(&self) -> bool {
        self.time.is_some() || self.nodes < u64::MAX || self.limits.stop.is_some()
    }

    /// Runs `main` here and `helper` on threads 1 to `threads - 1`, whose budget ends when `main` returns.
    pub fn with_helpers<R>(
        &self,
        threads: usize,
        helper: impl Fn(usize, &Budget) + Sync,
        main: impl FnOnce() -> R,
    ) -> R {
        if threads == 1 {
            return main();
        }
        let (helpers, helper) = (&self.slice(u64::MAX), &helper);
        std::thread::scope(|scope| {
            for thread in 1..threads {
                // A helper that the system refuses to start is only a loss of speed.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || helper(thread, helpers));
            }
            let result = main();
            helpers.cancel();
            result
        })
    }

    /// This budget and those that it is a slice of.
    fn chain(&self) -> impl Iterator<Item = &Budget<'_>> {
        std::iter::successors(Some(self), |budget| budget.parent)
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, nodes: 0, charged: 0, next_poll: 0 }
    }
}

/// One thread's count of nodes, charged to its budget in batches.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    charged: u64,
    next_poll: u64,
}

impl Meter<'_> {
    /// Counts a node, unless the budget is spent.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), OutOfBudget> {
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
        if self.budget.is_spent() {
            return Err(OutOfBudget);
        }
        self.next_poll = self.nodes + self.budget.nodes_left().clamp(1, POLL_INTERVAL);
        Ok(())
    }

    /// Brings the budget's count up to date.
    pub fn settle(&mut self) {
        for budget in self.budget.chain() {
            budget.spent.fetch_add(self.nodes - self.charged, Relaxed);
        }
        self.charged = self.nodes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}
