//! Moving about in the tree of moves, and into and out of a review. None of it changes a move.

use super::messages::Event;
use super::mode::Mode;
use super::tree::NodeId;
use super::{Annotations, Controller, Progress, ReviewedLine, narration};

impl Controller {
    /// The mode for a position that was not reached by playing a move just now.
    pub(super) fn resting_mode(&self) -> Mode {
        if self.game.players.is_duel() {
            Mode::PAUSED
        } else if self.game.tree.has_later_moves() {
            Mode::LookBack
        } else {
            Mode::Play
        }
    }

    pub(super) fn go_to(&mut self, node: NodeId) {
        let (from, before) = (self.game.tree.current(), *self.game.tree.position());
        self.game.tree.go_to(node);
        if self.game.tree.current() == from {
            return;
        }
        if self.game.tree.node(from).children.contains(&node) {
            self.announce_move(&before, self.game.tree.node(node).chosen);
        } else {
            self.announce_jump();
        }
        self.arrive();
    }

    pub(super) fn go_to_ply(&mut self, ply: usize) {
        self.go_to(self.game.tree.at_ply(ply));
    }

    fn announce_jump(&mut self) {
        self.events.push(Event::Jumped { text: narration::last_move(&self.words, self.game.tree.shown()) });
    }

    fn arrive(&mut self) {
        (self.annotations, self.last_search) = (Annotations::default(), None);
        if self.mode != Mode::Review || !self.is_on_reviewed_line() {
            self.mode = self.resting_mode();
        }
    }

    /// Goes forward by a move that exists, or else has the computer make one more.
    pub(super) fn step(&mut self) {
        let steps = match self.mode {
            Mode::Play => return,
            Mode::Paused { steps } => steps,
            _ => 0,
        };
        if steps == 0 && self.game.tree.has_later_moves() {
            return self.go_to_ply(self.game.tree.ply() + 1);
        }
        (self.mode, self.annotations.query) = (Mode::Paused { steps: steps.saturating_add(1) }, None);
    }

    pub(super) fn delete_variation(&mut self) {
        if self.game.tree.variation_start().is_some() {
            self.game.delete_variation();
            self.review.take_if(|review| self.game.tree.path(review.end).is_none());
            self.announce_jump();
            self.arrive();
        }
    }

    pub(super) fn shown_review(&self) -> Option<&ReviewedLine> {
        self.review.as_ref().filter(|_| self.mode == Mode::Review)
    }

    pub(super) fn is_on_reviewed_line(&self) -> bool {
        let tree = &self.game.tree;
        let end = |review: &ReviewedLine| (review.end, tree.node(review.end).ply);
        self.review.as_ref().map(end).is_some_and(|(end, ply)| tree.ply() <= ply && tree.at_ply(ply) == end)
    }

    /// Notes where the person is in the review, in case the next request leads away from it.
    pub(super) fn mark_place_in_review(&mut self) {
        if let (Mode::Review, Some(review)) = (&self.mode, &mut self.review) {
            (review.ply, review.person) = (self.game.tree.ply(), self.game.players.lone_person());
        }
    }

    /// Reviews the line shown.
    pub(super) fn open_review(&mut self) {
        let end = self.game.tree.line_end();
        if self.review.as_ref().is_none_or(|review| review.end != end) {
            self.review = Some(ReviewedLine { end, ply: 0, person: None, progress: Progress::default() });
        }
        self.mode = Mode::Review;
    }

    pub(super) fn close_review(&mut self) {
        if self.mode == Mode::Review {
            (self.review, self.mode) = (None, self.resting_mode());
        }
    }

    /// Plays on from a position of the line, with the person as the side to move.
    pub(super) fn retry(&mut self, ply: usize) {
        self.go_to_ply(ply);
        self.game.take_turn();
        (self.mode, self.annotations.query) = (Mode::Play, None);
    }

    pub(super) fn return_to_review(&mut self) {
        let Some(review) = &self.review else { return };
        let tree = &mut self.game.tree;
        tree.go_to(review.end);
        tree.go_to(tree.at_ply(review.ply.min(tree.ply())));
        if let Some(side) = review.person {
            self.game.players.seat_person(side);
        }
        self.mode = Mode::Review;
        self.announce_jump();
        self.arrive();
    }
}
