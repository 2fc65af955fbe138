//! Hash tables that grow with the work. Fresh memory is slow to touch, so growing counts as time and can be stopped.

use super::{Budget, OutOfBudget, OutOfMemory};

const GROWTH: u64 = 4;
/// The old and the new table are in memory together. Up to this size the old one is not counted.
const UNCOUNTED_BYTES: u64 = 8 << 20;
/// A table is no larger than this much for each microsecond that its search is allowed, or setting it up would eat the time.
const BYTES_PER_MICROSECOND: u128 = 128;
/// Few enough to land in about one huge page of the new table.
const BUCKETS_BETWEEN_POLLS: usize = 2048;

/// Why a search gave no answer.
pub enum Halt {
    Budget,
    Memory(OutOfMemory),
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::Budget
    }
}

impl From<OutOfMemory> for Halt {
    fn from(error: OutOfMemory) -> Self {
        Self::Memory(error)
    }
}

impl Halt {
    /// Running out of budget is no error, only the lack of an answer.
    pub fn unanswered<T>(result: Result<T, Self>) -> Result<Option<T>, OutOfMemory> {
        match result {
            Ok(answer) => Ok(Some(answer)),
            Err(Self::Budget) => Ok(None),
            Err(Self::Memory(error)) => Err(error),
        }
    }
}

/// A table whose entries can move to a larger one. Buckets must keep their order, so that its pages are touched in turn.
pub trait Rehash: Sized + Send + 'static {
    /// The table grows once there has been a node for every so many of its bytes.
    const BYTES_PER_NODE: u64;

    fn bytes(&self) -> u64;
    fn buckets(&self) -> usize;
    /// An empty table of the same kind.
    fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory>;
    fn copy_bucket(&self, bucket: usize, into: &Self);
}

pub struct Growing<T> {
    table: T,
    /// Where a limit interrupted the last growth.
    rehashing: Option<Rehashing<T>>,
    most_bytes: u64,
    nodes: u64,
}

/// A larger table that is partly filled.
struct Rehashing<T> {
    larger: T,
    buckets_copied: usize,
}

impl<T: Rehash> Growing<T> {
    pub fn new(first: T, most_bytes: u64) -> Self {
        Self { table: first, rehashing: None, most_bytes, nodes: 0 }
    }

    pub fn table(&self) -> &T {
        &self.table
    }

    /// Grows as if so many more nodes had been searched.
    pub fn reserve(&mut self, nodes: u64, budget: &Budget) -> Result<(), OutOfMemory> {
        self.nodes += nodes;
        self.make_room(budget).map(drop)
    }

    /// Runs a search, and whenever it has filled the table, runs it again on a larger one with the same entries.
    pub fn run<R>(
        &mut self,
        budget: &Budget,
        mut search: impl FnMut(&T, &Budget) -> Result<R, OutOfBudget>,
    ) -> Result<R, Halt> {
        loop {
            let room = self.make_room(budget)?;
            let slice = budget.slice(room);
            let result = search(&self.table, &slice);
            self.nodes += slice.nodes_spent();
            if result.is_ok() || slice.nodes_spent() < room || budget.is_spent() {
                return Ok(result?);
            }
        }
    }

    /// Grows if that is due, and returns the nodes until it is due again.
    fn make_room(&mut self, budget: &Budget) -> Result<u64, OutOfMemory> {
        while let Some(bytes) = self.next_bytes(budget) {
            let room = (self.table.bytes() / T::BYTES_PER_NODE).saturating_sub(self.nodes);
            if room > 0 {
                return Ok(room);
            }
            let Rehashing { larger, buckets_copied } = match self.rehashing.take() {
                Some(begun) => begun,
                None => Rehashing { larger: self.table.resized(bytes)?, buckets_copied: 0 },
            };
            debug_assert!(larger.bytes() >= self.table.bytes());
            for bucket in buckets_copied..self.table.buckets() {
                if bucket % BUCKETS_BETWEEN_POLLS == 0 && budget.is_spent() {
                    self.rehashing = Some(Rehashing { larger, buckets_copied: bucket });
                    return Ok(0);
                }
                self.table.copy_bucket(bucket, &larger);
            }
            release(std::mem::replace(&mut self.table, larger));
        }
        Ok(u64::MAX)
    }

