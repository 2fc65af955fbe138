//! Which search should be running, and what becomes of its results.

use inarow_core::error::{Error, Result};
use inarow_core::rules::Move;
use inarow_engine::player::reads_book;
use inarow_engine::solve::has_book;

use super::jobs::{Job, JobKind, JobOutput, JobUpdate, SearchResult};
use super::messages::Event;
use super::mode::Mode;
use super::view::Stage;
use super::{Controller, Notice, Progress, Query};

pub(super) const SLOWEST_PACE_MS: u32 = 5000;
/// A pass changes nothing on the board, so it needs longer than a move to be noticed.
const PASS_PACE_FACTOR: u32 = 3;

impl Controller {
    /// The search that should be running now. The host cancels any other.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Takes in news of a search. News of a cancelled one changes nothing.
    pub fn update(&mut self, update: JobUpdate) -> Vec<Event> {
        let Some(kind) = self.job.as_ref().filter(|job| job.id == update.id).map(|job| job.kind.clone()) else {
            return Vec::new();
        };
        let done = update.done;
        if done {
            self.job = None;
        }
        let result = match (update.output, &kind) {
            (JobOutput::Failure(reason), _) => Err(Error::new(reason)),
            (JobOutput::Review(found), _) => {
                if let Some(review) = &mut self.review {
                    review.progress = Progress { found: Some(found), done };
                }
                Ok(())
            }
            (JobOutput::Search(found), JobKind::Analyze) => {
                self.annotations.analysis = Progress { found: Some(found), done };
                Ok(())
            }
            (JobOutput::Search(found), JobKind::Move { .. }) => self.play_best(found),
            (JobOutput::Search(found), _) => self.take_advice(found),
        };
        if let Err(error) = result {
            self.give_up(&kind, &error);
        }
        self.settle()
    }

    fn play_best(&mut self, found: SearchResult) -> Result<()> {
        let position = *self.game.tree.position();
        let chosen = position.parse_move(found.best.as_deref().unwrap_or_default())?;
        self.play(chosen)?;
        self.annotations.notice = found.fell_back.then_some(Notice::Phrase("notice.fellBack"));
        if chosen != Move::PASS {
            self.last_search = Some((position, found));
        }
        Ok(())
    }

    fn take_advice(&mut self, found: SearchResult) -> Result<()> {
        match self.annotations.query.take() {
            Some(Query::PlayHint) => return self.play_best(found),
            query => self.annotations.advice = query.map(|query| (query, found)),
        }
        Ok(())
    }

    /// Makes sure that a failed search is not asked for again at once.
    fn give_up(&mut self, kind: &JobKind, error: &Error) {
        self.annotations.query = None;
        match kind {
            JobKind::Move { .. } => self.mode = Mode::PAUSED,
            JobKind::Analyze => self.annotations.analysis.done = true,
            JobKind::Review => self.close_review(),
            JobKind::Hint | JobKind::Solve => {}
        }
        self.internal_fault("fault.search", error);
    }

    pub(super) fn schedule(&mut self) {
        let wanted = self.wanted_job();
        if wanted != self.job {
            self.jobs_issued = self.jobs_issued.wrapping_add(1);
            self.job = wanted.map(|job| Job { id: self.jobs_issued, ..job });
        }
    }

    /// Only one search runs at a time.
    fn most_urgent(&self) -> Option<JobKind> {
        let (side, players) = (self.game.tree.position().side_to_move(), &self.game.players);
        match (self.stage(), self.annotations.query) {
            (Stage::Editing, _) => None,
            (Stage::Thinking, _) => {
                // A person has no say in a forced pass, so any player can make it.
                let player = if players.is_person(side) { "random" } else { &players.specs()[side as usize] };
                Some(JobKind::Move { player: player.into(), seed: self.seed.wrapping_mul(2) | side as u32 })
            }
            (_, Some(Query::Hint | Query::PlayHint)) => Some(JobKind::Hint),
            (_, Some(Query::Solve)) => Some(JobKind::Solve),
            _ if self.shown_review().is_some_and(|review| !review.progress.done) => Some(JobKind::Review),
            (Stage::Over, _) => None,
            _ => (self.analyzing && !self.annotations.analysis.done).then_some(JobKind::Analyze),
        }
    }

    fn wanted_job(&self) -> Option<Job> {
        let (kind, tree) = (self.most_urgent()?, &self.game.tree);
        let reviewed = self.review.as_ref().filter(|_| kind == JobKind::Review);
        let record = tree.record(reviewed.map_or(tree.current(), |review| review.end));
        let (pace_ms, wants_book) = match &kind {
            JobKind::Move { .. } if record.position().legal_moves() == [Move::PASS] => {
                (self.pace_ms * PASS_PACE_FACTOR, false)
            }
            JobKind::Move { player, .. } => (self.pace_ms, reads_book(player, record.game())),
            _ => (0, has_book(record.game())),
        };
        let (game, record) = (record.game().to_string(), record.to_string());
        Some(Job { id: self.jobs_issued, pace_ms, wants_book, game, record, kind })
    }
}
