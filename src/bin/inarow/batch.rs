//! Working through a stream on several threads, with results in order and memory bounded.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Result;

/// How far the workers may run ahead of a slow item.
const WINDOW: usize = 4096;

/// Maps `items` with one function from `workers` on each thread, and hands the results to `emit` in order.
///
/// The threads are left to themselves if `emit` fails, as when a pipe closes: the program is about to end.
pub fn map_in_order<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    mut workers: Vec<impl FnMut(T) -> R + Send + 'static>,
    mut emit: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    if let [only] = &mut workers[..] {
        return items.map(only).try_for_each(emit);
    }
    let (job_sender, jobs) = sync_channel::<(T, SyncSender<R>)>(WINDOW);
    let (promise_sender, promises) = sync_channel(WINDOW);
    let jobs = Arc::new(Mutex::new(jobs));
    for mut work in workers {
        let jobs = Arc::clone(&jobs);
        thread::Builder::new().spawn(move || {
            while let Some((item, reply)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                let _ = reply.send(work(item));
            }
        })?;
    }
    thread::Builder::new().spawn(move || {
        for item in items {
            let (reply, promise) = sync_channel(1);
            if promise_sender.send(promise).is_err() || job_sender.send((item, reply)).is_err() {
                break;
            }
        }
    })?;
    promises.iter().try_for_each(|promise| emit(promise.recv()?))
}
