//! What the controller has to tell.

use serde::Serialize;

use super::{Colour, View};
use crate::game::SavedGame;

/// All text is in the viewer's language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// Everything to draw. It ends each batch of events.
    View { view: Box<View> },
    /// This is now the game on the board. A blank one is as it was dealt, and not worth storing.
    Opened { saved: Box<SavedGame>, revision: u32, is_blank: bool },
    /// The game on the board has been changed here. The difference from its last copy is what to store.
    Changed { saved: Box<SavedGame>, revision: u32, is_blank: bool },
    /// A move to animate and announce.
    Moved { played: PlayedMove },
    /// Another position is shown, which a screen reader should be told.
    Jumped { text: String },
    /// A file that was asked for, with a name to suggest.
    File { name: String, text: String },
    /// A picture of the position shown, with a name for its files.
    Diagram { name: String, svg: String, emoji: String },
    /// What the person has done at a host's table, for the host to judge.
    Act { ply: usize, action: String },
    /// The modules of a QR code for a text, with `1` for dark.
    QrCode { text: String, rows: Vec<String> },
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