    fn next_bytes(&self, budget: &Budget) -> Option<u64> {
        let bytes = self.table.bytes();
        let largest = if bytes <= UNCOUNTED_BYTES { self.most_bytes } else { self.most_bytes.saturating_sub(bytes) };
        let wanted = if bytes * GROWTH * 2 >= self.most_bytes { largest } else { bytes * GROWTH };
        let affordable = (budget.time_allowed().as_micros() * BYTES_PER_MICROSECOND).min(wanted.into()) as u64;
        (affordable >= bytes + bytes / 2).then_some(affordable)
    }
}

/// Unmapping gigabytes can take longer than a search may overrun, so another thread does it.
fn release(table: impl Rehash) {
    if !cfg!(target_family = "wasm") && table.bytes() > 64 << 20 {
        // If no thread starts, the table is dropped here.
        std::thread::Builder::new().spawn(move || drop(table)).ok();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

    use super::*;
    use crate::{Limits, Stop};

    /// Takes no memory, counts the buckets copied into it, and gives a stop signal part of the way.
    struct FakeTable {
        bytes: u64,
        copied: AtomicUsize,
        stop: Stop,
    }

    impl Rehash for FakeTable {
        const BYTES_PER_NODE: u64 = 1 << 16;

        fn bytes(&self) -> u64 {
            self.bytes
        }

        fn buckets(&self) -> usize {
            3 * BUCKETS_BETWEEN_POLLS
        }

        fn resized(&self, bytes: u64) -> Result<Self, OutOfMemory> {
            Ok(Self { bytes, copied: 0.into(), stop: self.stop.clone() })
        }

        fn copy_bucket(&self, bucket: usize, into: &Self) {
            assert_eq!(into.copied.fetch_add(1, Relaxed), bucket);
            self.stop.request();
        }
    }

    fn growing(most_mib: u64, stop: &Stop) -> Growing<FakeTable> {
        Growing::new(FakeTable { bytes: 512 << 10, copied: 0.into(), stop: stop.clone() }, most_mib << 20)
    }

    /// The sizes in KiB that an endless search sees.
    fn sizes(table: &mut Growing<FakeTable>, limits: &Limits) -> Vec<u64> {
        let mut sizes = Vec::new();
        let result = table.run(&Budget::new(&limits.clone().nodes(200_000)), |table, budget| {
            sizes.push(table.bytes >> 10);
            let mut meter = budget.meter();
            std::iter::repeat(()).try_for_each(|()| meter.tick())
        });
        assert!(matches!(result, Err(Halt::Budget)));
        sizes
    }

    #[test]
    fn the_old_and_the_new_table_fit_together() {
        assert_eq!(sizes(&mut growing(64, &Stop::new()), &Limits::default()), [512, 2048, 8192, 64 << 10]);
        let large = sizes(&mut growing(8192, &Stop::new()), &Limits::default());
        assert_eq!(large[large.len() - 2..], [2048 << 10, 6144 << 10]);
    }

    #[test]
    fn a_table_is_no_larger_than_the_time_is_worth() {
        let limits = Limits::default().time(Duration::from_secs(2));
        assert_eq!(sizes(&mut growing(4096, &Stop::new()), &limits).last(), Some(&250_000));
    }

    #[test]
    fn a_stop_interrupts_growth_and_the_next_search_finishes_it() {
        let stop = Stop::new();
        let mut table = growing(2, &stop);
        assert_eq!(sizes(&mut table, &Limits::default().stop(&stop)), [512, 512]);
        assert_eq!(table.rehashing.as_ref().map(|begun| begun.buckets_copied), Some(BUCKETS_BETWEEN_POLLS));
        assert_eq!(sizes(&mut table, &Limits::default()), [2048]);
    }
}
