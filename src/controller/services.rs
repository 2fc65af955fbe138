//! What the controller needs but the static site keeps out of its first download: translations, and file formats.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::saved::SavedGame;
use super::{transcripts, words};
use crate::language::Language;
use crate::rules::Game;

pub trait Services: Debug + Sync {
    /// A language's phrases, as JSON.
    fn catalogue(&self, language: Language) -> String;

    /// Reads a game in any form. `current` is the game where the text names none.
    fn read(&self, text: &str, current: Game, number: Option<usize>, language: Language) -> Reading;

    /// The whole game as SGF, if it has that form.
    fn sgf(&self, saved: &SavedGame) -> Option<String>;
}

/// What a text held. Its messages are already worded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Reading {
    /// The game has yet to be given an id and players.
    Game {
        saved: Box<SavedGame>,
        row_one_at_bottom: Option<bool>,
        remarks: Vec<String>,
    },
    Refused {
        reason: String,
    },
}

/// The services as they are compiled into a program.
#[derive(Debug)]
pub struct Builtin;

impl Services for Builtin {
    fn catalogue(&self, language: Language) -> String {
        words::catalogue(language).into()
    }

    fn read(&self, text: &str, current: Game, number: Option<usize>, language: Language) -> Reading {
        let refusal = |error: crate::error::Error| Reading::Refused { reason: error.worded(language) };
        transcripts::read(text, current, number, language).unwrap_or_else(refusal)
    }

    fn sgf(&self, saved: &SavedGame) -> Option<String> {
        transcripts::sgf(saved)
    }
}
