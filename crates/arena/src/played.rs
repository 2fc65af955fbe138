//! A finished game, as it is stored.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Outcome, Record, Side};
use serde::{Deserialize, Serialize};

use super::{Forfeit, MatchSetup, Reason};

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Winner {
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

impl Winner {
    /// The half points of `x` and `o`.
    pub fn half_points(self) -> [usize; 2] {
        match self {
            Self::X => [2, 0],
            Self::O => [0, 2],
            Self::Draw => [1, 1],
        }
    }
}

/// One line of a match file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub(super) index: u64,
    pub(super) pair: u64,
    pub(super) x: String,
    pub(super) o: String,
    pub(super) start: String,
    pub(super) moves: Vec<String>,
    pub(super) winner: Winner,
    pub(super) reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) detail: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) stderr: String,
    /// How many of the moves were given. The fields below have an entry for each of the others.
    pub(super) opening: usize,
    pub(super) movers: String,
    pub(super) ms: Vec<f64>,
    pub(super) nodes: Vec<Option<u64>>,
    pub(super) depth: Vec<Option<u32>>,
}

/// What one chosen move cost.
pub(super) struct Cost {
    pub ply: usize,
    pub side: Side,
    pub ms: f64,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Played {
    pub(super) fn costs(&self) -> impl Iterator<Item = Cost> {
        let figures = self.ms.iter().zip(&self.nodes).zip(&self.depth);
        self.movers.bytes().zip(figures).enumerate().map(|(index, (mover, ((&ms, &nodes), &depth)))| Cost {
            ply: self.opening + index,
            side: if mover == b'x' { Side::X } else { Side::O },
            ms,
            nodes,
            depth,
        })
    }

    /// The name of the player at fault and the fault, if the game was forfeited.
    pub(super) fn forfeit(&self) -> Option<(&str, Forfeit)> {
        self.reason.is_forfeit().then(|| {
            let loser = if self.winner == Winner::X { &self.o } else { &self.x };
            (loser.as_str(), Forfeit { reason: self.reason, detail: self.detail.clone(), stderr: self.stderr.clone() })
        })
    }

    pub(super) fn replay(&self, game: Game) -> Result<Record> {
        Record::parse(game, &format!("{} moves {}", self.start, self.moves.join(" ")))
    }

    /// Refuses a game that is not one of this match's, or whose result does not follow from its moves.
    pub(super) fn check(&self, setup: &MatchSetup) -> Result<()> {
        let seated = setup.seats(self.index).map(|player| &setup.names[player]);
        if self.index >= setup.games || self.pair != self.index / 2 || seated != [&self.x, &self.o] {
            return Err(Error::new(format!("game {} does not belong to this match", self.index)));
        }
        let record = self.replay(setup.game)?;
        let holds = match record.outcome().zip(record.ending()) {
            Some((outcome, ending)) => (self.winner, self.reason) == (outcome.into(), ending.into()),
            None => self.reason.is_forfeit() && self.winner != Winner::Draw,
        };
        let lengths = [self.movers.len(), self.ms.len(), self.nodes.len(), self.depth.len()];
        if !holds || lengths.iter().any(|&length| record.moves().len().checked_sub(self.opening) != Some(length)) {
            return Err(Error::new(format!("the record of game {} does not follow from its moves", self.index)));
        }
        Ok(())
    }
}
