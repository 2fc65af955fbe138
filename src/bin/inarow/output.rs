//! How the commands word and format what they print.

use std::time::Duration;

use inarow::{Game, Move, Position, Side, Value, Verdict};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value as Json, json};

/// A line of progress on standard error, drawn only on a terminal.
pub fn spinner(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}

/// A count in three digits or so: `950`, `12.3k`, `4.56M`.
pub fn short_count(count: f64) -> String {
    let Some((size, unit)) = [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|&(size, _)| count >= size) else {
        return format!("{count:.0}");
    };
    let scaled = count / size;
    let decimals = 2 - (scaled.log10() as usize).min(2);
    format!("{scaled:.decimals$}{unit}")
}

pub fn per_second(count: u64, elapsed: Duration) -> f64 {
    count as f64 / elapsed.as_secs_f64().max(1e-6)
}

pub fn milliseconds(elapsed: Duration) -> f64 {
    elapsed.as_micros() as f64 / 1000.0
}

pub fn move_names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

/// A side's colour, in the games that have them, or else its letter.
pub fn side_name(game: Game, side: Side) -> &'static str {
    let names = if game.has_gravity() {
        ["Red", "Yellow"]
    } else if game.is_five_in_a_row() {
        ["Black", "White"]
    } else {
        ["X", "O"]
    };
    names[side as usize]
}

/// A value for people: `Red wins in 7 moves`, counting the winner's own moves wherever the sides alternate.
pub fn value_in_words(position: &Position, value: Value) -> String {
    let Some(verdict) = value.verdict() else { return format!("about {value}") };
    verdict.phrase(position.game(), |side| side_name(position.game(), side).into()).to_string()
}

/// The keys `winner`, `plies`, `shortest` and, in drop games, `score`.
pub fn verdict_json(position: &Position, verdict: Option<Verdict>) -> Map<String, Json> {
    let mut keys = Map::new();
    keys.insert("winner".into(), json!(verdict.map(|verdict| verdict.outcome.to_string())));
    keys.insert("plies".into(), json!(verdict.and_then(|verdict| verdict.plies)));
    keys.insert("shortest".into(), json!(verdict.is_some_and(|verdict| verdict.shortest)));
    if position.game().has_scores() {
        keys.insert("score".into(), json!(verdict.and_then(|verdict| verdict.score(position))));
    }
    keys
}

/// An object for each move, with its value for the side to move and what is proven of it.
pub fn moves_json(position: &Position, moves: &[(Move, Option<Value>)]) -> Json {
    let object = |&(legal, value): &(Move, Option<Value>)| {
        let head =
            json!({ "move": legal.to_string(), "value": value.map(|value| value.score(position.side_to_move())) });
        joined_json(head, verdict_json(position, value.and_then(Value::verdict)), json!({}))
    };
    moves.iter().map(object).collect()
}

/// One object with the keys of `before`, `middle` and `after`, in that order.
pub fn joined_json(before: Json, middle: Map<String, Json>, after: Json) -> Json {
    let keys = |object| if let Json::Object(keys) = object { keys } else { Map::new() };
    keys(before).into_iter().chain(middle).chain(keys(after)).collect()
}
