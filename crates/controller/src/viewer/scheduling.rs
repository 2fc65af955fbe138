//! Which search should be running, and what becomes of its results.

use inarow_core::error::{Error, Result};
use inarow_core::referee::Action;
use inarow_core::rules::Move;
use inarow_engine::player::reads_book;
use inarow_engine::solve::{Reach, has_book};

use super::analysis::{Answer, MoveSearch, Question};
use super::{Mode, Notice, Viewer};
use crate::game::{LiveGame, SavedOpening};
use crate::jobs::{Job, JobClock, JobKind, JobOutput, JobUpdate, Progress, SearchResult};
use crate::messages::{Event, Stage};

const SLOWEST_PACE_MS: u32 = 5000;
/// A pass changes nothing on the board, so it needs longer than a move to be noticed.
const PASS_PACE_FACTOR: u32 = 3;
/// The pace is on the clock too, so it takes no more than one of so many shares of that.
const MOVES_TO_PACE_FOR: u32 = 100;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// Only one search runs at a time.
    job: Option<Job>,
    last_id: u32,
    pace_ms: u32,
}

impl Schedule {
    /// Ids are not used again, so that an earlier job's result is still known for stale.
    pub fn restart(&mut self, pace_ms: u32) {
        self.job = None;
        self.pace_ms = pace_ms.min(SLOWEST_PACE_MS);
    }
}

impl Viewer {
    pub(crate) fn job(&self) -> Option<&Job> {
        self.schedule.job.as_ref()
    }

    pub(crate) fn update(&mut self, game: &mut LiveGame, update: JobUpdate) -> Vec<Event> {
        self.follow(game);
        if self.job().is_some() && game.termination_at(self.cursor.node()).is_some() && self.mode == Mode::Play {
            // The computer's time ran out while it searched.
            return self.settle(game);
        }
        self.plan_job(game);
        let kind = match self.job() {
            Some(job) if job.id == update.id => job.kind.clone(),
            _ => return Vec::new(),
        };
        if update.done {
            self.schedule.job = None;
        }
        if let Err(error) = self.take_output(game, &kind, update) {
            self.give_up(game, &kind, &error);
        }
        self.settle(game)
    }

    fn take_output(&mut self, game: &mut LiveGame, kind: &JobKind, update: JobUpdate) -> Result<()> {
        let done = update.done;
        match (update.output, kind) {
            (JobOutput::Failure(reason), _) => return Err(Error::new(reason)),
            (JobOutput::Review(found), _) => {
                if let Some(review) = &mut self.review {
                    review.progress = Progress { found: Some(found), done };
                }
            }
            (JobOutput::Search(found), JobKind::Analyze(_)) => {
                self.analysis.values = Progress { found: Some(found), done }
            }
            (JobOutput::Search(found), JobKind::Move { .. }) => {
                let notice = found.fell_back.then_some(Notice::FellBack);
                self.play_best(game, found, notice)?;
            }
            (JobOutput::Search(found), _) => match self.analysis.question {
                Some(Question::PlayHint) => {
                    let notice = found.proof().is_none().then_some(Notice::PlayedGuess);
                    self.play_best(game, found, notice)?;
                }
                Some(question) => {
                    self.analysis.answer = Some(Answer { question, found });
                    if done {
                        self.analysis.withdraw_question();
                    }
                }
                None => {}
            },
        }
        Ok(())
    }

    fn play_best(&mut self, game: &mut LiveGame, found: SearchResult, notice: Option<Notice>) -> Result<()> {
        let position = *self.cursor.position();
        if let Some(step) = &found.step {
            return self.take_step(game, Action::parse(step, &position)?);
        }
        let chosen = position.parse_move(found.best.as_deref().unwrap_or_default())?;
        self.play(game, chosen)?;
        if notice.is_some() {
            self.notice = notice;
        }
        if chosen != Move::PASS {
            self.analysis.last_search = Some(MoveSearch { position, found });
        }
        Ok(())
    }

