//! A game in progress: requests in, events out, no I/O.
//!
//! A host passes each [`Request`] to the [`Controller`], shows the [`Event`]s that come back, and keeps a
//! [`Searcher`] working on [`Controller::job`]. The page and the window are both drawn from these events alone.

// Most fields here are plain data, named for what they hold.
#![allow(missing_docs)]

mod draft;
mod findings;
mod jobs;
mod messages;
mod narration;
mod present;
mod requests;
mod searcher;
#[cfg(feature = "server")]
mod session;
mod sharing;
mod table;
#[cfg(test)]
mod typescript;
mod view;
mod words;

use draft::Draft;
use jobs::{Finding, Retrospect, Task, Thought};
pub use jobs::{Job, Report};
pub use messages::{Colour, Edit, Event, HUMAN, Power, Request, Score, Setup, Step};
pub use searcher::{LONGEST_MOVE, Searcher, check_player};
#[cfg(feature = "server")]
pub use session::Session;
use table::Table;
pub use view::{BoardView, CellView, ReviewView, SearchView, Stage, View};
pub use words::Words;

use crate::error::{Error, Result};
use crate::player::reads_book;
use crate::rules::{Game, Move, Position, Record};
use crate::solve::has_book;

/// A pass changes nothing on the board, so it needs longer than a move to be noticed.
const PASS_PACE_FACTOR: u32 = 3;

/// A one-off search that a person is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Errand {
    Hint,
    PlayHint,
    Solve,
    Step,
}

/// A search's latest result, and whether it has ended.
#[derive(Clone, Debug, Default)]
struct Progress<T> {
    found: Option<T>,
    done: bool,
}

/// What holds only for the position shown.
#[derive(Clone, Debug, Default)]
struct Moment {
    errand: Option<Errand>,
    advice: Option<(Errand, Thought)>,
    analysis: Progress<Thought>,
}

/// Turns requests and the results of searches into things to show.
#[derive(Debug)]
pub struct Controller {
    words: Words,
    table: Table,
    moment: Moment,
    /// The search behind the computer's last move, and the position that it searched.
    last_thought: Option<(Position, Thought)>,
    draft: Option<Draft>,
    review: Option<Progress<Retrospect>>,
    /// The game and its review as they were when a person chose to try a move again.
    reviewed: Option<(Table, Progress<Retrospect>)>,
    analyzing: bool,
    paused: bool,
    level_start: bool,
    seed: u32,
    pace_ms: u32,
    job: Option<Job>,
    jobs_issued: u32,
    events: Vec<Event>,
}

impl Default for Controller {
    fn default() -> Self {
        let setup = Setup::default();
        Self {
            words: Words::new(setup.language),
            table: Table::new(Record::new(Position::new(Game::CONNECT4)), setup.players),
            moment: Moment::default(),
            last_thought: None,
            draft: None,
            review: None,
            reviewed: None,
            analyzing: false,
            paused: false,
            level_start: setup.level_start,
            seed: setup.seed,
            pace_ms: setup.pace_ms,
            job: None,
            jobs_issued: 0,
            events: Vec::new(),
        }
    }
}

impl Controller {
    pub fn request(&mut self, request: Request) -> Vec<Event> {
        self.obey(request);
        self.settle()
    }

    /// Like [`request`](Self::request), for a message that may be malformed.
    pub fn request_json(&mut self, message: &str) -> Vec<Event> {
        match serde_json::from_str(message) {
            Ok(request) => self.obey(request),
            Err(error) => self.fault("fault.request", &Error::new(error)),
        }
        self.settle()
    }

    /// The search that should be running now. The host cancels any other.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Takes in news of a search. News of a cancelled one changes nothing.
    pub fn report(&mut self, report: Report) -> Vec<Event> {
        let Some(task) = self.job.as_ref().filter(|job| job.id == report.id).map(|job| job.task.clone()) else {
            return Vec::new();
        };
        let done = report.done;
        if done {
            self.job = None;
        }
        let result = match (report.finding, &task) {
            (Finding::Failure(reason), _) => Err(Error::new(reason)),
            (Finding::Review(found), _) => {
                self.review = Some(Progress { found: Some(found), done });
                Ok(())
            }
            (Finding::Thought(found), Task::Analyze) => {
                self.moment.analysis = Progress { found: Some(found), done };
                Ok(())
            }
            (Finding::Thought(thought), Task::Move { .. }) => self.play_thought(thought),
            (Finding::Thought(thought), _) => self.take_advice(thought),
        };
        if let Err(error) = result {
            self.give_up(&task, &error);
        }
        self.settle()
    }

