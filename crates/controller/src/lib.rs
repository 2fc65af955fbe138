//! A game in progress: requests in, events out, no I/O.
//!
//! A [`LiveGame`] is what everybody agrees on: its seats, moves and result. A viewer is one person's place in it,
//! and the sender of each [`Request`]. A [`Controller`] is a game with its viewer, as in a tab or a window. People at
//! different screens each have a controller, which follows one [`SharedGame`].
//! A controller's host shows the [`Event`]s that come back, and keeps a [`JobRunner`] working on [`Controller::job`].

// Most fields here are plain data, named for what they hold.
#![allow(missing_docs)]

mod desk;
mod errors;
mod exchange;
mod game;
mod jobs;
mod messages;
mod practice;
mod present;
mod search_view;
mod viewer;
mod words;

use std::time::Duration;

pub use desk::Desk;
pub use game::{
    ClockChoice, GameKind, GameResult, LiveGame, NodeId, SavedGame, SavedOpening, SharedGame, Termination, Way,
    check_player,
};
pub use inarow_engine::player::HUMAN;
pub use jobs::{Job, JobRunner, JobUpdate, LONGEST_MOVE, Session};
pub use messages::*;
pub use practice::practice_json;
pub use present::mistake_in_words;
pub use search_view::search_tree_json;
use viewer::Viewer;
pub use words::Words;

/// Turns its owner's requests, and the results of searches, into things to show.
#[derive(Debug)]
pub struct Controller {
    game: LiveGame,
    owner: Viewer,
}

impl Default for Controller {
    fn default() -> Self {
        let game = LiveGame::default();
        let owner = Viewer::new(&game);
        Self { game, owner }
    }
}

impl Controller {
    pub fn request(&mut self, request: impl Into<Request>) -> Vec<Event> {
        self.owner.request(&mut self.game, request)
    }

    /// Like [`request`](Self::request), for a message that may be malformed.
    pub fn request_json(&mut self, message: &str) -> Vec<Event> {
        self.owner.request_json(&mut self.game, message)
    }

    /// The search that should be running now. The host cancels any other.
    pub fn job(&self) -> Option<&Job> {
        self.owner.job()
    }

    /// Takes in news of a search. News of a cancelled one changes nothing.
    pub fn update(&mut self, update: JobUpdate) -> Vec<Event> {
        self.owner.update(&mut self.game, update)
    }

    pub fn view(&self) -> View {
        self.owner.view(&self.game)
    }

    pub fn game(&self) -> &LiveGame {
        &self.game
    }

    /// Lets the game's clocks run on to `now`, from any fixed moment. Call it before each request and update.
    pub fn set_time(&mut self, now: Duration) {
        self.game.set_time(now);
    }
}
