//! Searches that take turns. Each has a thread only while it runs.

use std::sync::Arc;

use inarow_controller::Session;
use thread_priority::ThreadPriority;
use tokio::sync::{Semaphore, oneshot};

#[derive(Clone)]
pub(crate) struct Searches {
    /// Given in the order in which they were asked for.
    turns: Arc<Semaphore>,
    is_background: bool,
}

impl Searches {
    pub fn new(at_once: usize) -> Self {
        Self { turns: Arc::new(Semaphore::new(at_once)), is_background: false }
    }

    /// These get only the processor time that nothing else wants.
    pub fn in_background(at_once: usize) -> Self {
        Self { is_background: true, ..Self::new(at_once) }
    }

    /// Gives none if the search crashed, or got no thread. One that is abandoned before its turn never runs.
    pub async fn run<T: Send + 'static>(&self, search: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.ok()?;
        let (sender, found) = oneshot::channel();
        let is_background = self.is_background;
        let work = move || {
            // The turn lasts as long as the search, even if it is abandoned.
            let _turn = turn;
            if is_background {
                // If the system refuses, the bound on turns still holds.
                ThreadPriority::Min.set_for_current().ok();
            }
            sender.send(search()).ok();
        };
        Session::search_thread().spawn(work).ok()?;
        found.await.ok()
    }
}
