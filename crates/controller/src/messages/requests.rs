//! What a viewer may ask, by the part of the controller that answers it. In JSON the parts make one flat list.

use inarow_core::language::Language;
use inarow_core::rules::Game;
use inarow_engine::player::HUMAN;
use serde::{Deserialize, Serialize};

use super::{Colour, Focus, MarkView, PositionId};
use crate::game::{ClockChoice, NodeId, SavedGame, SharedGame};

/// Something that a person did. Cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    Language {
        #[cfg_attr(test, ts(type = "Language"))]
        language: Language,
    },
    Edit {
        edit: Edit,
    },
    /// Asks for nothing but a view, as when a clock seems to have run out.
    Refresh,
    /// Asks for a link as a picture.
    QrCode {
        text: String,
    },
    #[serde(untagged)]
    Opening(Opening),
    #[serde(untagged)]
    Playing(Playing),
    #[serde(untagged)]
    Amendment(Amendment),
    #[serde(untagged)]
    Navigation(Navigation),
    #[serde(untagged)]
    Asking(Asking),
    #[serde(untagged)]
    Reviewing(Reviewing),
    #[serde(untagged)]
    Saving(Saving),
    #[serde(untagged)]
    Sharing(Sharing),
    #[serde(untagged)]
    Previewing(Previewing),
}

/// Brings another game to the board, or another copy of this one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Opening {
    Start {
        setup: Box<Setup>,
    },
    NewGame {
        game: String,
        level_start: bool,
        /// An opening rule, which comes in place of a level start.
        #[cfg_attr(test, ts(optional))]
        rule: Option<String>,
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
    /// Takes the stored copy of the game on the board, unless that has changed here since `revision`.
    Sync {
        revision: u32,
        saved: Box<SavedGame>,
    },
    /// Says that a game has been deleted. If it is on the board, a new one takes its place.
    Discard {
        id: String,
    },
}

/// Makes a move, or says who may.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Playing {
    /// Plays on a cell, or in its column if discs drop.
    Play {
        cell: usize,
        at: PositionId,
    },
    /// Makes one of an opening rule's choices, after so many steps.
    Choose {
        action: String,
        taken: usize,
    },
    /// Chooses who moves from now on. A game that has been begun keeps its own seats.
    Players {
        players: [String; 2],
    },
    /// Chooses the time control of new games, and of one that has yet to be begun.
    Clock {
        clock: Option<ClockChoice>,
    },
    Pause,
    /// Lets the computer move from the position shown. Any later moves stay, as another line.
    Resume,
    /// Goes one move forward in a paused game, which the computer makes if there is none.
    Step,
}

/// Changes the game by other means than a move.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Amendment {
    /// Makes the line shown the main line.
    Promote {
        at: PositionId,
    },
    DeleteVariation {
        at: PositionId,
    },
    /// Undoes the latest deletion.
    RestoreVariation,
    RowOneAtBottom {
        on: bool,
    },
    /// Replaces the comment on a position, which need not be the one shown.
    Comment {
        text: String,
        node: NodeId,
        at: PositionId,
    },
    /// Marks a cell of the position shown, or clears it.
    Mark {
        cell: usize,
        mark: Option<MarkView>,
        at: PositionId,
    },
}

/// Shows another position of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Navigation {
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
        node: NodeId,
    },
}

/// Asks the engine about the position shown.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Asking {
    Hint,
    PlayHint,
    Solve { on: bool },
    Analyze { on: bool },
    Focus { focus: Focus },
}

/// Goes into a review, or out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reviewing {
    Review {
        on: bool,
    },
    /// Goes back to a position and gives the person the side to move.
    Retry {
        ply: usize,
    },
    /// Returns from trying again to the game that was reviewed.
    BackToReview,
}

/// Asks for a file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Saving {
    /// The whole game on the board.
    SaveGame,
    /// Only the position shown.
    SavePosition,
    /// A picture of the position shown.
    Diagram { numbered: bool },
    /// Any saved game.
    Export { saved: Box<SavedGame> },
}

/// Concerns a game between people at different screens.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Sharing {
    /// Takes a host's word for its game. With `bring`, that game replaces any other, and goes on from its `saved` copy.
    Follow { shared: Box<SharedGame>, saved: Option<Box<SavedGame>>, bring: bool },
    /// Opens the link of a game by message, as the player with this name. Whoever begins one also names their `seat`.
    Receive { query: String, saved: Option<Box<SavedGame>>, seat: Option<usize>, name: String },
    /// Makes one of the table's choices, or resigns.
    Act { action: String, ply: usize },
    /// Keeps the game as a plain record.
    LeaveTable,
}

/// Shows a line from the position on the board, and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Previewing {
    Preview { moves: Vec<String>, shown: usize, at: PositionId },
    ClosePreview,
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

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::Edit { edit }
    }
}

macro_rules! requests_from {
    ($($part:ident),*) => {$(
        impl From<$part> for Request {
            fn from(request: $part) -> Self {
                Self::$part(request)
            }
        }
    )*};
}

requests_from!(Opening, Playing, Amendment, Navigation, Asking, Reviewing, Saving, Sharing, Previewing);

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
    /// An opening rule. With one, `game` may be empty.
    pub rule: Option<String>,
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
    pub clock: Option<ClockChoice>,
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
            rule: None,
            take_turn: false,
            saved: None,
            bookmark: String::new(),
            id_prefix: String::new(),
            row_one_at_bottom: false,
            level_start: false,
            clock: None,
            seed: 0,
            pace_ms: 500,
        }
    }
}

impl Request {
    /// Whether the person has gone on, so that the last notice to them has been read.
    pub(crate) fn is_persons_act(&self) -> bool {
        !matches!(
            self,
            Self::Language { .. }
                | Self::Refresh
                | Self::QrCode { .. }
                | Self::Opening(Opening::Sync { .. } | Opening::Discard { .. })
                | Self::Sharing(Sharing::Follow { .. })
        )
    }

    /// Whether it would help a player of a shared game that goes on, or change that game behind the other's back.
    pub(crate) fn needs_own_game(&self) -> bool {
        match self {
            Self::Amendment(Amendment::RowOneAtBottom { .. }) => false,
            Self::Edit { .. } | Self::Amendment(_) | Self::Asking(_) | Self::Reviewing(_) | Self::Previewing(_) => true,
            Self::Navigation(navigation) => matches!(navigation, Navigation::Undo | Navigation::Redo),
            Self::Playing(playing) => matches!(playing, Playing::Pause | Playing::Resume | Playing::Step),
            _ => false,
        }
    }

    /// Whether it must wait until an opening rule's steps are over.
    pub(crate) fn needs_settled_game(&self) -> bool {
        match self {
            Self::Amendment(Amendment::RowOneAtBottom { .. }) => false,
            Self::Amendment(_) | Self::Reviewing(_) | Self::Asking(Asking::Solve { .. }) => true,
            _ => false,
        }
    }

    /// Whether it makes no sense while a position is being set up over the game.
    pub(crate) fn needs_game_shown(&self) -> bool {
        !matches!(
            self,
            Self::Playing(Playing::Players { .. } | Playing::Clock { .. })
                | Self::Amendment(Amendment::RowOneAtBottom { .. })
                | Self::Asking(Asking::Analyze { .. } | Asking::Focus { .. })
        )
    }
}
