//! A controller with a thread to run its searches, for the server and the window.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use inarow_platform::{Settings, Stop};

use super::{Job, JobKind, JobRunner, JobUpdate};
use crate::{Controller, Event};

/// The job that has been launched, and the way to end it.
struct Running {
    id: u32,
    stop: Stop,
}

/// Dropping a session stops its search and ends its thread.
pub struct Session {
    controller: Controller,
    launch: Box<dyn FnMut(Job, Stop) + Send>,
    running: Option<Running>,
}

impl Session {
    /// `on_update` is called on the search thread, and should arrange for [`Controller::update`] to be applied.
    pub fn new(
        settings: Settings,
        longest_move: Duration,
        on_update: impl Fn(JobUpdate) + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = channel();
        let new_runner = move || JobRunner::new(settings, longest_move);
        Self::search_thread().spawn(move || work(&queue, new_runner, on_update))?;
        Ok(Self::with_launcher(move |job, stop| jobs.send((job, stop)).expect("the thread outlives its session")))
    }

    /// A session with no thread or tables of its own, for a host of many. `launch` must see that each job is run, as by
    /// [`Job::run_alone`], and that its updates are applied.
    pub fn with_launcher(launch: impl FnMut(Job, Stop) + Send + 'static) -> Self {
        Self { controller: Controller::default(), launch: Box::new(launch), running: None }
    }

    /// Searches recurse once for each ply of a game, on wide boards, so they need a large stack.
    pub fn search_thread() -> thread::Builder {
        thread::Builder::new().name("search".into()).stack_size(64 << 20)
    }

    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// See [`Controller::set_time`].
    pub fn set_time(&mut self, now: Duration) {
        self.controller.set_time(now);
    }

    /// Does something to the controller, then starts or cancels a search to suit it.
    pub fn apply(&mut self, action: impl FnOnce(&mut Controller) -> Vec<Event>) -> Vec<Event> {
        let events = action(&mut self.controller);
        let wanted = self.controller.job().cloned();
        if wanted.as_ref().map(|job| job.id) != self.running.as_ref().map(|running| running.id) {
            self.cancel();
            if let Some(job) = wanted {
                let stop = Stop::new();
                self.running = Some(Running { id: job.id, stop: stop.clone() });
                (self.launch)(job, stop);
            }
        }
        events
    }

    fn cancel(&mut self) {
        if let Some(running) = self.running.take() {
            running.stop.request();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Job {
    /// Runs a job with tables that last no longer than it does, and returns its final update.
    pub fn run_alone(
        mut self,
        settings: Settings,
        longest_move: Duration,
        stop: &Stop,
        on_progress: impl FnMut(JobUpdate),
    ) -> JobUpdate {
        if let JobKind::Move { seed, .. } = &mut self.kind {
            // A player that is made afresh from one seed would draw the same numbers at every move.
            *seed ^= self.id.reverse_bits();
        }
        JobRunner::new(settings, longest_move).run(&self, stop, on_progress)
    }
}

fn work(queue: &Receiver<(Job, Stop)>, new_runner: impl Fn() -> JobRunner, on_update: impl Fn(JobUpdate)) {
    let mut runner = new_runner();
    let mut next = queue.recv().ok();
    while let Some((job, stop)) = next.take() {
        if !stop.is_requested() {
            let began = Instant::now();
            let run = AssertUnwindSafe(|| runner.run(&job, &stop, &on_update));
            let update = catch_unwind(run).unwrap_or_else(|_| {
                runner = new_runner();
                JobUpdate::failure(job.id, "the search crashed")
            });
            // A newer job cuts the wait short, and makes this update worthless.
            let pace = Duration::from_millis(job.pace_ms.into());
            next = queue.recv_timeout(pace.saturating_sub(began.elapsed())).ok();
            if !stop.is_requested() {
                on_update(update);
            }
        }
        next = next.or_else(|| queue.recv().ok());
    }
}
