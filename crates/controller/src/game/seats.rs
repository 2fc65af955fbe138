//! Who plays each side.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record, Side};
use inarow_engine::player::{check_harmless, is_human};

use crate::messages::Setup;

/// Refuses a player that cannot take a seat.
pub fn check_player(spec: &str) -> Result<()> {
    if is_human(spec) { Ok(()) } else { check_harmless(spec) }
}

/// `human` or a built-in player for `x`, then for `o`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seats([String; 2]);

impl Default for Seats {
    fn default() -> Self {
        Self(Setup::default().players)
    }
}

impl Seats {
    pub fn new(specs: &[String; 2]) -> Result<Self> {
        let specs = specs.each_ref().map(|spec| spec.trim().to_ascii_lowercase());
        for spec in &specs {
            check_player(spec)?;
        }
        Ok(Self(specs))
    }

    pub fn specs(&self) -> &[String; 2] {
        &self.0
    }

    pub fn spec(&self, side: Side) -> &str {
        &self.0[side as usize]
    }

    pub fn is_person(&self, side: Side) -> bool {
        is_human(self.spec(side))
    }

    /// The side of a person who plays the computer.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }

    /// Whether the computer plays both sides.
    pub fn is_duel(&self) -> bool {
        !self.is_person(Side::X) && !self.is_person(Side::O)
    }

    /// Whether a person has a choice to make in a position.
    pub fn person_decides(&self, position: &Position) -> bool {
        let has_choice = || position.legal_moves().first().is_some_and(|&first| first != Move::PASS);
        self.is_person(position.side_to_move()) && has_choice()
    }

    /// The same players, where a person who plays the computer has this side.
    #[must_use]
    pub fn with_person_as(&self, side: Side) -> Self {
        if self.lone_person() == Some(!side) { self.swapped() } else { self.clone() }
    }

    #[must_use]
    pub fn swapped(&self) -> Self {
        let [x, o] = self.0.clone();
        Self([o, x])
    }

    /// The same players, where a person who plays the computer has the next move of a game, if there is one.
    #[must_use]
    pub fn with_person_to_move(&self, record: &Record) -> Self {
        match record.outcome() {
            None => self.with_person_as(record.position().side_to_move()),
            Some(_) => self.clone(),
        }
    }
}
