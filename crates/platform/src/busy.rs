//! The positions that threads are searching now, so that each can leave until last a move that another has, as in ABDADA.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const INDEX_BITS: u32 = 10;

/// It holds hashes, and a wrong entry only changes the order of work.
pub struct Busy([AtomicU64; 1 << INDEX_BITS]);

/// A position's place, which is given up when this is dropped.
pub struct Mark<'a>(&'a AtomicU64);

impl Default for Busy {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }
}

impl Busy {
    /// Marks a position, unless another thread has.
    #[inline(always)]
    pub fn mark(&self, hash: u64) -> Option<Mark<'_>> {
        let place = &self.0[(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize];
        (place.swap(hash, Relaxed) != hash).then(|| Mark(place))
    }
}

impl Drop for Mark<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[test]
fn a_position_is_busy_for_as_long_as_its_mark_lives() {
    let busy = Busy::default();
    let mark = busy.mark(7);
    assert!(mark.is_some() && busy.mark(7).is_none() && busy.mark(7).is_none() && busy.mark(8).is_some());
    drop(mark);
    assert!(busy.mark(7).is_some());
}
