//! Moves and results, put into words.

use inarow_core::error::Error;
use inarow_core::language::Phrase;
use inarow_core::rules::{Ending, Game, IllegalMove, Move, Outcome, Position, PositionError, Record, Side, Special};

use crate::game::Termination;
use crate::messages::{Colour, PlayedMove, Power};
use crate::words::Words;

/// The number in reading order of the cell that a legal move fills.
pub(crate) fn landing_cell(position: &Position, chosen: Move) -> Option<usize> {
    position.landing(chosen).map(|place| position.game().index_of(place))
}

/// The same for a move's name.
pub(crate) fn named_cell(position: &Position, name: &str) -> Option<usize> {
    landing_cell(position, position.parse_move(name).ok()?)
}

pub(crate) fn power(position: &Position, row: usize, column: usize) -> Option<Power> {
    position.special(row, column).map(|special| match special {
        Special::Mystic => Power::Mystic,
        Special::Bomb => Power::Bomb,
        Special::Sabotage => Power::Sabotage,
    })
}

/// A move as a sentence names it: "column 3" or "f1".
pub(crate) fn move_phrase(words: &Words, game: Game, name: &str) -> String {
    if game.has_gravity() {
        words.fill("move.column", &[("column", &name)])
    } else if name == Move::PASS.to_string() {
        words.get("move.pass")
    } else {
        name.to_owned()
    }
}

pub(crate) fn played_move(words: &Words, before: &Position, chosen: Move, after: &Position) -> PlayedMove {
    let side = before.side_to_move();
    let power = before.landing(chosen).and_then(|(row, column)| power(before, row, column));
    let cleared = if power == Some(Power::Bomb) { removed_stones(before, after) } else { Vec::new() };
    let key = if chosen == Move::PASS { "step.passed" } else { "step.played" };
    let phrase = move_phrase(words, before.game(), &chosen.to_string());
    let text = words.fill(key, &[("side", &words.side(side)), ("move", &phrase)]);
    PlayedMove { side: side.into(), cell: landing_cell(before, chosen), power, cleared, text }
}

fn removed_stones(before: &Position, after: &Position) -> Vec<(usize, Colour)> {
    let mut removed = Vec::new();
    for (cell, (row, column)) in before.game().places().enumerate() {
        if let (Some(stone), None) = (before.stone(row, column), after.stone(row, column)) {
            removed.push((cell, stone.into()));
        }
    }
    removed
}

fn move_at(words: &Words, record: &Record, index: usize) -> PlayedMove {
    played_move(words, &record.positions()[index], record.moves()[index], &record.positions()[index + 1])
}

/// Where a game stands, for someone who has jumped there and cannot see the board.
pub(crate) fn last_move(words: &Words, record: &Record) -> String {
    match record.moves().len() {
        0 => words.get("jump.start"),
        count => words.fill("jump.move", &[("number", &count), ("played", &move_at(words, record, count - 1).text)]),
    }
}

/// The indices of the moves of the last few turns, the latest first. A turn is a run of one side's moves.
pub(crate) fn last_turns(record: &Record, turns: usize) -> Vec<usize> {
    let movers = &record.positions()[..record.moves().len()];
    let runs = movers.chunk_by(|one, next| one.side_to_move() == next.side_to_move());
    let count = runs.rev().take(turns).map(<[_]>::len).sum();
    (0..movers.len()).rev().take(count).collect()
}

/// What a newcomer needs to be told about the latest odd move, until its player's next turn begins.
pub(crate) fn remark(words: &Words, record: &Record) -> Option<String> {
    // Under a result, only the move that ended the game is news.
    let most = if record.outcome().is_some() { 1 } else { usize::MAX };
    last_turns(record, 2).into_iter().take(most).find_map(|index| {
        let played = move_at(words, record, index);
        let chosen = record.moves()[index];
        let is_pending = index + 1 == record.moves().len() && record.outcome().is_none();
        let key = match played.power {
            None if chosen == Move::PASS && record.game().has_forced_passes() => "remark.pass",
            Some(Power::Mystic) if is_pending => "remark.mystic",
            None | Some(Power::Mystic) => return None,
            Some(Power::Bomb) if played.cleared.is_empty() => "remark.dud",
            Some(Power::Bomb) => "remark.bomb",
            Some(Power::Sabotage) => "remark.sabotage",
        };
        let mover = words.side(played.side);
        let other = words.side(!Side::from(played.side));
        Some(words.fill(key, &[("side", &mover), ("other", &other), ("cell", &chosen), ("n", &played.cleared.len())]))
    })
}

/// How a finished game ended.
pub(crate) fn result(words: &Words, record: &Record, person_won: bool) -> String {
    match (record.outcome(), record.ending()) {
        (Some(Outcome::Win(side)), ending) => {
            let key = match ending {
                Some(Ending::Full) => "status.winOnRuns",
                _ if person_won => "status.youWin",
                _ => "status.win",
            };
            words.fill(key, &[("side", &words.side(side))])
        }
        (_, Some(Ending::Repetition)) => words.get("status.repetition"),
        (_, Some(Ending::Length)) => words.get("status.length"),
        _ if record.position().empty_cells() > 0 => words.get("status.noPoint"),
        _ => words.get("status.draw"),
    }
}

/// How a game ended off the board.
pub(crate) fn termination(words: &Words, outcome: Outcome, termination: Termination) -> String {
    let Outcome::Win(side) = outcome else { return words.get("status.agreement") };
    let key = if termination == Termination::Time { "status.winOnTime" } else { "status.resigned" };
    words.fill(key, &[("side", &words.side(side)), ("other", &words.side(!side))])
}

/// The counts that decided a full board, in a game that has them.
pub(crate) fn runs(words: &Words, record: &Record) -> Option<String> {
    if record.ending() != Some(Ending::Full) {
        return None;
    }
    let [x, o] = Side::BOTH.map(|side| record.position().runs_of_four(side));
    Some(words.fill("remark.runs", &[("x", &x?), ("o", &o?)]))
}

/// The library's reason for a refusal. Where it would use notation for what is on the board, this uses the screen's terms.
pub(crate) fn reason(words: &Words, game: Game, error: &Error) -> String {
    let Some(PositionError::TwoLines { x, o }) = error.cause() else { return worded(words, error) };
    let place = |cell: &Move| {
        let name = game.move_at_place(cell.row().unwrap_or(0), cell.column().unwrap_or(0));
        move_phrase(words, game, &name.to_string())
    };
    words.fill("edit.twoLines", &[("x", &place(x)), ("o", &place(o))])
}

/// The library calls the sides `x` and `o`.
fn worded(words: &Words, error: &Error) -> String {
    let text = error.worded(words.language());
    let Some(cause @ IllegalMove::GameWon { winner }) = error.cause() else { return text };
    text.replace(&cause.worded(words.language()), &words.fill("fault.gameWon", &[("side", &words.side(*winner))]))
}

/// One of the library's messages as a sentence. A cell's name keeps its case.
pub(crate) fn sentence(words: &Words, message: &Error) -> String {
    let mut text = worded(words, message);
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(|symbol: char| symbol.is_ascii_digit()));
    if !is_name && let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