    fn play_thought(&mut self, thought: Thought) -> Result<()> {
        let position = *self.table.position();
        let chosen = position.parse_move(thought.best.as_deref().unwrap_or_default())?;
        self.play(chosen)?;
        if thought.fell_back {
            self.events.push(Event::Notice { text: self.words.get("notice.fellBack") });
        }
        if chosen != Move::PASS {
            self.last_thought = Some((position, thought));
        }
        Ok(())
    }

    fn take_advice(&mut self, thought: Thought) -> Result<()> {
        match self.moment.errand.take() {
            Some(Errand::PlayHint) => return self.play_thought(thought),
            errand => self.moment.advice = errand.map(|errand| (errand, thought)),
        }
        Ok(())
    }

    /// Makes sure that a failed search is not asked for again at once.
    fn give_up(&mut self, task: &Task, error: &Error) {
        self.moment.errand = None;
        match task {
            Task::Move { .. } => self.paused = true,
            Task::Analyze => self.moment.analysis.done = true,
            Task::Review => self.review = None,
            Task::Hint | Task::Solve => {}
        }
        self.fault("fault.search", error);
    }

    fn play(&mut self, chosen: Move) -> Result<()> {
        let before = *self.table.position();
        self.table.play(chosen)?;
        self.events.push(Event::Moved { step: narration::step(&self.words, &before, chosen, self.table.position()) });
        self.moment = Moment::default();
        self.review = None;
        Ok(())
    }

    fn fault(&mut self, key: &str, error: &Error) {
        self.events.push(Event::Fault { text: self.words.fill(key, &[("reason", error)]) });
    }

    fn stage(&self) -> Stage {
        let held = self.paused || self.review.is_some() || !self.table.is_at_end();
        if self.draft.is_some() {
            Stage::Editing
        } else if self.table.shown.outcome().is_some() {
            Stage::Over
        } else if self.table.is_decision(self.table.position()) {
            Stage::Person
        } else if held && self.moment.errand != Some(Errand::Step) {
            Stage::Paused
        } else {
            Stage::Thinking
        }
    }

    /// The most urgent search, as only one runs at a time.
    fn task(&self) -> Option<Task> {
        let side = self.table.position().side_to_move();
        match (self.stage(), self.moment.errand) {
            (Stage::Editing, _) => None,
            (Stage::Thinking, _) => {
                // A person has no say in a forced pass, so any player can make it.
                let player = if self.table.is_person(side) { "random" } else { &self.table.players[side as usize] };
                Some(Task::Move { player: player.into(), seed: self.seed.wrapping_mul(2) | side as u32 })
            }
            (_, Some(Errand::Hint | Errand::PlayHint)) => Some(Task::Hint),
            (_, Some(Errand::Solve)) => Some(Task::Solve),
            _ if self.review.as_ref().is_some_and(|review| !review.done) => Some(Task::Review),
            (Stage::Over, _) => None,
            _ => (self.analyzing && !self.moment.analysis.done).then_some(Task::Analyze),
        }
    }

    fn wanted_job(&self) -> Option<Job> {
        let task = self.task()?;
        let record = if task == Task::Review { &self.table.whole } else { &self.table.shown };
        let (pace_ms, wants_book) = match &task {
            Task::Move { .. } if record.position().legal_moves() == [Move::PASS] => {
                (self.pace_ms * PASS_PACE_FACTOR, false)
            }
            Task::Move { player, .. } => (self.pace_ms, reads_book(player, record.game())),
            _ => (0, has_book(record.game())),
        };
        let (game, record) = (record.game().to_string(), record.to_string());
        Some(Job { id: self.jobs_issued, pace_ms, wants_book, game, record, task })
    }

    /// Brings the job up to date, and hands over what has happened.
    fn settle(&mut self) -> Vec<Event> {
        let wanted = self.wanted_job();
        if wanted != self.job {
            self.jobs_issued = self.jobs_issued.wrapping_add(1);
            self.job = wanted.map(|job| Job { id: self.jobs_issued, ..job });
        }
        self.events.push(Event::View { view: Box::new(self.view()) });
        std::mem::take(&mut self.events)
    }
}
