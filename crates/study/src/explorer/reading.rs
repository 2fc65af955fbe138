//! The games in a file's bytes, whatever its form. The page's saved games are one more.

use inarow_core::error::{Error, Result};
use inarow_core::formats::{self, FormatError, Numbered, Transcript, Wanted};
use inarow_core::rules::{Move, Outcome, Record, Side};
use inarow_core::text::{Decoder, charset_of};
use serde_json::Value;

/// The text of a file, unless it is of a binary form.
pub fn text_of(name: &str, bytes: &[u8], decode: Decoder) -> Option<String> {
    (!formats::is_binary(name, bytes)).then(|| decode(bytes, charset_of(bytes)))
}

/// Visits every game of a file, or why it cannot be read.
pub fn each_game(name: &str, bytes: &[u8], decode: Decoder, wanted: Wanted, visit: &mut dyn FnMut(Numbered)) {
    let Some(text) = text_of(name, bytes, decode) else {
        return visit(Numbered { number: 1, read: formats::read_binary(name, bytes, decode, wanted) });
    };
    match saved_games(&text) {
        Some(games) => {
            games.iter().zip(1..).for_each(|(game, number)| visit(Numbered { number, read: saved_game(game) }))
        }
        None => formats::read_all(&text, wanted).for_each(visit),
    }
}

/// The one game of a file that is wanted.
pub fn read_game(name: &str, bytes: &[u8], decode: Decoder, wanted: Wanted) -> Result<Transcript> {
    let Some(text) = text_of(name, bytes, decode) else { return formats::read_binary(name, bytes, decode, wanted) };
    let Some(games) = saved_games(&text) else { return formats::read(&text, wanted) };
    let number = wanted.number.unwrap_or(1);
    saved_game(games.get(number.wrapping_sub(1)).ok_or(FormatError::NoSuchGame { number, found: games.len() })?)
}

/// The games of a backup, or the one that was exported.
fn saved_games(text: &str) -> Option<Vec<Value>> {
    if !text.trim_start().starts_with('{') || !text.contains("\"inarow-games\"") && !text.contains("\"lines\"") {
        return None;
    }
    let mut whole: Value = serde_json::from_str(text).ok()?;
    match whole.get_mut("games").and_then(Value::as_array_mut) {
        Some(entries) => Some(entries.iter_mut().filter_map(|entry| entry.get_mut("saved")).map(Value::take).collect()),
        None => Some(vec![whole]),
    }
}

/// The moves that were played, which every version has under the same names.
fn saved_game(saved: &Value) -> Result<Transcript> {
    let text = |key| saved[key].as_str().ok_or_else(|| Error::from(FormatError::Malformed { form: "JSON" }));
    let mut record = Record::parse(text("game")?.parse()?, text("start")?)?;
    for name in text("played")?.split_whitespace() {
        record.play_recorded(Move::parse(record.game(), name)?)?;
    }
    let seats = if saved["kind"] == "record" { "names" } else { "players" };
    Ok(Transcript {
        players: [0, 1].map(|side| saved[seats][side].as_str().map(Into::into)),
        date: saved["date"].as_str().map(Into::into),
        result: saved["result"].as_object().map(|_| match saved["result"]["winner"].as_str() {
            Some("x") => Outcome::Win(Side::X),
            Some("o") => Outcome::Win(Side::O),
            _ => Outcome::Draw,
        }),
        ..Transcript::from(&record)
    })
}
