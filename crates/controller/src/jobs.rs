//! The searches that the controller asks for, and their results. Both can cross to a worker as JSON.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Record};
use inarow_engine::coach::{Idea, Mistake};
use inarow_engine::player::{Analysis, Choice, Review, Value};
use inarow_engine::solve::Verdict;
use serde::{Deserialize, Serialize};

use super::messages::Colour;

/// A search to run. A new job cancels the one before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub id: u32,
    /// The final update is to be held back until this long after the job began.
    pub pace_ms: u32,
    /// Whether the opening book would help.
    pub wants_book: bool,
    pub(super) game: String,
    pub(super) record: String,
    pub(super) kind: JobKind,
}

impl Job {
    pub(super) fn record(&self) -> Result<Record> {
        Record::parse(self.game.parse()?, &self.record)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum JobKind {
    /// The seed changes from one game to the next.
    Move {
        player: String,
        seed: u32,
    },
    Hint,
    Solve,
    Analyze,
    Review,
}

/// News of a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobUpdate {
    pub id: u32,
    pub done: bool,
    pub(super) output: JobOutput,
}

impl JobUpdate {
    pub(super) fn last(id: u32, output: Result<JobOutput>) -> Self {
        output.map_or_else(|error| Self::failure(id, error), |output| Self { id, done: true, output })
    }

    /// The last word on a job that could not be run.
    pub fn failure(id: u32, reason: impl ToString) -> Self {
        Self { id, done: true, output: JobOutput::Failure(reason.to_string()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum JobOutput {
    Search(SearchResult),
    Review(ReviewResult),
    Failure(String),
}

/// What one search found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SearchResult {
    pub best: Option<String>,
    pub rating: Option<WireValue>,
    /// Only an analysis rates moves: all of them, or the few that have `lines`.
    pub moves: Vec<(String, WireValue)>,
    pub line: Vec<String>,
    pub lines: Vec<Vec<String>>,
    /// How a hint wins.
    pub idea: Option<Idea>,
    pub depth: u32,
    pub nodes: u64,
    pub micros: u64,
    /// Whether a player that wants a proof had to do without.
    pub fell_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum WireValue {
    /// For the side to move.
    Estimate(i32),
    Win {
        winner: Colour,
        plies: Option<u32>,
        shortest: bool,
    },
    Draw,
}

impl From<Verdict> for WireValue {
    fn from(verdict: Verdict) -> Self {
        Colour::of_winner(verdict.outcome).map_or(Self::Draw, |winner| Self::Win {
            winner,
            plies: verdict.plies,
            shortest: verdict.shortest,
        })
    }
}

impl WireValue {
    pub fn value(self) -> Value {
        match self {
            Self::Estimate(score) => Value::Estimate(score),
            _ => self.proof().map_or(Value::Estimate(0), Value::Proven),
        }
    }

    pub fn proof(self) -> Option<Verdict> {
        match self {
            Self::Estimate(_) => None,
            Self::Win { winner, plies, shortest } => Some(Verdict::new(Outcome::Win(winner.into()), plies, shortest)),
            Self::Draw => Some(Verdict::new(Outcome::Draw, None, false)),
        }
    }
}

impl From<Value> for WireValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Estimate(score) => Self::Estimate(score),
            Value::Proven(verdict) => verdict.into(),
            _ => unreachable!("a value is an estimate or a proof"),
        }
    }
}

/// A review so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ReviewResult {
    /// One for each position.
    pub ratings: Vec<Option<WireValue>>,
    pub mistakes: Vec<Mistake>,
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

impl From<&Analysis> for SearchResult {
    fn from(analysis: &Analysis) -> Self {
        let best = analysis.moves.first();
        let shown = if analysis.lines.is_empty() { analysis.moves.len() } else { analysis.lines.len() };
        Self {
            best: best.map(|(best, _)| best.to_string()),
            rating: best.map(|&(_, value)| value.into()),
            moves: analysis.moves[..shown].iter().map(|&(chosen, value)| (chosen.to_string(), value.into())).collect(),
            line: names(&analysis.line),
            depth: analysis.depth,
            nodes: analysis.nodes,
            micros: analysis.elapsed.as_micros() as u64,
            lines: analysis.lines.iter().map(|line| names(line)).collect(),
            ..Self::default()
        }
    }
}

impl From<&Review> for ReviewResult {
    fn from(review: &Review) -> Self {
        Self { ratings: review.values.iter().map(|value| value.map(Into::into)).collect(), mistakes: Vec::new() }
    }
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
