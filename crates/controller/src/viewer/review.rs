//! The review of a line, which is kept while the person tries other moves.

use inarow_core::rules::Side;

use super::{Mode, Viewer};
use crate::game::{GameKind, LiveGame, NodeId};
use crate::jobs::{Progress, ReviewResult};
use crate::messages::Reviewing;

#[derive(Clone, Debug)]
pub(super) struct Review {
    /// The end of the reviewed line.
    pub end: NodeId,
    /// Where to return to, and with which side for the person.
    pub ply: usize,
    pub person: Option<Side>,
    pub progress: Progress<ReviewResult>,
}

impl Review {
    pub fn new(end: NodeId) -> Self {
        Self { end, ply: 0, person: None, progress: Progress::default() }
    }
}

impl Viewer {
    pub(super) fn steer_review(&mut self, game: &LiveGame, reviewing: Reviewing) {
        match reviewing {
            Reviewing::Review { on: true } => self.open_review(),
            Reviewing::Review { on: false } => self.close_review(game),
            Reviewing::Retry { ply } => self.retry(game, ply),
            Reviewing::BackToReview => self.return_to_review(game),
        }
    }

    pub(super) fn shown_review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|_| self.mode == Mode::Review && self.editor.is_none())
    }

    pub(super) fn is_on_reviewed_line(&self, game: &LiveGame) -> bool {
        let Some(review) = &self.review else { return false };
        let plies = game.tree()[review.end].ply;
        self.cursor.ply() <= plies && self.cursor.at_ply(plies) == review.end
    }

    /// The side whose mistakes a review tells first.
    pub(super) fn pupil(&self, game: &LiveGame) -> Option<Side> {
        match game.kind() {
            _ if let Some(table) = game.table() => table.side(),
            GameKind::Scored | GameKind::Friendly => game.seats().lone_person(),
            GameKind::Record if game.header().names == [None, None] => self.seats(game).lone_person(),
            GameKind::Record => None,
        }
    }

    /// Notes where the person is in the review, in case the next request leads away from it.
    pub(super) fn mark_place_in_review(&mut self, game: &LiveGame) {
        let person = self.seats(game).lone_person();
        if let (Mode::Review, Some(review)) = (self.mode, &mut self.review) {
            review.ply = self.cursor.ply();
            review.person = person;
        }
    }

    /// Reviews the line shown.
    pub(super) fn open_review(&mut self) {
        let end = self.cursor.line_end();
        if self.review.as_ref().is_none_or(|review| review.end != end) {
            self.review = Some(Review::new(end));
        }
        self.mode = Mode::Review;
    }

    pub(super) fn close_review(&mut self, game: &LiveGame) {
        if self.mode == Mode::Review {
            self.review = None;
            self.mode = self.resting_mode(game);
        }
    }

    /// Plays on from a position of the line, with the person as the side to move.
    fn retry(&mut self, game: &LiveGame, ply: usize) {
        self.go_to_ply(game, ply);
        // A record is studied with no opponent, and trying again asks for one.
        let is_studying = game.kind() == GameKind::Record && self.seats(game).lone_person().is_none();
        let seats = if is_studying { game.seats() } else { self.seats(game) };
        self.set_seats(game, seats.with_person_to_move(self.cursor.shown()));
        self.let_computer_move(Mode::Play);
    }

    fn return_to_review(&mut self, game: &LiveGame) {
        let Some(&Review { end, ply, person, .. }) = self.review.as_ref() else { return };
        self.cursor.go_to(game.tree(), end);
        self.cursor.go_to_ply(game.tree(), ply.min(self.cursor.ply()));
        if let Some(side) = person {
            self.set_seats(game, self.seats(game).with_person_as(side));
        }
        self.mode = Mode::Review;
        self.announce_jump();
        self.arrive(game);
    }
}
