//! The searches that the controller asks for, and what runs them. A job and its updates can cross to a worker as JSON.

mod analysis;
mod results;
mod runner;
mod session;

use inarow_core::error::Result;
use inarow_core::rules::Record;
pub(crate) use results::{RatedMove, Rating, ReviewResult, SearchResult};
pub use runner::{JobRunner, LONGEST_MOVE};
use serde::{Deserialize, Serialize};
pub use session::Session;

use crate::game::SavedOpening;
use crate::messages::Focus;

/// A search to run. A new job cancels the one before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub id: u32,
    /// The final update is to be held back until this long after the job began.
    pub pace_ms: u32,
    /// Whether the opening book would help.
    pub wants_book: bool,
    pub(crate) game: String,
    pub(crate) record: String,
    /// While an opening rule's steps last, a move or a hint is one of those.
    pub(crate) opening: Option<SavedOpening>,
    pub(crate) kind: JobKind,
    pub(crate) clock: Option<JobClock>,
}

/// The clock of the side to move, as the job began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct JobClock {
    pub left_ms: u32,
    pub increment_ms: u32,
}

impl Job {
    /// What is asked, apart from when.
    pub(crate) fn question(&self) -> (&str, &str, &Option<SavedOpening>, &JobKind) {
        (&self.game, &self.record, &self.opening, &self.kind)
    }

    fn record(&self) -> Result<Record> {
        Record::parse(self.game.parse()?, &self.record)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum JobKind {
    /// The seed changes from one game to the next.
    Move {
        player: String,
        seed: u32,
    },
    Hint,
    Solve,
    Analyze(Focus),
    Review,
}

/// News of a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobUpdate {
    pub id: u32,
    pub done: bool,
    pub(crate) output: JobOutput,
}

impl JobUpdate {
    /// The last word on a job that could not be run.
    pub fn failure(id: u32, reason: impl ToString) -> Self {
        Self { id, done: true, output: JobOutput::Failure(reason.to_string()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum JobOutput {
    Search(SearchResult),
    Review(ReviewResult),
    Failure(String),
}

/// A search's latest result, and whether it has ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress<T> {
    pub found: Option<T>,
    pub done: bool,
}
