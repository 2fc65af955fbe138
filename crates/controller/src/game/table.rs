//! A game between two people at different screens. A host decides it, or else the links that they send each other.

use inarow_core::error::{Place, Result};
use inarow_core::referee::{Action, Referee, Seat};
use inarow_core::rules::{Move, Outcome, Record, Side};
use serde::{Deserialize, Serialize};

use super::rule_named;
use super::saved::{GameResult, Termination};

const LONGEST_NAME: usize = 30;

/// How the players' actions reach each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Host,
    Message,
}

/// A shared game as one browser knows it. Seats are 0, which holds `x` until somebody swaps, and 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SharedGame {
    pub way: Way,
    pub id: String,
    pub game: String,
    pub start: String,
    pub rule: Option<String>,
    pub actions: Vec<String>,
    /// By seat. Either may be empty.
    pub names: [String; 2],
    /// This browser's. A spectator has none.
    pub seat: Option<usize>,
    /// Whether a seat is still free.
    pub is_open: bool,
    /// An ending that the board does not show.
    pub ending: Option<(GameResult, Termination)>,
}

impl SharedGame {
    /// The id under which it is saved, which is the same in both players' browsers.
    pub(crate) fn saved_id(&self) -> String {
        let way = match self.way {
            Way::Host => "host",
            Way::Message => "message",
        };
        format!("{way}-{}", self.id)
    }

    /// Whether all that has happened in another copy has happened in this one too.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let has_same_terms = self.game == earlier.game && self.start == earlier.start && self.rule == earlier.rule;
        let has_same_end =
            earlier.ending.is_none() || (self.ending, &self.actions) == (earlier.ending, &earlier.actions);
        has_same_terms && has_same_end && self.actions.starts_with(&earlier.actions)
    }
}

/// A shared game whose every action has passed the referee.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    shared: SharedGame,
    referee: Referee,
}

impl Table {
    pub fn new(mut shared: SharedGame) -> Result<Self> {
        let game = shared.game.parse()?;
        let referee = match &shared.rule {
            None => Referee::new(Record::new(*Record::parse(game, &shared.start)?.position())),
            Some(name) => Referee::with_opening_rule(game, rule_named(name)?)?,
        };
        shared.game = game.to_string();
        shared.start = referee.record().to_string();
        shared.seat.take_if(|seat| *seat >= Seat::BOTH.len());
        shared.names = shared.names.map(|name| name.trim().chars().take(LONGEST_NAME).collect());
        let actions = std::mem::take(&mut shared.actions);
        let ending = shared.ending.take();
        let mut table = Self { shared, referee };
        for (text, number) in actions.iter().zip(1..) {
            let taken = Action::parse(text, table.record().position()).and_then(|action| table.take(action));
            taken.map_err(|error| error.at(Place::Move { number }))?;
        }
        if table.is_live() {
            table.shared.ending = ending;
        }
        Ok(table)
    }

    /// Carries out an action for whoever is to act. A refusal changes nothing.
    pub fn take(&mut self, action: Action) -> Result<()> {
        let seat = self.referee.to_act().unwrap_or(Seat::First);
        if action == Action::Resign {
            self.resign(seat);
            return Ok(());
        }
        self.referee.act(seat, self.referee.ply(), action)?;
        self.shared.actions.push(action.to_string());
        Ok(())
    }

    pub fn resign(&mut self, seat: Seat) {
        if self.is_live() {
            let winner = self.referee.side_of(!seat);
            self.shared.ending = Some((Outcome::Win(winner).into(), Termination::Resignation));
        }
    }

    pub fn sit(&mut self, seat: Seat, name: &str) {
        self.shared.seat = Some(seat as usize);
        let known = &mut self.shared.names[seat as usize];
        if known.is_empty() {
            *known = name.trim().chars().take(LONGEST_NAME).collect();
        }
    }

    pub fn shared(&self) -> &SharedGame {
        &self.shared
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.record().outcome().or(self.shared.ending.map(|(result, _)| result.into()))
    }

    pub fn is_live(&self) -> bool {
        self.outcome().is_none()
    }

    pub fn seat(&self) -> Option<Seat> {
        self.shared.seat.map(|seat| Seat::BOTH[seat])
    }

    /// The colour that this browser's player holds now.
    pub fn side(&self) -> Option<Side> {
        self.seat().map(|seat| self.referee.side_of(seat))
    }

    /// Nobody acts before both seats are taken, or after the end.
    pub fn to_act(&self) -> Option<Seat> {
        self.referee.to_act().filter(|_| self.is_live() && !self.shared.is_open)
    }

    pub fn is_own_turn(&self) -> bool {
        self.to_act().is_some() && self.to_act() == self.seat()
    }

    pub fn must_pass(&self) -> bool {
        self.to_act().is_some() && self.record().position().legal_moves() == [Move::PASS]
    }

    /// The name of whoever holds a colour now.
    pub fn name(&self, side: Side) -> Option<String> {
        Some(self.shared.names[self.referee.seat_of(side) as usize].clone()).filter(|name| !name.is_empty())
    }
}
