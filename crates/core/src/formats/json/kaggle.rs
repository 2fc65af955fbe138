//! Kaggle's ConnectX. A board is a flat list, top row first, with 0 for empty and 1 and 2 for the sides.

use serde_json::Value;

use super::bad_value;
use crate::error::{Place, Result};
use crate::formats::errors::suggesting;
use crate::formats::five::Size;
use crate::formats::stones::{Stones, side_by_count};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Outcome, Position, Record, Side};

/// An observation, alone or beside its configuration.
pub(super) fn observation(object: &Value, wanted: Wanted) -> Result<Transcript> {
    let observation = object.get("observation").unwrap_or(object);
    let configuration = object.get("configuration").unwrap_or(object);
    position_in(observation, configuration, wanted).map(Transcript::new)
}

/// An episode. Its moves are found from its boards, since an action may have been refused.
pub(super) fn replay(episode: &Value, wanted: Wanted) -> Result<Transcript> {
    let steps = episode["steps"].as_array().and_then(|steps| steps.split_first());
    let (first, later) = steps.ok_or_else(|| bad_value("steps", &episode["steps"]))?;
    let mut record = Record::new(position_in(&first[0]["observation"], &episode["configuration"], wanted)?);
    for step in later {
        let place = Place::Move { number: record.moves().len() + 1 };
        follow(&mut record, &step[0]["observation"]).map_err(|error| error.at(place))?;
    }
    // An agent at fault has no reward at all.
    let reward = |seat: usize| episode["rewards"][seat].as_f64();
    let forfeit = match (reward(0), reward(1)) {
        (Some(_), None) => Some(Outcome::Win(Side::X)),
        (None, Some(_)) => Some(Outcome::Win(Side::O)),
        _ => None,
    };
    Ok(Transcript {
        players: [0, 1].map(|seat| episode["info"]["TeamNames"][seat].as_str().and_then(stated)),
        result: record.outcome().or(forfeit),
        ..Transcript::from(&record)
    })
}

fn follow(record: &mut Record, observation: &Value) -> Result<()> {
    let game = record.game();
    let stones = stones_in(observation)?;
    let change = |position: &Position| {
        game.places().zip(&stones).find(|&((row, column), &stone)| position.stone(row, column) != stone)
    };
    if let Some(((row, column), _)) = change(record.position()) {
        record.play(game.move_at_place(row, column))?;
    }
    if stones.len() != game.cells() || change(record.position()).is_some() {
        return Err(FormatError::NotOneMove.into());
    }
    Ok(())
}

fn position_in(observation: &Value, configuration: &Value, wanted: Wanted) -> Result<Position> {
    let stones = stones_in(observation)?;
    let states_size = configuration.get("columns").is_some();
    let own = match wanted.current {
        Some(current) if !states_size && current.has_gravity() && current.cells() == stones.len() => current,
        _ => configured_game(configuration)?,
    };
    let game = wanted.game.unwrap_or(own);
    if states_size && Size::of(game) != Size::of(own) {
        return Err(FormatError::BoardOfOtherGame { found: own, game }.into());
    }
    let side = match &observation["mark"] {
        Value::Null => side_by_count(&stones)?,
        mark => stone_of("mark", mark)?.ok_or_else(|| bad_value("mark", mark))?,
    };
    let fitting = (own != game && own.cells() == stones.len()).then_some(own);
    Position::from_stones(game, &stones, side, 0, 1).map_err(|error| suggesting(error, fitting))
}

/// What is left out is as in Connect Four.
fn configured_game(configuration: &Value) -> Result<Game> {
    let setting = |key: &str, usual: usize| match &configuration[key] {
        Value::Null => Ok(usual),
        value => value.as_u64().and_then(|size| usize::try_from(size).ok()).ok_or_else(|| bad_value(key, value)),
    };
    let usual = Game::CONNECT4;
    let columns = setting("columns", usual.columns())?;
    let rows = setting("rows", usual.rows())?;
    usual.resized(columns, rows, setting("inarow", usual.line_length())?)
}

fn stones_in(observation: &Value) -> Result<Stones> {
    let cells = observation["board"].as_array().ok_or_else(|| bad_value("board", &observation["board"]))?;
    cells.iter().map(|cell| stone_of("board[]", cell)).collect()
}

/// A board that has been through NumPy may be of floats.
fn stone_of(name: &str, number: &Value) -> Result<Option<Side>> {
    match number.as_f64() {
        Some(0.0) => Ok(None),
        Some(1.0) => Ok(Some(Side::X)),
        Some(2.0) => Ok(Some(Side::O)),
        _ => Err(bad_value(name, number)),
    }
}
