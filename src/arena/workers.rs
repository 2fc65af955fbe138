//! Runs workers on threads while the caller watches.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Terms;
use crate::error::{Error, Result};
use crate::platform::Stop;

/// The most games or positions that are worked on at once.
pub const MAX_CONCURRENCY: usize = 1024;

/// As many games at once as give every thread of a search its own core.
pub fn default_concurrency(terms: &Terms) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    (cores / terms.threads.unwrap_or(1).max(1)).max(1)
}

/// Gives each worker a thread, and calls `watch` many times a second until all are done.
/// The first error, or a break from `watch`, gives the workers the signal to stop.
pub(super) fn run<W: Send>(
    workers: Vec<W>,
    work: impl Fn(W, &Stop) -> Result<()> + Sync,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<()> {
    let (stop, work) = (&Stop::new(), &work);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for worker in workers {
            let done = sender.clone();
            let spawned =
                thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, move || done.send(work(worker, stop)));
            if let Err(error) = spawned {
                sender.send(Err(Error::new(format!("cannot start a thread: {error}")))).ok();
            }
        }
        drop(sender);
        let mut outcome = Ok(());
        loop {
            match results.recv_timeout(Duration::from_millis(50)) {
                Ok(result) => outcome = outcome.and(result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            if outcome.is_err() || watch().is_break() {
                stop.request();
            }
        }
    })
}

/// A worker's panic is raised when its thread is joined, so a poisoned lock needs no report of its own.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
