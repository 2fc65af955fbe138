//! A game as a file tells it.

use std::sync::Arc;

use super::{Document, Notes, Remark};
use crate::rules::{Move, Outcome, Position, Record, Side};

/// A tree of moves that a [`Record`] can hold, with all that its source says about the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// Where the game begins.
    pub start: Position,
    /// The notes on the start, which hold the record's headers.
    pub notes: Notes,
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
    /// The source's own tree, if it is SGF or a RenLib library. It is whole even where `nodes` has only the main line.
    pub document: Option<Arc<Document>>,
}

/// One move in a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The index of the move before it, or none for a move from the start.
    pub parent: Option<usize>,
    pub played: Move,
    pub notes: Notes,
}

impl Transcript {
    /// A game with no moves, of which nothing is known.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            notes: Notes::default(),
            nodes: Vec::new(),
            players: [None, None],
            date: None,
            result: None,
            remarks: Vec::new(),
            row_one_at_bottom: None,
            has_more: false,
            document: None,
        }
    }

    /// The indices of the main line's moves.
    pub fn main_nodes(&self) -> Vec<usize> {
        let mut line = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent == line.last().copied() && !self.notes_at(node.parent).ends_line() {
                line.push(index);
            }
        }
        line
    }

    /// The game with its variations left out.
    pub fn main_line(&self) -> Record {
        let mut record = Record::new(self.start);
        for index in self.main_nodes() {
            record.play_recorded(self.nodes[index].played).expect("a transcript holds what a record can");
        }
        record
    }

    /// The notes after a move, or with none at the start.
    pub fn notes_at(&self, node: Option<usize>) -> &Notes {
        node.map_or(&self.notes, |index| &self.nodes[index].notes)
    }

    pub fn notes_at_mut(&mut self, node: Option<usize>) -> &mut Notes {
        node.map_or(&mut self.notes, |index| &mut self.nodes[index].notes)
    }

    /// Adds a move after any others from the same position, and returns its index.
    pub fn push(&mut self, parent: Option<usize>, played: Move) -> usize {
        self.nodes.push(Node { parent, played, notes: Notes::default() });
        self.nodes.len() - 1
    }

    /// The last move, of a transcript that is one line.
    pub(super) fn last(&self) -> Option<usize> {
        self.nodes.len().checked_sub(1)
    }
}

impl From<&Record> for Transcript {
    fn from(record: &Record) -> Self {
        let mut transcript = Self { result: record.outcome(), ..Self::new(*record.start()) };
        for &played in record.moves() {
            transcript.push(transcript.last(), played);
        }
        transcript
    }
}

/// A name or a date on one line, unless it is blank.
pub(super) fn stated(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// A result as SGF or a numbered list writes it.
pub(super) fn stated_result(text: &str) -> Option<Outcome> {
    match text.trim().to_ascii_lowercase().split('+').next()? {
        "b" | "1-0" => Some(Outcome::Win(Side::X)),
        "w" | "0-1" => Some(Outcome::Win(Side::O)),
        "0" | "draw" | "jigo" | "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Outcome::Draw),
        _ => None,
    }
}
