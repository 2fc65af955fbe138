//! Reads an exported game of any version. The page migrates those that it stores before it sends them.

use inarow_core::error::Result;
use serde::Deserialize;

use super::saved::{GameKind, GameResult, SavedGame, SavedLine, VERSION};
use crate::errors::Refusal;
use crate::messages::Colour;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Here `players` followed the page's settings, and only the result knew who had played.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version1 {
    id: String,
    game: String,
    start: String,
    lines: Vec<SavedLine>,
    played: String,
    players: [String; 2],
    result: Option<Result1>,
    names: [Option<String>; 2],
    date: Option<String>,
    row_one_at_bottom: bool,
}

#[derive(Deserialize)]
struct Result1 {
    winner: Option<Colour>,
    players: Option<[String; 2]>,
}

impl From<Version1> for SavedGame {
    fn from(old: Version1) -> Self {
        let result = old.result.as_ref().map(|result| GameResult { winner: result.winner });
        let counted = old.result.and_then(|result| result.players);
        let is_record = counted.is_none() && (result.is_some() || old.names != [None, None]);
        Self {
            version: VERSION,
            id: old.id,
            game: old.game,
            start: old.start,
            lines: old.lines,
            played: old.played,
            players: counted.unwrap_or(old.players),
            kind: if is_record { GameKind::Record } else { GameKind::Scored },
            result,
            names: old.names,
            date: old.date,
            opening: None,
            termination: None,
            clock: None,
            shared: None,
            own_side: None,
            row_one_at_bottom: old.row_one_at_bottom,
        }
    }
}

impl SavedGame {
    pub fn from_json(text: &str) -> Result<Self> {
        let damaged = |error: serde_json::Error| Refusal::DamagedGame { line: error.line(), column: error.column() };
        let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
        match version {
            1 => Ok(serde_json::from_str::<Version1>(text).map_err(damaged)?.into()),
            // Version 2 lacks only the lines' properties.
            2 | VERSION => Ok(Self { version: VERSION, ..serde_json::from_str(text).map_err(damaged)? }),
            _ => Err(Refusal::NewerVersion { version }.into()),
        }
    }
}
