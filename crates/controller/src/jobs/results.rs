//! What searches find, as plain data.

use inarow_core::referee::Action;
use inarow_core::rules::{Move, Outcome};
use inarow_engine::coach::{Idea, Mistake};
use inarow_engine::player::{Analysis, Choice, Review, Value};
use inarow_engine::solve::Verdict;
use serde::{Deserialize, Serialize};

use crate::messages::Colour;

/// What one search found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SearchResult {
    pub best: Option<String>,
    /// An opening rule's step, which `best` is the point of, if it has one.
    pub step: Option<String>,
    pub rating: Option<Rating>,
    /// Only an analysis rates moves: all of them, or the best few.
    pub moves: Vec<RatedMove>,
    pub line: Vec<String>,
    /// How a hint wins.
    pub idea: Option<Idea>,
    pub depth: u32,
    pub nodes: u64,
    pub micros: u64,
    /// Whether a player that wants a proof had to do without.
    pub fell_back: bool,
}

impl SearchResult {
    /// The rating, if it is proven.
    pub fn proof(&self) -> Option<Rating> {
        self.rating.filter(|rating| rating.verdict().is_some())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RatedMove {
    pub name: String,
    pub rating: Rating,
    /// The play after it, where only the best few moves are rated.
    pub line: Option<Vec<String>>,
}

/// The engine's `Value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rating {
    /// For the side to move.
    Estimate(i32),
    Win {
        winner: Colour,
        plies: Option<u32>,
        shortest: bool,
    },
    Draw,
}

impl Rating {
    pub fn value(self) -> Value {
        match self {
            Self::Estimate(score) => Value::Estimate(score),
            Self::Win { winner, plies, shortest } => {
                Value::Proven(Verdict::new(Outcome::Win(winner.into()), plies, shortest))
            }
            Self::Draw => Value::Proven(Verdict::new(Outcome::Draw, None, false)),
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        self.value().verdict()
    }
}

impl From<Verdict> for Rating {
    fn from(verdict: Verdict) -> Self {
        match verdict.outcome {
            Outcome::Win(side) => Self::Win { winner: side.into(), plies: verdict.plies, shortest: verdict.shortest },
            Outcome::Draw => Self::Draw,
        }
    }
}

impl From<Value> for Rating {
    fn from(value: Value) -> Self {
        match value {
            Value::Estimate(score) => Self::Estimate(score),
            Value::Proven(verdict) => verdict.into(),
            _ => unreachable!("a value is an estimate or a proof"),
        }
    }
}

impl From<Choice> for SearchResult {
    fn from(choice: Choice) -> Self {
        Self {
            best: Some(choice.best.to_string()),
            rating: choice.value.map(Into::into),
            line: names(&choice.line),
            depth: choice.depth,
            nodes: choice.nodes,
            micros: choice.elapsed.as_micros() as u64,
            fell_back: choice.fell_back,
            ..Self::default()
        }
    }
}

impl From<Action> for SearchResult {
    fn from(step: Action) -> Self {
        Self { best: step.stone().map(|stone| stone.to_string()), step: Some(step.to_string()), ..Self::default() }
    }
}

impl From<&Analysis> for SearchResult {
    fn from(analysis: &Analysis) -> Self {
        let mut moves = Vec::new();
        for &(chosen, value) in &analysis.moves {
            // The engine gives a line to each move that deserves a row, and to one of its mirror images only.
            let line = analysis.lines.iter().find(|line| line[0] == chosen);
            if line.is_some() || analysis.lines.is_empty() {
                let line = line.map(|line| names(&line[1..]));
                moves.push(RatedMove { name: chosen.to_string(), rating: value.into(), line });
            }
        }
        Self {
            best: moves.first().map(|best| best.name.clone()),
            rating: moves.first().map(|best| best.rating),
            moves,
            line: names(&analysis.line),
            depth: analysis.depth,
            nodes: analysis.nodes,
            micros: analysis.elapsed.as_micros() as u64,
            ..Self::default()
        }
    }
}

/// A review so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReviewResult {
    /// One for each position.
    pub ratings: Vec<Option<Rating>>,
    pub mistakes: Vec<Mistake>,
}

impl From<&Review> for ReviewResult {
    fn from(review: &Review) -> Self {
        Self { ratings: review.values.iter().map(|value| value.map(Into::into)).collect(), mistakes: Vec::new() }
    }
}

pub(super) fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
