//! Our own games in JSON: the lines of a match file, and what `play --json` prints.

use serde_json::Value;

use super::errors::suggesting;
use super::json::{bad_value, parse};
use super::transcript::stated;
use super::{FormatError, Line, Transcript, Wanted};
use crate::error::Result;
use crate::rules::{Game, Outcome, Record, Side};

/// Lines are in the order in which the games ended, so a game's number is its `index` plus one.
pub(super) fn read(
    header: &Value,
    lines: &mut dyn Iterator<Item = Result<Line>>,
    wanted: Wanted,
) -> Result<Transcript> {
    let (mut found, mut last) = (0, 0);
    while let Some(line) = lines.next().transpose()? {
        let object = parse(&line)?;
        let index = object["index"].as_u64().ok_or_else(|| line.fault(bad_value("index", &object["index"])))?;
        let number = usize::try_from(index).unwrap_or(usize::MAX).saturating_add(1);
        if number == wanted.number.unwrap_or(1) {
            let transcript =
                game_in(&object, &header["settings"]["game"], wanted).map_err(|error| line.fault(error))?;
            return Ok(Transcript { has_more: last > number || lines.next().is_some(), ..transcript });
        }
        (found, last) = (found + 1, last.max(number));
    }
    let number = wanted.number.unwrap_or(1);
    Err(match found {
        0 => FormatError::NoGame,
        _ if number < last => FormatError::Unfinished { number },
        _ => FormatError::NoSuchGame { number, found: last },
    }
    .into())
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
