//! A finished game, as it is stored.

use inarow_core::error::{Error, Result};
use inarow_core::referee::Referee;
use inarow_core::rules::{Game, Outcome, Position, Record, Side};
use serde::{Deserialize, Serialize};

use super::MatchSetup;
use crate::players::{Forfeit, Reason};

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    X,
    O,
    Draw,
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(Side::X) => Self::X,
            Outcome::Win(Side::O) => Self::O,
            Outcome::Draw => Self::Draw,
        }
    }
}

impl From<Winner> for Outcome {
    fn from(winner: Winner) -> Self {
        match winner {
            Winner::X => Self::Win(Side::X),
            Winner::O => Self::Win(Side::O),
            Winner::Draw => Self::Draw,
        }
    }
}

impl Winner {
    /// What a side scored: 0, 1 or 2.
    pub fn half_points(self, side: Side) -> usize {
        match Outcome::from(self) {
            Outcome::Win(winner) if winner == side => 2,
            Outcome::Win(_) => 0,
            Outcome::Draw => 1,
        }
    }
}

/// One line of a match file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub(crate) index: u64,
    pub(crate) pair: u64,
    pub(crate) x: String,
    pub(crate) o: String,
    pub(crate) start: String,
    pub(crate) moves: Vec<String>,
    pub(crate) winner: Winner,
    pub(crate) reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) detail: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) stderr: String,
    /// Under an opening rule, all that was done until it ended: stones, swaps and offers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) steps: Vec<String>,
    /// How many of the moves were given. The fields below have an entry for each of the others.
    pub(crate) opening: usize,
    pub(crate) movers: String,
    pub(crate) ms: Vec<f64>,
    pub(crate) nodes: Vec<Option<u64>>,
    pub(crate) depth: Vec<Option<u32>>,
    /// The fingerprints of the code of `x` and `o`, if either has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sources: Vec<Option<String>>,
}

/// What one chosen move cost.
pub struct Cost {
    pub ply: usize,
    pub side: Side,
    pub ms: f64,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Played {
    /// A game that one side forfeits by not being there.
    pub(crate) fn unplayed(setup: &MatchSetup, index: u64, start: Position, absent: Side, fault: Forfeit) -> Self {
        let [x, o] = setup.seats(index).map(|player| setup.names[player].clone());
        Self {
            index,
            pair: index / 2,
            x,
            o,
            start: start.to_string(),
            moves: Vec::new(),
            winner: Outcome::Win(!absent).into(),
            reason: fault.reason,
            detail: fault.detail,
            stderr: fault.stderr,
            steps: Vec::new(),
            opening: 0,
            movers: String::new(),
            ms: Vec::new(),
            nodes: Vec::new(),
            depth: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// What people call the game, and what `--number` takes.
    pub(crate) fn number(&self) -> u64 {
        self.index.saturating_add(1)
    }

    /// The players who ended up with `x` and `o`.
    pub(crate) fn seats(&self, setup: &MatchSetup) -> [usize; 2] {
        let mut seats = setup.seats(self.index);
        seats.rotate_left(self.steps.iter().filter(|step| *step == "swap").count() % 2);
        seats
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = Cost> {
        self.movers.bytes().enumerate().map(|(chosen, mover)| Cost {
            ply: self.opening + chosen,
            side: if mover == b'x' { Side::X } else { Side::O },
            ms: self.ms[chosen],
            nodes: self.nodes[chosen],
            depth: self.depth[chosen],
        })
    }

    /// The name of the player at fault and the fault, if the game was forfeited.
    pub(crate) fn forfeit(&self) -> Option<(&str, Forfeit)> {
        if !self.reason.is_forfeit() {
            return None;
        }
        let loser = if self.winner == Winner::X { &self.o } else { &self.x };
        Some((loser, Forfeit { reason: self.reason, detail: self.detail.clone(), stderr: self.stderr.clone() }))
    }

    pub(crate) fn replay(&self, game: Game) -> Result<Record> {
        Record::parse(game, &format!("{} moves {}", self.start, self.moves.join(" ")))
    }

    fn check_steps(&self, setup: &MatchSetup, record: &Record) -> Result<()> {
        let Some(rule) = setup.opening_rule else { return Ok(()) };
        let referee = Referee::after_steps(setup.game, rule, &self.steps)?;
        if record.moves().get(..self.opening) != Some(referee.record().moves()) {
            return Err(Error::new("its first moves are not those of its steps"));
        }
        Ok(())
    }

    /// Refuses a game that is not one of this match's, or whose result does not follow from its moves.
    pub(crate) fn check(&self, setup: &MatchSetup) -> Result<()> {
        let seated = self.seats(setup).map(|player| &setup.names[player]);
        if self.index >= setup.games || self.pair != self.index / 2 || seated != [&self.x, &self.o] {
            return Err(Error::new(format!("game {} does not belong to this match", self.number())));
        }
        let record = self.replay(setup.game)?;
        self.check_steps(setup, &record).map_err(|error| error.at(format!("game {}", self.number())))?;
        let chosen_moves = record.moves().len().checked_sub(self.opening);
        let result_holds = match Referee::new(record).result() {
            Some(result) => self.winner == result.outcome.into() && self.reason == result.reason,
            None => self.reason.is_forfeit() && self.winner != Winner::Draw,
        };
        let lengths = [self.movers.len(), self.ms.len(), self.nodes.len(), self.depth.len()];
        if !result_holds || lengths.iter().any(|&length| Some(length) != chosen_moves) {
            return Err(Error::new(format!("the record of game {} does not follow from its moves", self.number())));
        }
        Ok(())
    }
}
