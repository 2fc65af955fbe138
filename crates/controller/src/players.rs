//! Who plays each side.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Side};
use inarow_engine::player::is_human;

use super::messages::Setup;
use super::searcher::check_player;

/// `human` or a built-in player for `x`, then for `o`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Players([String; 2]);

impl Default for Players {
    fn default() -> Self {
        Self(Setup::default().players)
    }
}

impl Players {
    pub fn new(specs: &[String; 2]) -> Result<Self> {
        let specs = specs.each_ref().map(|spec| spec.trim().to_ascii_lowercase());
        specs.iter().try_for_each(|spec| check_player(spec))?;
        Ok(Self(specs))
    }

    pub fn specs(&self) -> &[String; 2] {
        &self.0
    }

    pub fn is_person(&self, side: Side) -> bool {
        is_human(&self.0[side as usize])
    }

    /// The side of a person who plays the computer.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }

    /// Whether the computer plays both sides.
    pub fn is_duel(&self) -> bool {
        !Side::BOTH.into_iter().any(|side| self.is_person(side))
    }

    /// Whether a person has a choice to make in a position.
    pub fn person_decides(&self, position: &Position) -> bool {
        self.is_person(position.side_to_move())
            && position.legal_moves().first().is_some_and(|&first| first != Move::PASS)
    }

    /// Gives a person who plays the computer this side.
    pub fn seat_person(&mut self, side: Side) {
        if self.lone_person() == Some(!side) {
            self.0.reverse();
        }
    }
}
