//! JSON: one object, or one on each line.

mod kaggle;
mod match_file;

use std::io::BufRead;

use serde_json::Value;

use super::lines::{Line, lines, too_large};
use super::{FormatError, MAX_GAME_BYTES, Numbered, Transcript, Wanted};
use crate::error::{Error, Place, Result, quoted};

/// A match file's first line holds all its openings.
const MAX_LINE_BYTES: usize = 32 << 20;

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut lines = lines(input, MAX_LINE_BYTES).skip_while(is_blank);
    let first = lines.next().ok_or(FormatError::NoGame)??;
    if first.text.len() > MAX_GAME_BYTES && !first.text.contains("\"settings\"") {
        return Err(too_large(MAX_GAME_BYTES));
    }
    let Ok(object) = parse(&first) else {
        return wanted.only(game_in(&parse(&joined(first, lines)?)?, wanted)?);
    };
    let lines = lines.filter(|line| !is_blank(line));
    if object.get("settings").is_some() {
        return match_file::read(&object, lines, wanted);
    }
    let picked = wanted.pick(std::iter::once(Ok(first)).chain(lines))?;
    Ok(Transcript { has_more: picked.has_more, ..game_in(&parse(&picked.game)?, wanted)? })
}

/// The games of a text that has an object on each line.
pub(super) fn read_all(text: &str, wanted: Wanted) -> impl Iterator<Item = Numbered> {
    let mut lines = lines(text.as_bytes(), MAX_LINE_BYTES).filter(|line| !is_blank(line)).peekable();
    let first = lines.peek().and_then(|line| parse(line.as_ref().ok()?).ok());
    let header = first.filter(|object| object.get("settings").is_some());
    lines.skip(usize::from(header.is_some())).zip(1..).map(move |(line, mut number)| {
        let read = line.and_then(|line| {
            let object = parse(&line)?;
            let game = match &header {
                Some(header) => {
                    number = match_file::number_of(&object, &line)?;
                    match_file::game_in(&object, &header["settings"]["game"], wanted)
                }
                None => game_in(&object, wanted),
            };
            game.map_err(|error| line.fault(error))
        });
        Numbered { number, read }
    })
}

/// An object that is spread over several lines, as one.
fn joined(mut whole: Line, rest: impl Iterator<Item = Result<Line>>) -> Result<Line> {
    for line in rest {
        whole.text = whole.text + "\n" + &line?.text;
        if whole.text.len() > MAX_GAME_BYTES {
            return Err(too_large(MAX_GAME_BYTES));
        }
    }
    Ok(whole)
}

fn is_blank(line: &Result<Line>) -> bool {
    line.as_ref().is_ok_and(|line| line.text.trim().is_empty())
}

/// Also takes a dictionary as Python prints it.
fn parse(line: &Line) -> Result<Value> {
    let as_json = || line.text.replace('\'', "\"").replace("None", "null");
    serde_json::from_str(&line.text).or_else(|error| {
        let place = Place::Line { number: line.number + error.line().saturating_sub(1) };
        serde_json::from_str(&as_json()).map_err(|_| Error::from(FormatError::Malformed { form: "JSON" }).at(place))
    })
}

fn game_in(object: &Value, wanted: Wanted) -> Result<Transcript> {
    let has = |key: &str| object.get(key).is_some();
    if has("steps") {
        kaggle::replay(object, wanted)
    } else if has("board") || has("observation") {
        kaggle::observation(object, wanted)
    } else if has("start") && has("moves") {
        match_file::game_in(object, &object["game"], wanted)
    } else {
        Err(FormatError::UnknownJson.into())
    }
}

fn bad_value(name: &str, value: &Value) -> Error {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Array(_) => "[…]".into(),
        Value::Object(_) => "{…}".into(),
        Value::Number(number) => number.as_i64().map_or("…".into(), |whole| whole.to_string()),
        Value::Bool(truth) => truth.to_string(),
        Value::Null => "null".into(),
    };
    FormatError::BadValue { name: name.into(), text: quoted(&text) }.into()
}
