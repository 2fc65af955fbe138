//! Our own games in JSON: the lines of a match file, and what `play --json` prints.

use serde_json::Value;

use super::{bad_value, parse};
use crate::error::Result;
use crate::formats::errors::suggesting;
use crate::formats::lines::Line;
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Outcome, Record, Side};

/// Lines are in the order in which the games ended, so a game's number is its `index` plus one.
pub(super) fn read(
    header: &Value,
    mut lines: impl Iterator<Item = Result<Line>>,
    wanted: Wanted,
) -> Result<Transcript> {
    let number = wanted.number.unwrap_or(1);
    let mut highest = 0;
    while let Some(line) = lines.next().transpose()? {
        let object = parse(&line)?;
        let found = number_of(&object, &line)?;
        if found == number {
            let transcript =
                game_in(&object, &header["settings"]["game"], wanted).map_err(|error| line.fault(error))?;
            return Ok(Transcript { has_more: highest > number || lines.next().is_some(), ..transcript });
        }
        highest = highest.max(found);
    }
    let fault = match highest {
        0 => FormatError::NoGame,
        _ if number < highest => FormatError::Unfinished { number },
        _ => FormatError::NoSuchGame { number, found: highest },
    };
    Err(fault.into())
}

pub(super) fn number_of(object: &Value, line: &Line) -> Result<usize> {
    let index = object["index"].as_u64().ok_or_else(|| line.fault(bad_value("index", &object["index"])))?;
    Ok(usize::try_from(index).unwrap_or(usize::MAX).saturating_add(1))
}

pub(super) fn game_in(object: &Value, game: &Value, wanted: Wanted) -> Result<Transcript> {
    let named: Option<Game> = game.as_str().map(str::parse).transpose()?;
    let start = object["start"].as_str().ok_or_else(|| bad_value("start", &object["start"]))?;
    let moves = object["moves"].as_array().ok_or_else(|| bad_value("moves", &object["moves"]))?;
    let moves = moves.iter().map(|name| name.as_str().ok_or_else(|| bad_value("moves", name)));
    let text = format!("{start} moves {}", moves.collect::<Result<Vec<_>>>()?.join(" "));
    let game = wanted.game.or(named).unwrap_or(wanted.presumed());
    let record = Record::parse(game, &text).map_err(|error| suggesting(error, named.filter(|&named| named != game)))?;
    Ok(Transcript {
        players: ["x", "o"].map(|side| object[side].as_str().and_then(stated)),
        result: match object["winner"].as_str() {
            Some("x") => Some(Outcome::Win(Side::X)),
            Some("o") => Some(Outcome::Win(Side::O)),
            Some("draw") => Some(Outcome::Draw),
            _ => record.outcome(),
        },
        ..Transcript::from(&record)
    })
}
