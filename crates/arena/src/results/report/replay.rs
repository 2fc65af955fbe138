//! Games as the report's script replays them. It is told what changes, and knows no rules.

use inarow_core::error::Result;
use inarow_core::rules::{Position, Side};
use serde_json::{Value, json};

use crate::matches::{MatchSetup, Played};

/// One character for each cell in reading order: `x`, `o` or `.`.
fn cells(position: &Position) -> impl Iterator<Item = char> {
    position.game().places().map(|(row, column)| match position.stone(row, column) {
        Some(Side::X) => 'x',
        Some(Side::O) => 'o',
        None => '.',
    })
}

/// What all the games share.
pub(super) fn board(setup: &MatchSetup) -> Value {
    let game = setup.game;
    let start = Position::new(setup.game);
    let special = |(row, column)| start.special(row, column).map(|special| format!("{special:?}").to_lowercase());
    json!({
        "name": game.to_string(),
        "columns": game.columns(),
        "rows": game.rows(),
        "drop": game.has_gravity(),
        "specials": game.places().map(special).collect::<Vec<_>>(),
        "players": setup.names,
    })
}

/// A game. Each ply is its mover, its move, and then every cell that changed with its new content: `x:f1:5x`.
pub(super) fn game(played: &Played, setup: &MatchSetup) -> Result<Value> {
    let record = played.replay(setup.game)?;
    let plies = record.positions().windows(2).zip(record.moves()).map(|(step, chosen)| {
        let changed = cells(&step[0]).zip(cells(&step[1])).enumerate().filter(|(_, (before, after))| before != after);
        let changes: String = changed.map(|(cell, (_, stone))| format!(":{cell}{stone}")).collect();
        format!("{}:{chosen}{changes}", step[0].side_to_move())
    });
    let line = record.position().winning_cells().into_iter().map(|place| setup.game.index_of(place));
    Ok(json!({
        "index": played.index,
        "seats": played.seats(setup),
        "winner": played.winner,
        "reason": played.reason,
        "forfeit": played.forfeit().map(|(_, forfeit)| forfeit.to_string()),
        "start": played.start,
        "cells": cells(record.start()).collect::<String>(),
        "opening": played.opening,
        "plies": plies.collect::<Vec<_>>().join(" "),
        "line": line.collect::<Vec<_>>(),
    }))
}