    /// Makes sure that a failed search is not asked for again at once.
    fn give_up(&mut self, game: &LiveGame, kind: &JobKind, error: &Error) {
        self.analysis.withdraw_question();
        match kind {
            JobKind::Move { .. } => self.mode = Mode::PAUSED,
            JobKind::Analyze(_) => self.analysis.values.done = true,
            JobKind::Review => self.close_review(game),
            JobKind::Hint | JobKind::Solve => {}
        }
        self.internal_fault("fault.search", error);
    }

    pub(super) fn plan_job(&mut self, game: &LiveGame) {
        let wanted = self.most_urgent(game).map(|kind| self.job_of(game, kind));
        let schedule = &mut self.schedule;
        // A clock that runs down is no reason to begin again.
        let is_same = wanted.as_ref().map(Job::question) == schedule.job.as_ref().map(Job::question);
        if !is_same {
            schedule.last_id = schedule.last_id.wrapping_add(1);
            schedule.job = wanted.map(|job| Job { id: schedule.last_id, ..job });
        }
    }

    fn most_urgent(&self, game: &LiveGame) -> Option<JobKind> {
        match (self.stage(game), self.analysis.question) {
            (Stage::Editing, _) => None,
            (Stage::Thinking, _) => Some(self.computers_move(game)),
            (_, Some(Question::Hint | Question::PlayHint)) => Some(JobKind::Hint),
            (_, Some(Question::Solve)) => Some(JobKind::Solve),
            _ if self.shown_review().is_some_and(|review| !review.progress.done) => Some(JobKind::Review),
            (Stage::Over, _) => None,
            _ if self.analysis.is_on && !self.analysis.values.done => {
                Some(JobKind::Analyze(self.analysis.focus(self.cursor.position())))
            }
            _ => None,
        }
    }

    fn computers_move(&self, game: &LiveGame) -> JobKind {
        let side = game.opening_actor().unwrap_or(self.cursor.position().side_to_move());
        let seats = self.seats(game);
        // A person has no say in a forced pass, so any player can make it.
        let player = if seats.is_person(side) { "random" } else { seats.spec(side) };
        JobKind::Move { player: player.into(), seed: self.choices.seed.wrapping_mul(2) | side as u32 }
    }

    /// It has yet to be given its id.
    fn job_of(&self, game: &LiveGame, kind: JobKind) -> Job {
        let record = match &self.review {
            Some(review) if kind == JobKind::Review => game.tree().record(review.end),
            _ => self.cursor.shown().clone(),
        };
        let must_pass = || record.position().legal_moves() == [Move::PASS];
        let pace_ms = match kind {
            JobKind::Move { .. } if must_pass() => self.schedule.pace_ms * PASS_PACE_FACTOR,
            JobKind::Move { .. } => self.schedule.pace_ms,
            _ => 0,
        };
        let wants_book = match &kind {
            JobKind::Move { player, .. } => reads_book(player, record.position()),
            JobKind::Review => Reach::of(record.position()).has_book,
            _ => has_book(record.position()),
        };
        let clock = game.time_control().zip(game.left_ms()).filter(|_| game.is_in_progress());
        let clock = clock.map(|(control, left_ms)| JobClock {
            left_ms: left_ms[record.position().side_to_move() as usize],
            increment_ms: control.increment_ms,
        });
        let pace_ms = clock.map_or(pace_ms, |clock| pace_ms.min(clock.left_ms / MOVES_TO_PACE_FOR));
        let opening = game.live_opening().map(SavedOpening::of);
        let clock = clock.filter(|_| opening.is_none());
        let wants_book = wants_book && opening.is_none();
        Job {
            id: 0,
            pace_ms,
            wants_book,
            game: game.rules().to_string(),
            record: record.to_string(),
            opening,
            kind,
            clock,
        }
    }
}
