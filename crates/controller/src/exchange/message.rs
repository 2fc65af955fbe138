//! The link of a shared game. By message it holds the whole game, and whoever has no copy yet takes the seat that is to act.

use std::borrow::Cow;

use inarow_core::error::Result;
use inarow_core::referee::Seat;
use inarow_core::rules::{Game, Outcome, Position, Record};

use crate::errors::Refusal;
use crate::game::{SharedGame, Table, Way};

const NAME_FIELDS: [&str; 2] = ["first", "second"];
const ACTION_SEPARATOR: &str = "_";
const LONGEST_ID: usize = 40;

/// The query of a table's link, with its `?`.
pub(crate) fn table_query(table: &Table) -> String {
    let shared = table.shared();
    let mut query = form_urlencoded::Serializer::for_suffix(String::from("?"), 1);
    if shared.way == Way::Host {
        return query.append_pair("play", &shared.id).finish();
    }
    let game = table.record().game();
    let start = Record::new(*table.record().start());
    let resigner = match (shared.ending, table.outcome()) {
        (Some(_), Some(Outcome::Win(winner))) => NAME_FIELDS[table.referee().seat_of(!winner) as usize],
        _ => "",
    };
    let fields = [
        ("game", shared.game.clone()),
        ("start", if *start.start() == Position::new(game) { String::new() } else { start.to_string() }),
        ("rule", shared.rule.clone().unwrap_or_default()),
        (NAME_FIELDS[0], shared.names[0].clone()),
        (NAME_FIELDS[1], shared.names[1].clone()),
        ("actions", shared.actions.join(ACTION_SEPARATOR)),
        ("resigned", resigner.into()),
        // It comes last, so that a link that has been cut short is not taken for an earlier one.
        ("message", shared.id.clone()),
    ];
    query.extend_pairs(fields.iter().filter(|(_, value)| !value.is_empty())).finish()
}

/// A link's game, in which nobody is seated yet.
pub(crate) fn read_message(query: &str) -> Result<Table> {
    let fields = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    let field = |name: &str| { fields }.find(|(key, _)| key == name).map(|(_, value)| Cow::into_owned(value));
    let id = field("message").filter(|id| (1..=LONGEST_ID).contains(&id.len())).ok_or(Refusal::NoMessage)?;
    let actions = field("actions").unwrap_or_default();
    let mut table = Table::new(SharedGame {
        way: Way::Message,
        id,
        game: field("game").unwrap_or_else(|| Game::default().to_string()),
        start: field("start").unwrap_or_default(),
        rule: field("rule"),
        actions: actions.split(ACTION_SEPARATOR).filter(|action| !action.is_empty()).map(Into::into).collect(),
        names: NAME_FIELDS.map(|name| field(name).unwrap_or_default()),
        seat: None,
        is_open: false,
        ending: None,
    })?;
    if let Some(resigner) = field("resigned") {
        let seat = NAME_FIELDS.iter().position(|&name| name == resigner).ok_or(Refusal::NoMessage)?;
        table.resign(Seat::BOTH[seat]);
    }
    Ok(table)
}
