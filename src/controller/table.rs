//! The game on the table: its moves, how many of them are shown, who plays, and the score.

use super::messages::{HUMAN, Score};
use super::searcher::check_player;
use crate::error::Result;
use crate::rules::{Move, Outcome, Position, Record, Side};

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// Every move, those that can be redone included.
    pub whole: Record,
    /// The moves on the board.
    pub shown: Record,
    pub players: [String; 2],
    pub score: Score,
    /// A game counts once, however often its end is taken back and replayed.
    scored: bool,
}

impl Table {
    pub fn new(record: Record, players: [String; 2]) -> Self {
        Self { shown: record.clone(), whole: record, players, score: Score::default(), scored: false }
    }

    pub fn position(&self) -> &Position {
        self.shown.position()
    }

    pub fn ply(&self) -> usize {
        self.shown.moves().len()
    }

    pub fn is_at_end(&self) -> bool {
        self.ply() == self.whole.moves().len()
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.players[side as usize] == HUMAN
    }

    /// The side of a person who plays the computer.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }

    pub fn is_duel(&self) -> bool {
        !Side::BOTH.into_iter().any(|side| self.is_person(side))
    }

    /// Whether a person has a choice to make in a position.
    pub fn is_decision(&self, position: &Position) -> bool {
        self.is_person(position.side_to_move())
            && position.legal_moves().first().is_some_and(|&first| first != Move::PASS)
    }

    pub fn replace_game(&mut self, record: Record) {
        if record.game() != self.whole.game() {
            self.score = Score::default();
        }
        self.scored = record.outcome().is_some();
        self.shown = record.clone();
        self.whole = record;
    }

    /// The score follows players who only swap colours.
    pub fn seat(&mut self, players: [String; 2]) -> Result<()> {
        let players = players.map(|spec| spec.trim().to_ascii_lowercase());
        players.iter().try_for_each(|spec| check_player(spec))?;
        if players != self.players {
            if players.iter().eq(self.players.iter().rev()) {
                self.score.wins.reverse();
            } else {
                self.score = Score::default();
            }
        }
        self.players = players;
        Ok(())
    }

    /// Gives a person who plays the computer the side to move.
    pub fn take_turn(&mut self) {
        if self.shown.outcome().is_none() && self.lone_person() == Some(!self.position().side_to_move()) {
            self.players.reverse();
            self.score.wins.reverse();
        }
    }

    pub fn go_to(&mut self, ply: usize) {
        self.shown = self.whole.up_to(ply);
    }

    pub fn drop_later_moves(&mut self) {
        self.whole = self.shown.clone();
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.shown.play(chosen)?;
        self.drop_later_moves();
        if let Some(outcome) = self.shown.outcome().filter(|_| !self.scored) {
            let count = match outcome {
                Outcome::Win(side) => &mut self.score.wins[side as usize],
                Outcome::Draw => &mut self.score.draws,
            };
            *count = count.saturating_add(1);
            self.scored = true;
        }
        Ok(())
    }

    /// Where undo leads: to a person's last decision, or in a duel one move back.
    pub fn undo_target(&self) -> Option<usize> {
        (0..self.ply()).rfind(|&ply| self.is_stop(ply))
    }

    pub fn redo_target(&self) -> usize {
        let end = self.whole.moves().len();
        (self.ply() + 1..end).find(|&ply| self.is_stop(ply)).unwrap_or(end)
    }

    fn is_stop(&self, ply: usize) -> bool {
        self.is_duel() || self.is_decision(&self.whole.positions()[ply])
    }
}
