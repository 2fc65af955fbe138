//! Moving about in the tree of moves. None of it changes the game.

use inarow_core::rules::{Position, Record};

use super::{Mode, Viewer};
use crate::game::{LiveGame, NodeId};
use crate::messages::{Event, Navigation};
use crate::present::narration;

impl Viewer {
    pub(super) fn navigate(&mut self, game: &LiveGame, navigation: Navigation) {
        let ply = self.cursor.ply();
        match navigation {
            Navigation::Undo => self.go_to_ply(game, self.undo_target(game).unwrap_or(ply)),
            Navigation::Redo => self.go_to_ply(game, self.redo_target(game)),
            Navigation::Back => self.go_to_ply(game, ply.saturating_sub(1)),
            Navigation::Forward => self.go_to_ply(game, ply + 1),
            Navigation::GoTo { ply } => self.go_to_ply(game, ply),
            Navigation::GoToMove { node } => self.go_to(game, node),
        }
    }

    pub(super) fn go_to_ply(&mut self, game: &LiveGame, ply: usize) {
        self.go_to(game, self.cursor.at_ply(ply));
    }

    pub(super) fn go_to(&mut self, game: &LiveGame, node: NodeId) {
        let tree = game.tree();
        let from = self.cursor.node();
        let before = *self.cursor.position();
        self.cursor.go_to(tree, node);
        if self.cursor.node() == from {
            return;
        }
        if tree.parent(node) == Some(from) {
            self.announce_move(&before, tree[node].chosen);
        } else {
            self.announce_jump();
        }
        self.arrive(game);
    }

    pub(super) fn announce_jump(&mut self) {
        self.announce_place(&self.cursor.shown().clone());
    }

    pub(super) fn announce_place(&mut self, record: &Record) {
        self.events.push(Event::Jumped { text: narration::last_move(&self.words, record) });
    }

    /// Comes to rest at a position that was not reached by playing a move just now.
    pub(super) fn arrive(&mut self, game: &LiveGame) {
        self.forget_position();
        if self.mode != Mode::Review || !self.is_on_reviewed_line(game) {
            self.mode = self.resting_mode(game);
        }
    }

    pub(super) fn resting_mode(&self, game: &LiveGame) -> Mode {
        if self.seats(game).is_duel() {
            Mode::PAUSED
        } else if self.cursor.has_later_moves() {
            Mode::LookBack
        } else {
            Mode::Play
        }
    }

    /// The ply that Undo leads to: a person's last decision, or in a duel one move back.
    pub(super) fn undo_target(&self, game: &LiveGame) -> Option<usize> {
        let earlier = &self.cursor.shown().positions()[..self.cursor.ply()];
        let decision = earlier.iter().rposition(|position| self.stops_at(game, position));
        decision.filter(|&ply| ply >= game.opening_plies())
    }

    fn redo_target(&self, game: &LiveGame) -> usize {
        let line = game.tree().record(self.cursor.line_end());
        let mut later = self.cursor.ply() + 1..self.cursor.plies();
        later.find(|&ply| self.stops_at(game, &line.positions()[ply])).unwrap_or(self.cursor.plies())
    }

    fn stops_at(&self, game: &LiveGame, position: &Position) -> bool {
        let seats = self.seats(game);
        seats.is_duel() || seats.person_decides(position)
    }
}
