//! A controller with a thread to run its searches, for the server and the window.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use inarow_platform::{Settings, Stop};

use super::{Controller, Event, Job, JobUpdate, Searcher};

/// Searches recurse once for each ply of a game, on wide boards.
const STACK_BYTES: usize = 64 << 20;

/// Dropping a session stops its search and ends its thread.
pub struct Session {
    controller: Controller,
    jobs: Sender<(Job, Stop)>,
    running: Option<(u32, Stop)>,
}

impl Session {
    /// `on_update` is called on the search thread, and should arrange for [`Controller::update`] to be applied.
    pub fn new(
        settings: Settings,
        longest_move: Duration,
        on_update: impl Fn(JobUpdate) + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = channel();
        let searcher = move || Searcher::new(settings, longest_move);
        thread::Builder::new()
            .name("search".into())
            .stack_size(STACK_BYTES)
            .spawn(move || work(&queue, searcher, on_update))?;
        Ok(Self { controller: Controller::default(), jobs, running: None })
    }

    /// Does something to the controller, then starts or cancels a search to suit it.
    pub fn apply(&mut self, action: impl FnOnce(&mut Controller) -> Vec<Event>) -> Vec<Event> {
        let events = action(&mut self.controller);
        let wanted = self.controller.job().cloned();
        if wanted.as_ref().map(|job| job.id) != self.running.as_ref().map(|(id, _)| *id) {
            self.cancel();
            if let Some(job) = wanted {
                let stop = Stop::new();
                self.running = Some((job.id, stop.clone()));
                self.jobs.send((job, stop)).expect("the search thread outlives its session");
            }
        }
        events
    }

    fn cancel(&mut self) {
        if let Some((_, stop)) = self.running.take() {
            stop.request();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn work(queue: &Receiver<(Job, Stop)>, new_searcher: impl Fn() -> Searcher, on_update: impl Fn(JobUpdate)) {
    let mut searcher = new_searcher();
    let mut next = queue.recv().ok();
    while let Some((job, stop)) = next.take() {
        if !stop.is_requested() {
            let began = Instant::now();
            let update =
                catch_unwind(AssertUnwindSafe(|| searcher.run(&job, &stop, &on_update))).unwrap_or_else(|_| {
                    searcher = new_searcher();
                    JobUpdate::failure(job.id, "the search crashed")
                });
            // A newer job cuts the wait short, and makes this update worthless.
            next = queue.recv_timeout(Duration::from_millis(job.pace_ms.into()).saturating_sub(began.elapsed())).ok();
            if !stop.is_requested() {
                on_update(update);
            }
        }
        next = next.or_else(|| queue.recv().ok());
    }
}
