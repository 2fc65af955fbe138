//! How far a search has come, for another thread to show.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a running search has done so far.
#[derive(Debug, Default)]
pub struct Progress {
    nodes: AtomicU64,
    scores: Mutex<Option<RangeInclusive<i32>>>,
}

impl Progress {
    /// The positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The scores that a drop game's solver has yet to choose among.
    pub fn scores(&self) -> Option<RangeInclusive<i32>> {
        self.scores.lock().ok()?.clone()
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn narrow(&self, scores: RangeInclusive<i32>) {
        if let Ok(mut known) = self.scores.lock() {
            *known = Some(scores);
        }
    }
}
