//! What a view may ask of the controller, and what it hears back.

use inarow_core::language::Language;
use inarow_core::rules::{Game, Outcome, Side};
pub use inarow_engine::player::HUMAN;
use serde::{Deserialize, Serialize};

use super::saved::SavedGame;
use super::view::View;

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

/// Everything needed to begin, or to carry on after a reload.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Setup {
    #[cfg_attr(test, ts(type = "Language"))]
    pub language: Language,
    pub game: String,
    /// Whatever `Record::parse` reads.
    pub position: String,
    /// How many of its moves are on the board; all of them if absent.
    pub ply: Option<usize>,
    pub players: [String; 2],
    /// Gives a person who plays the computer the side to move, as suits a shared link.
    pub take_turn: bool,
    /// A game to carry on with, in place of `game` and `position`.
    pub saved: Option<SavedGame>,
    /// The last view's, if it was of that game.
    pub bookmark: String,
    /// Begins the id of each new game. A host that stores games gives one that it has never used.
    pub id_prefix: String,
    pub row_one_at_bottom: bool,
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
            game: Game::default().to_string(),
            position: String::new(),
            ply: None,
            players: [HUMAN.into(), "medium".into()],
            take_turn: false,
            saved: None,
            bookmark: String::new(),
            id_prefix: String::new(),
            row_one_at_bottom: false,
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
        setup: Box<Setup>,
    },
    Language {
        #[cfg_attr(test, ts(type = "Language"))]
        language: Language,
    },
    Players {
        players: [String; 2],
    },
    RowOneAtBottom {
        on: bool,
    },
    NewGame {
        game: String,
        level_start: bool,
    },
    /// Begins again from this game's own first position.
    Restart,
    /// Reads a game in any form. `number` picks one of several, from 1.
    Open {
        text: String,
        number: Option<usize>,
    },
    /// Returns to a saved game, or to its review.
    Reopen {
        saved: Box<SavedGame>,
        review: bool,
    },
    /// Adds the moves of another tab's copy of the game.
    Merge {
        saved: Box<SavedGame>,
    },
    /// Asks for a file of the position, or of the whole game if `sgf` is set and the game has that form.
    Save {
        sgf: bool,
    },
    /// Asks for a file of a saved game.
    Export {
        saved: Box<SavedGame>,
    },
    /// Plays on a cell, or in its column if discs drop.
    Play {
        cell: usize,
    },
    Undo,
    Redo,
    Back,
    Forward,
    /// Goes along the line shown, at most to its end.
    GoTo {
        ply: usize,
    },
    /// Goes to a move of the move list.
    GoToMove {
        node: usize,
    },
    /// Makes the line shown the main line.
    Promote,
    DeleteVariation,
    Pause,
    /// Lets the computer move from the position shown. Any later moves stay, as another line.
    Resume,
    /// Goes one move forward in a paused game, which the computer makes if there is none.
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
    Undo,
    Redo,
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
    /// The game has changed, or another has taken its place. A blank one is as it was dealt, and not worth storing.
    #[serde(rename_all = "camelCase")]
    Changed { saved: Box<SavedGame>, is_blank: bool },
    /// A move to animate and announce.
    Moved { played: PlayedMove },
    /// Another position is shown, which a screen reader should be told.
    Jumped { text: String },
    /// The answer to Save or Export.
    File { name: String, text: String },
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
pub struct PlayedMove {
    pub side: Colour,
    /// A pass fills none.
    pub cell: Option<usize>,
    pub power: Option<Power>,
    /// The stones that a bomb removed.
    pub cleared: Vec<(usize, Colour)>,
    /// Who played where.
    pub text: String,
}
