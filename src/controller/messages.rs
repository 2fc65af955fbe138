//! What a view may ask of the controller, and what it hears back.

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::language::Language;
use crate::rules::{Outcome, Side};

pub use crate::player::HUMAN;

/// A side, as messages spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    X,
    O,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        if side == Side::X { Self::X } else { Self::O }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        if colour == Colour::X { Self::X } else { Self::O }
    }
}

impl Colour {
    pub(super) fn of_winner(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Win(side) => Some(side.into()),
            Outcome::Draw => None,
        }
    }
}

/// Finished games between the two players now seated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    /// For whoever now plays `x`, then `o`.
    pub wins: [u32; 2],
    pub draws: u32,
}

/// Everything needed to begin, or to carry on after a reload.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Setup {
    pub language: Language,
    pub game: String,
    /// Whatever `Record::parse` reads.
    pub position: String,
    /// How many of its moves are on the board; all of them if absent.
    pub ply: Option<usize>,
    pub players: [String; 2],
    /// Gives a person who plays the computer the side to move, as suits a shared link.
    pub take_turn: bool,
    pub score: Score,
    pub level_start: bool,
    pub seed: u32,
    /// The least time that a computer's move takes, so that people can follow the game.
    pub pace_ms: u32,
}

impl Setup {
    /// The query of a link that opens the page with this game, position, players and seed.
    pub fn query(&self) -> String {
        let [x, o] = &self.players;
        let fields =
            [("game", &self.game), ("pos", &self.position), ("x", x), ("o", o), ("seed", &self.seed.to_string())];
        format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            language: Language::En,
            game: "connect4".into(),
            position: String::new(),
            ply: None,
            players: [HUMAN.into(), "medium".into()],
            take_turn: false,
            score: Score::default(),
            level_start: false,
            seed: 0,
            pace_ms: 500,
        }
    }
}

/// Something that a person did. Cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Start {
        setup: Setup,
    },
    Language {
        language: Language,
    },
    Players {
        players: [String; 2],
    },
    NewGame {
        game: String,
        level_start: bool,
    },
    /// Begins again from this game's own first position.
    Restart,
    /// Reads a position, a link or the text of a board file.
    Open {
        text: String,
    },
    OpenFile {
        bytes: Vec<u8>,
    },
    /// Plays on a cell, or in its column if discs drop.
    Play {
        cell: usize,
    },
    Undo,
    Redo,
    GoTo {
        ply: usize,
    },
    Pause,
    /// Lets the computer move from the position shown, dropping any later moves.
    Resume,
    /// Has a paused computer make one move.
    Step,
    Hint,
    PlayHint,
    Solve {
        on: bool,
    },
    Analyze {
        on: bool,
    },
    Review {
        on: bool,
    },
    /// Goes back to a position and gives the person the side to move.
    Retry {
        ply: usize,
    },
    /// Returns from trying again to the game that was reviewed.
    BackToReview,
    Edit {
        edit: Edit,
    },
}

/// A step in setting up a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Edit {
    Begin,
    Put { cell: usize, stone: Option<Colour> },
    Turn { side: Colour, phase: usize, left: usize },
    Clear,
    Finish,
    Cancel,
}

/// What the controller has to tell. All text is in the chosen language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// Everything to draw. It ends each batch of events.
    View { view: Box<View> },
    /// A move to animate and announce.
    Moved { step: Step },
    /// A passing remark, such as that a column is full.
    Notice { text: String },
    /// Something was refused or went wrong, and the message should stay until it is read.
    Fault { text: String },
}

/// The power of a special cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Power {
    Mystic,
    Bomb,
    Sabotage,
}

/// One ply, and what it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub side: Colour,
    /// A pass fills none.
    pub cell: Option<usize>,
    pub power: Option<Power>,
    /// The stones that a bomb removed.
    pub cleared: Vec<(usize, Colour)>,
    /// Who played where.
    pub text: String,
    /// What a newcomer needs to be told about it.
    pub remark: Option<String>,
}
