//! An opening rule's steps, in a game on one screen. Until they end the tree is their one line, and the game is not stored,
//! since its players may still change colours.

use inarow_core::error::Result;
use inarow_core::referee::{Action, OpeningRule, Referee, Seat};
use inarow_core::rules::{Game, Side};
use serde::{Deserialize, Serialize};

use super::{LiveGame, MoveTree, ROOT};
use crate::errors::Refusal;

/// A rule, and all that has been done under it until its steps ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedOpening {
    pub rule: String,
    pub steps: Vec<String>,
}

impl SavedOpening {
    pub(crate) fn of(referee: &Referee) -> Self {
        Self {
            rule: referee.rule().expect("an opening has a rule").name.into(),
            steps: referee.actions().iter().map(|(_, action)| action.to_string()).collect(),
        }
    }

    pub(crate) fn replay(&self, game: Game) -> Result<Referee> {
        Referee::after_steps(game, rule_named(&self.rule)?, &self.steps)
    }
}

pub(crate) fn rule_named(name: &str) -> Result<OpeningRule> {
    Ok(OpeningRule::named(name).ok_or(Refusal::UnknownRule)?)
}

impl LiveGame {
    /// The game must be new, and on the empty board.
    pub(crate) fn with_rule(mut self, rule: Option<OpeningRule>) -> Result<Self> {
        self.opening = rule.map(|rule| Referee::with_opening_rule(self.rules(), rule)).transpose()?;
        debug_assert!(self.opening.as_ref().is_none_or(|opening| opening.record() == &self.tree.record(self.played())));
        Ok(self)
    }

    pub(crate) fn rule(&self) -> Option<OpeningRule> {
        self.opening.as_ref()?.rule()
    }

    /// The opening's referee, while steps are left.
    pub(crate) fn live_opening(&self) -> Option<&Referee> {
        self.opening.as_ref().filter(|opening| opening.is_in_opening())
    }

    /// The colour that is held by whoever must take the next step.
    pub(crate) fn opening_actor(&self) -> Option<Side> {
        let opening = self.live_opening()?;
        Some(opening.side_of(opening.to_act()?))
    }

    /// The stones that the rule has put.
    pub(crate) fn opening_plies(&self) -> usize {
        self.opening.as_ref().map_or(0, |opening| opening.record().moves().len())
    }

    /// The last step, for as long as no move has followed it.
    pub(crate) fn fresh_opening(&self) -> Option<&Referee> {
        self.opening.as_ref().filter(|_| self.tree[self.played()].ply == self.opening_plies())
    }

    /// A refusal changes nothing.
    pub(crate) fn take_step(&mut self, action: Action) -> Result<()> {
        let Some(mut opening) = self.live_opening().cloned().filter(|_| action != Action::Resign) else {
            return Ok(());
        };
        opening.take(action)?;
        self.stand_by_opening(opening);
        Ok(())
    }

    /// How many steps came before a person's last one.
    pub(crate) fn last_persons_step(&self) -> Option<usize> {
        let opening = self.live_opening()?;
        opening.actions().iter().rposition(|&(seat, _)| self.seats.is_person(opening.side_of(seat)))
    }

    pub(crate) fn take_back_step(&mut self) {
        if let Some((mut opening, steps)) = self.live_opening().cloned().zip(self.last_persons_step()) {
            opening.take_back_to(steps).expect("there are so many");
            self.stand_by_opening(opening);
        }
    }

    fn stand_by_opening(&mut self, opening: Referee) {
        let holder_of_x = self.opening.as_ref().map_or(Seat::First, |before| before.seat_of(Side::X));
        if opening.seat_of(Side::X) != holder_of_x {
            self.seats = self.seats.swapped();
        }
        let line = MoveTree::of_record(opening.record());
        self.tree.copy_from(&line);
        self.standing.advance(self.tree.end_of(ROOT), None);
        self.opening = Some(opening);
        self.tell_changed();
    }
}
