//! A game as a file tells it.

use super::Remark;
use crate::error::{Place, Result};
use crate::rules::{IllegalMove, Move, Outcome, Position, Record};

/// A tree of legal moves, with what its source says about the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// Where the game begins.
    pub start: Position,
    /// The comment on the start.
    pub comment: String,
    /// A parent comes before its children, and the first child is the main line.
    pub nodes: Vec<Node>,
    /// The names of `x` and `o`.
    pub players: [Option<String>; 2],
    /// The date, as the source writes it.
    pub date: Option<String>,
    /// The stated result, which may come from a resignation or a forfeit.
    pub result: Option<Outcome>,
    /// What was left out or guessed.
    pub remarks: Vec<Remark>,
    /// Which way up the source draws the board, if it has a way.
    pub row_one_at_bottom: Option<bool>,
    /// Whether another game follows in the source.
    pub has_more: bool,
}

/// One move in a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The index of the move before it, or none for a move from the start.
    pub parent: Option<usize>,
    /// The move.
    pub played: Move,
    /// The comment on it.
    pub comment: String,
}

/// Where a recorded move leads.
pub(super) enum Step {
    To {
        played: Move,
        position: Position,
    },
    /// Our rules cannot follow the record any further.
    End(Remark),
}

impl Step {
    /// Other rules allow a pass, and make a forbidden move lose where ours make it illegal.
    pub fn of(position: &Position, played: Move, number: usize, is_last: bool) -> Result<Self> {
        use IllegalMove::{DoubleFour, DoubleThree, Overline};
        let error = match position.after(played) {
            Ok(position) => return Ok(Self::To { played, position }),
            Err(error) => error,
        };
        match error.cause() {
            _ if played == Move::PASS => Ok(Self::End(Remark::Pass { number })),
            Some(Overline { .. } | DoubleFour { .. } | DoubleThree { .. }) if is_last => {
                Ok(Self::End(Remark::ForbiddenLastMove { number, cell: played }))
            }
            _ => Err(error.at(Place::Move { number })),
        }
    }
}

impl Transcript {
    /// A game with no moves, of which nothing is known.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            comment: String::new(),
            nodes: Vec::new(),
            players: [None, None],
            date: None,
            result: None,
            remarks: Vec::new(),
            row_one_at_bottom: None,
            has_more: false,
        }
    }

    /// The game with its variations left out.
    pub fn main_line(&self) -> Record {
        let mut record = Record::new(self.start);
        let mut last = None;
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent == last && record.play(node.played).is_ok() {
                last = Some(index);
            }
        }
        record
    }

    /// One line of moves from another program's record.
    pub(super) fn replay(start: Position, moves: &[Move]) -> Result<Self> {
        let mut transcript = Self::new(start);
        let mut position = start;
        for (index, &played) in moves.iter().enumerate() {
            match Step::of(&position, played, index + 1, index + 1 == moves.len())? {
                Step::To { position: next, .. } => position = next,
                Step::End(remark) => {
                    transcript.remarks.push(remark);
                    break;
                }
            }
            transcript.extend(played);
        }
        Ok(transcript)
    }

    fn extend(&mut self, played: Move) {
        self.nodes.push(Node { parent: self.nodes.len().checked_sub(1), played, comment: String::new() });
    }
}

impl From<&Record> for Transcript {
    fn from(record: &Record) -> Self {
        let mut transcript = Self { result: record.outcome(), ..Self::new(*record.start()) };
        record.moves().iter().for_each(|&played| transcript.extend(played));
        transcript
    }
}

/// A name or a date on one line, unless it is blank.
pub(super) fn stated(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}
