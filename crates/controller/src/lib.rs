//! A game in progress: requests in, events out, no I/O.
//!
//! A host passes each [`Request`] to the [`Controller`], shows the [`Event`]s that come back, and keeps a
//! [`Searcher`] working on [`Controller::job`]. The page and the window are both drawn from these events alone.

// Most fields here are plain data, named for what they hold.
#![allow(missing_docs)]

mod board_view;
mod bookmark;
mod coaching;
mod draft;
mod editing;
mod errors;
mod findings;
mod game_state;
mod jobs;
mod messages;
mod mode;
mod move_list;
mod narration;
mod navigation;
mod opening;
mod players;
mod practice;
mod present;
mod requests;
mod saved;
mod scheduling;
mod search_view;
mod searcher;
#[cfg(not(target_family = "wasm"))]
mod session;
mod sharing;
mod transcripts;
mod tree;
#[cfg(test)]
mod typescript;
mod view;
mod words;

pub use coaching::mistake_in_words;
use editing::DraftHistory;
use game_state::{GameState, Revision};
use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Outcome, Position, Side};
pub use jobs::{Job, JobUpdate};
use jobs::{ReviewResult, SearchResult};
pub use messages::{Colour, Edit, Event, HUMAN, PlayedMove, Power, Request, Setup};
use mode::Mode;
use players::Players;
pub use practice::practice_json;
pub use saved::{GameResult, SavedGame};
pub use search_view::search_tree_json;
pub use searcher::{LONGEST_MOVE, Searcher, check_player};
#[cfg(not(target_family = "wasm"))]
pub use session::Session;
use tree::{MoveTree, NodeId};
pub use view::{BoardView, CellView, MistakeView, MoveRow, ReviewView, SearchView, Stage, View};
pub use words::Words;

/// A one-off search that a person is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Query {
    Hint,
    PlayHint,
    Solve,
}

/// A search's latest result, and whether it has ended.
#[derive(Clone, Debug, Default)]
struct Progress<T> {
    found: Option<T>,
    done: bool,
}

/// What the person should be told until they next do something. It is worded for each view, in its language.
#[derive(Clone, Debug)]
enum Notice {
    /// Sentences of the library's, such as why a move is illegal.
    Messages(Vec<Error>),
    Phrase(&'static str),
}

/// What holds only for the position shown.
#[derive(Clone, Debug, Default)]
struct Annotations {
    query: Option<Query>,
    advice: Option<(Query, SearchResult)>,
    analysis: Progress<SearchResult>,
    notice: Option<Notice>,
    /// Whether a person has just beaten the computer.
    person_won: bool,
}

/// A review, which is kept while the person tries other moves.
#[derive(Clone, Debug)]
struct ReviewedLine {
    end: NodeId,
    /// Where to return to, and with which side for the person.
    ply: usize,
    person: Option<Side>,
    progress: Progress<ReviewResult>,
}

/// Turns requests and the results of searches into things to show.
#[derive(Debug)]
pub struct Controller {
    words: Words,
    game: GameState,
    /// The game as the host was last told of it.
    announced: Option<Revision>,
    mode: Mode,
    annotations: Annotations,
    /// The search behind the computer's last move, and the position that it searched.
    last_search: Option<(Position, SearchResult)>,
    review: Option<ReviewedLine>,
    drafts: DraftHistory,
    analyzing: bool,
    /// Who plays a new game. A link or a saved game may seat the players otherwise, for that game alone.
    chosen_players: Players,
    level_start: bool,
    row_one_at_bottom: bool,
    /// Whether the game is as New game dealt it, so that nothing is lost with it.
    is_dealt: bool,
    id_prefix: String,
    seed: u32,
    pace_ms: u32,
    job: Option<Job>,
    jobs_issued: u32,
    events: Vec<Event>,
}

impl Default for Controller {
    fn default() -> Self {
        Self::with_settings(&Setup::default())
    }
}

impl Controller {
    /// Takes a setup's settings, but not yet its game or players, which may be refused.
    fn with_settings(setup: &Setup) -> Self {
        Self {
            words: Words::new(setup.language),
            game: GameState::new(String::new(), MoveTree::new(Position::new(Game::default())), Players::default()),
            announced: None,
            mode: Mode::Play,
            annotations: Annotations::default(),
            last_search: None,
            review: None,
            drafts: DraftHistory::default(),
            analyzing: false,
            chosen_players: Players::default(),
            level_start: setup.level_start,
            row_one_at_bottom: setup.row_one_at_bottom,
            is_dealt: true,
            id_prefix: setup.id_prefix.clone(),
            seed: setup.seed,
            pace_ms: setup.pace_ms.min(scheduling::SLOWEST_PACE_MS),
            job: None,
            jobs_issued: 0,
            events: Vec::new(),
        }
    }

    pub fn request(&mut self, request: Request) -> Vec<Event> {
        self.obey(request);
        self.settle()
    }

    /// Like [`request`](Self::request), for a message that may be malformed.
    pub fn request_json(&mut self, message: &str) -> Vec<Event> {
        match serde_json::from_str(message) {
            Ok(request) => self.obey(request),
            Err(error) => self.internal_fault("fault.request", &error),
        }
        self.settle()
    }

    fn play(&mut self, chosen: Move) -> Result<()> {
        let (before, from) = (*self.game.tree.position(), self.game.tree.current());
        let is_review_outgrown = !self.game.tree.has_later_moves();
        self.game.play(chosen)?;
        self.review.take_if(|review| is_review_outgrown && review.end == from);
        self.announce_move(&before, chosen);
        let (players, outcome) = (&self.game.players, self.game.tree.shown().outcome());
        let person_won = players.lone_person().is_some_and(|side| outcome == Some(Outcome::Win(side)));
        self.annotations = Annotations { person_won, ..Annotations::default() };
        self.mode = match self.mode {
            Mode::Paused { steps } if players.is_duel() => Mode::Paused { steps: steps.saturating_sub(1) },
            Mode::LookBack | Mode::Review if players.is_duel() => Mode::PAUSED,
            _ => Mode::Play,
        };
        Ok(())
    }

    fn announce_move(&mut self, before: &Position, chosen: Move) {
        let played = narration::played_move(&self.words, before, chosen, self.game.tree.position());
        self.events.push(Event::Moved { played });
    }

    fn fault(&mut self, key: &str, error: &Error) {
        let reason = narration::reason(&self.words, self.game.tree.position().game(), error);
        self.events.push(Event::Fault { text: self.words.fill(key, &[("reason", &reason)]) });
    }

    /// For a fault of our own or the system's, whose cause has no translation.
    fn internal_fault(&mut self, key: &str, cause: &dyn std::fmt::Display) {
        self.events.push(Event::Fault { text: self.words.with_english(key, cause) });
    }

    fn stage(&self) -> Stage {
        if self.mode.draft().is_some() {
            Stage::Editing
        } else if self.game.tree.shown().outcome().is_some() {
            Stage::Over
        } else if self.game.players.person_decides(self.game.tree.position()) {
            Stage::Person
        } else if self.mode.lets_computer_move() {
            Stage::Thinking
        } else {
            Stage::Paused
        }
    }

    /// Brings the job up to date, and hands over what has happened.
    fn settle(&mut self) -> Vec<Event> {
        self.schedule();
        let revision = Some(self.game.revision());
        if revision != self.announced {
            self.announced = revision;
            let is_blank = self.is_dealt && self.game.tree.is_empty();
            self.events.push(Event::Changed { saved: Box::new(self.game.save()), is_blank });
        }
        self.events.push(Event::View { view: Box::new(self.view()) });
        std::mem::take(&mut self.events)
    }
}
