//! JSON: one object, or one on each line.

use std::io::BufRead;

use serde_json::Value;

use super::{FormatError, Line, MAX_GAME_BYTES, Transcript, Wanted, kaggle, lines, match_file};
use crate::error::{Error, Place, Result, quoted};

/// A match file's first line holds all its openings.
const MAX_LINE_BYTES: usize = 32 << 20;

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut lines = lines(input, MAX_LINE_BYTES).skip_while(is_blank);
    let first = lines.next().ok_or(FormatError::NoGame)??;
    if first.text.len() > MAX_GAME_BYTES && !first.text.contains("\"settings\"") {
        return Err(FormatError::TooLarge { kib: MAX_GAME_BYTES >> 10 }.into());
    }
    let Ok(object) = parse(&first) else {
        let mut whole = first;
        for line in lines {
            whole.text = whole.text + "\n" + &line?.text;
            if whole.text.len() > MAX_GAME_BYTES {
                return Err(FormatError::TooLarge { kib: MAX_GAME_BYTES >> 10 }.into());
            }
        }
        return wanted.only(game_in(&parse(&whole)?, wanted)?);
    };
    let mut lines = lines.filter(|line| !is_blank(line));
    if object.get("settings").is_some() {
        return match_file::read(&object, &mut lines, wanted);
    }
    let mut first = Some(Ok(first));
    let (line, has_more) = wanted.pick(|| first.take().or_else(|| lines.next()).transpose())?;
    Ok(Transcript { has_more, ..game_in(&parse(&line)?, wanted)? })
}

fn is_blank(line: &Result<Line>) -> bool {
    line.as_ref().is_ok_and(|line| line.text.trim().is_empty())
}

/// Also takes a dictionary as Python prints it.
pub(super) fn parse(line: &Line) -> Result<Value> {
    let as_json = || line.text.replace('\'', "\"").replace("None", "null");
    serde_json::from_str(&line.text).or_else(|error| {
        let place = Place::Line { number: line.number + error.line().saturating_sub(1) };
        serde_json::from_str(&as_json()).map_err(|_| Error::from(FormatError::Malformed { form: "JSON" }).at(place))
    })
}

fn game_in(object: &Value, wanted: Wanted) -> Result<Transcript> {
    if object.get("steps").is_some() {
        kaggle::replay(object, wanted)
    } else if object.get("board").or(object.get("observation")).is_some() {
        kaggle::observation(object, wanted)
    } else if object.get("start").and(object.get("moves")).is_some() {
        match_file::game_in(object, &object["game"], wanted)
    } else {
        Err(FormatError::UnknownJson.into())
    }
}

pub(super) fn bad_value(name: &str, value: &Value) -> Error {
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
