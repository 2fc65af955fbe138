//! What a record says at a position, and what the page and its [`Desk`](crate::Desk) say to each other.

use inarow_core::language::Language;
use inarow_study::marks::Mark;
use serde::{Deserialize, Serialize};

use super::MoveValue;
use crate::game::GameResult;

/// The notes on the position shown, beside its comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NotesView {
    /// The position's own name.
    pub title: String,
    pub marks: Vec<(usize, MarkView)>,
    /// The record's headers, each with its name.
    pub facts: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum MarkView {
    Triangle,
    Square,
    Circle,
    Cross,
    Label { text: String },
}

impl From<Mark> for MarkView {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Triangle => Self::Triangle,
            Mark::Square => Self::Square,
            Mark::Circle => Self::Circle,
            Mark::Cross => Self::Cross,
            Mark::Label(text) => Self::Label { text },
        }
    }
}

impl From<MarkView> for Mark {
    fn from(mark: MarkView) -> Self {
        match mark {
            MarkView::Triangle => Self::Triangle,
            MarkView::Square => Self::Square,
            MarkView::Circle => Self::Circle,
            MarkView::Cross => Self::Cross,
            MarkView::Label { text } => Self::Label(text),
        }
    }
}

/// A source is some files that were brought together. The page names it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DeskRequest {
    /// Takes in files, each with its name and size, whose bytes follow the request. `game` is for those that name none.
    Add {
        source: String,
        files: Vec<(String, usize)>,
        game: String,
        #[cfg_attr(test, ts(type = "Language"))]
        language: Language,
    },
    Remove {
        source: String,
    },
    /// The games whose headers have all the words of `filter`, a page at a time.
    List {
        source: String,
        filter: String,
        from: usize,
    },
    /// A game as text that the controller opens.
    Open {
        source: String,
        file: usize,
        number: Option<usize>,
        #[cfg_attr(test, ts(type = "Language"))]
        language: Language,
    },
    /// What all the sources have at the position of a link's query. Values take a moment longer.
    Explore {
        query: String,
        valued: bool,
        #[cfg_attr(test, ts(type = "Language"))]
        language: Language,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DeskAnswer {
    Added {
        games: usize,
        library_moves: usize,
        faults: usize,
        first_fault: Option<String>,
    },
    Removed,
    Listed {
        total: usize,
        games: Vec<GameRow>,
    },
    /// An excerpt is only the main line of a tree that is too large for the board.
    Opened {
        text: String,
        damage: Option<String>,
        is_excerpt: bool,
    },
    Explored {
        found: ExplorerView,
    },
    Refused {
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameRow {
    pub source: String,
    pub file: usize,
    pub file_name: String,
    pub number: usize,
    pub game: String,
    pub names: [Option<String>; 2],
    pub event: Option<String>,
    pub date: Option<String>,
    pub result: Option<GameResult>,
    pub plies: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExplorerView {
    pub opening_name: Option<String>,
    pub games: usize,
    pub moves: Vec<ExploredRow>,
    /// Some of the games, each with the ply at which it came here.
    pub examples: Vec<(GameRow, usize)>,
    pub comment: Option<String>,
    /// The libraries' labels, by cell.
    pub labels: Vec<(usize, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExploredRow {
    pub name: String,
    /// None for a move that cannot be played on the board, such as a pass.
    pub cell: Option<usize>,
    pub games: usize,
    /// The wins of `x`, the draws, and the wins of `o`.
    pub results: [usize; 3],
    pub library_moves: usize,
    pub label: Option<String>,
    pub comment: Option<String>,
    pub value: Option<MoveValue>,
}
