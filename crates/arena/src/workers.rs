//! Runs workers on threads while the caller watches.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_platform::Stop;

use crate::players::Terms;

/// The most games or positions that are worked on at once.
pub const MAX_CONCURRENCY: usize = 1024;

/// The solvers recurse deeply.
const STACK_BYTES: usize = 16 << 20;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// As many games at once as give every thread of a search its own core.
pub fn default_concurrency(terms: &Terms) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    (cores / terms.threads.unwrap_or(1).max(1)).max(1)
}

enum Event {
    Done(Result<()>),
    /// Calls for a look at once. The sender is dropped when that is done.
    Look(Sender<()>),
}

/// What tells a worker to stop.
pub(crate) struct Signal<'a> {
    pub stop: &'a Stop,
    events: Sender<Event>,
}

impl Signal<'_> {
    /// Whether a stop has been asked for, even since the watcher last looked.
    /// A Ctrl-C that also ends a bot must not pass for the bot's own crash.
    pub fn is_stopping(&self) -> bool {
        let (looking, looked) = mpsc::channel();
        self.events.send(Event::Look(looking)).ok();
        looked.recv().ok();
        self.stop.is_requested()
    }
}

/// Gives each worker a thread, and calls `watch` many times a second until all are done.
/// The first error, or a break from `watch`, gives the workers the signal to stop.
pub(crate) fn run<W: Send>(
    workers: Vec<W>,
    work: impl Fn(W, &Signal) -> Result<()> + Sync,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<()> {
    let stop = &Stop::new();
    let work = &work;
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for worker in workers {
            let signal = Signal { stop, events: sender.clone() };
            let task = move || signal.events.send(Event::Done(work(worker, &signal))).is_ok();
            let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, task);
            if let Err(error) = spawned {
                sender.send(Event::Done(Err(Error::new(format!("cannot start a thread: {error}"))))).ok();
            }
        }
        drop(sender);
        let mut outcome = Ok(());
        loop {
            let mut looking = None;
            match results.recv_timeout(WATCH_INTERVAL) {
                Ok(Event::Done(result)) => outcome = outcome.and(result),
                Ok(Event::Look(worker)) => looking = Some(worker),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            if outcome.is_err() || watch().is_break() {
                stop.request();
            }
            drop(looking);
        }
    })
}

/// A worker's panic is raised when its thread is joined, so a poisoned lock needs no report of its own.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
