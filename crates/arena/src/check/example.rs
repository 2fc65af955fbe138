//! One search that shows a fault, in a form that can be stored and told in any language.

use inarow_core::language::{Language, Phrase, phrases};
use inarow_core::rules::Game;
use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::trial::{Fault, NodeCounts, is_decisive};
use crate::layout::grouped;
use crate::players::Forfeit;

phrases! {
    /// What a check saw.
    pub enum Seen {
        Win,
        Loss,
        Draw,
        NoAnswer { fault: String },
        Nodes { visited: String, all: String, fewer: String },
        Value { got: String, expected: String, best: String },
        Move { chosen: String, got: String, best: String, expected: String },
        AtDepth { depth: u32, position: String, what: String },
        Slip { advice: String },
        RuleOfPasses,
    }
}

/// A value, where all wins are equal, and all losses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Worth {
    Win,
    Loss,
    Draw,
    /// As text, since a student's may be no number at all.
    Points(String),
}

impl Worth {
    pub(super) fn of(game: Game, value: f64) -> Self {
        match is_decisive(game, value) {
            true if value > 0.0 => Self::Win,
            true => Self::Loss,
            false => Self::Points(value.to_string()),
        }
    }

    fn worded(&self, language: Language) -> String {
        match self {
            Self::Win => Seen::Win.worded(language),
            Self::Loss => Seen::Loss.worded(language),
            Self::Draw => Seen::Draw.worded(language),
            Self::Points(points) => points.clone(),
        }
    }
}

/// How an answer differs from ours.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Crash(Forfeit),
    Value { got: Worth, expected: Worth, best: String },
    Move { chosen: String, got: Worth, best: String, expected: Worth },
    Pruning(NodeCounts),
}

impl Evidence {
    pub fn fault(&self) -> Fault {
        match self {
            Self::Crash(_) => Fault::Crash,
            Self::Value { .. } => Fault::Value,
            Self::Move { .. } => Fault::Move,
            Self::Pruning(_) => Fault::Pruning,
        }
    }

    /// The end of a sentence that has named the position.
    pub fn worded(&self, language: Language) -> String {
        let seen = match self.clone() {
            Self::Crash(forfeit) => Seen::NoAnswer { fault: forfeit.to_string() },
            Self::Value { got, expected, best } => {
                Seen::Value { got: got.worded(language), expected: expected.worded(language), best }
            }
            Self::Move { chosen, got, best, expected } => {
                Seen::Move { chosen, got: got.worded(language), best, expected: expected.worded(language) }
            }
            Self::Pruning(NodeCounts { player, minimax, alphabeta }) => {
                Seen::Nodes { visited: grouped(player), all: grouped(minimax), fewer: grouped(alphabeta) }
            }
        };
        seen.worded(language)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub position: String,
    pub depth: u32,
    pub evidence: Evidence,
    pub advice: Advice,
}

impl Example {
    pub fn what_happened(&self, language: Language) -> String {
        let what = self.evidence.worded(language);
        Seen::AtDepth { depth: self.depth, position: self.position.clone(), what }.worded(language)
    }

    pub fn likely_slip(&self, language: Language) -> String {
        Seen::Slip { advice: self.advice.in_full(language) }.worded(language)
    }
}
