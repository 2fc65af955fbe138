//! The stones that are put on the board before the first move.

use super::bad_value;
use crate::error::{Result, quoted};
use crate::formats::document::properties::{area, properties};
use crate::formats::{Document, FormatError};
use crate::rules::{Game, Position, Record, Side};

/// The properties that add and remove stones.
const STONES: [&str; 3] = ["AB", "AW", "AE"];
/// Our own, for a game whose position has more than stones and a side to move.
pub(super) const WHOLE_POSITION: &str = "POSITION";

/// The nodes from the root to the first move or branch.
pub(super) fn first_nodes(document: &Document, first: usize) -> Vec<usize> {
    let mut nodes = Vec::new();
    for node in document.main_line(first) {
        nodes.push(node);
        if document.play(node).is_some() || document.children(node).nth(1).is_some() {
            break;
        }
    }
    nodes
}

pub(super) fn adds_stones(text: &str) -> bool {
    properties(text).any(|property| STONES.contains(&property.name))
}

/// The position that some nodes' properties set up. `first_mover` overrules what they say of the turn.
pub(super) fn position(text: &str, game: Game, first_mover: Option<Side>) -> Result<Position> {
    let mut stones = vec![None; game.cells()];
    let mut stated_side = None;
    for property in properties(text) {
        let stone = match property.name {
            "AB" => Some(Side::X),
            "AW" => Some(Side::O),
            "AE" => None,
            "PL" => {
                stated_side = Some(side_of(&property.value())?);
                continue;
            }
            WHOLE_POSITION => return Ok(*Record::parse(game, &property.value())?.position()),
            _ => continue,
        };
        for value in property.raw_values().filter(|value| !value.is_empty()) {
            let off_board = || FormatError::OffBoard { text: quoted(value), game };
            for place in area(value).ok_or_else(off_board)? {
                if place.0 >= game.rows() || place.1 >= game.columns() {
                    return Err(off_board().into());
                }
                stones[game.index_of(place)] = stone;
            }
        }
    }
    if !game.stones_show_turn() {
        return Ok(Position::new(game));
    }
    let count = |side| stones.iter().filter(|&&stone| stone == Some(side)).count();
    let with_fewer_stones = if count(Side::X) > count(Side::O) { Side::O } else { Side::X };
    Position::from_stones(game, &stones, first_mover.or(stated_side).unwrap_or(with_fewer_stones), 0, 1)
}

fn side_of(text: &str) -> Result<Side> {
    match text.trim() {
        "B" | "b" | "1" => Ok(Side::X),
        "W" | "w" | "2" => Ok(Side::O),
        _ => Err(bad_value("PL", text)),
    }
}

/// The variations of a tree that is a collection of problems: before any move it forks, and each branch sets up stones.
pub(super) fn problems(document: &Document) -> Vec<usize> {
    let fork = *first_nodes(document, Document::ROOT).last().expect("there is a root");
    let branches: Vec<usize> = document.children(fork).collect();
    let sets_up =
        |&branch: &usize| first_nodes(document, branch).into_iter().any(|node| adds_stones(&document.properties(node)));
    let is_collection = document.play(fork).is_none() && branches.len() > 1 && branches.iter().all(sets_up);
    if is_collection { branches } else { Vec::new() }
}
