//! Moves and results, put into words.

use super::messages::{Power, Step};
use super::words::Words;
use crate::rules::{Ending, Move, Outcome, Position, Record, Side, Special};

/// The number in reading order of the cell that a legal move fills.
pub(super) fn landing_cell(position: &Position, chosen: Move) -> Option<usize> {
    position.landing(chosen).map(|(row, column)| row * position.game().columns() + column)
}

pub(super) fn power(position: &Position, row: usize, column: usize) -> Option<Power> {
    position.special(row, column).map(|special| match special {
        Special::Mystic => Power::Mystic,
        Special::Bomb => Power::Bomb,
        Special::Sabotage => Power::Sabotage,
    })
}

/// A move as a sentence names it: "column 3" or "f1".
pub(super) fn move_phrase(words: &Words, position: &Position, name: &str) -> String {
    match position.game().has_gravity() {
        true => words.fill("move.column", &[("column", &name)]),
        _ if name == "pass" => words.get("move.pass"),
        _ => name.to_owned(),
    }
}

pub(super) fn step(words: &Words, before: &Position, chosen: Move, after: &Position) -> Step {
    let side = before.side_to_move();
    let power = before.landing(chosen).and_then(|(row, column)| power(before, row, column));
    let cleared: Vec<_> = (before.game().places().enumerate())
        .filter(|&(_, (row, column))| after.stone(row, column).is_none())
        .filter_map(|(cell, (row, column))| Some((cell, before.stone(row, column)?.into())))
        .collect();
    let (mover, other) = (words.side(side), words.side(!side));
    let phrase = move_phrase(words, before, &chosen.to_string());
    let say = |key| words.fill(key, &[("side", &mover), ("other", &other), ("move", &phrase), ("n", &cleared.len())]);
    let remark = match power {
        None => (chosen == Move::PASS).then_some("remark.pass"),
        Some(Power::Mystic) => after.outcome().is_none().then_some("remark.mystic"),
        Some(Power::Bomb) if cleared.is_empty() => Some("remark.dud"),
        Some(Power::Bomb) => Some("remark.bomb"),
        Some(Power::Sabotage) => Some("remark.sabotage"),
    };
    let (text, remark) = (say(if chosen == Move::PASS { "step.passed" } else { "step.played" }), remark.map(say));
    Step { side: side.into(), cell: landing_cell(before, chosen), power, cleared, text, remark }
}

/// Why a person may not play on a cell.
pub(super) fn objection(words: &Words, position: &Position, row: usize, column: usize) -> String {
    let key = if position.game().has_gravity() {
        "notice.full"
    } else if position.stone(row, column).is_some() {
        "notice.taken"
    } else if position.phase() == Some(phase_of(row, column)) {
        "notice.alone"
    } else {
        "notice.phase"
    };
    let (cell, phase) = (Move::on_cell(row, column), phase_of(row, column));
    words.fill(key, &[("column", &(column + 1)), ("cell", &cell), ("phase", &phase)])
}

/// The phase in which a cell of Trinity can be played.
pub(super) fn phase_of(row: usize, column: usize) -> usize {
    (row + column) % 3
}

/// How a finished game ended. `person` is the side of someone who played the computer.
pub(super) fn result(words: &Words, record: &Record, person: Option<Side>) -> String {
    match (record.outcome(), record.ending()) {
        (Some(Outcome::Win(side)), ending) => {
            let key = match ending {
                Some(Ending::Full) => "status.winOnRuns",
                _ if person == Some(side) => "status.youWin",
                _ => "status.win",
            };
            words.fill(key, &[("side", &words.side(side))])
        }
        (_, Some(Ending::Repetition)) => words.get("status.repetition"),
        (_, Some(Ending::Length)) => words.get("status.length"),
        _ => words.get("status.draw"),
    }
}
