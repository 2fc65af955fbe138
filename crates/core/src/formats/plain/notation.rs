//! A position on one line, with a word about the game that it fits if it does not fit this one.

use super::{cell_row, columns};
use crate::error::{Error, Result};
use crate::formats::errors::suggesting;
use crate::formats::five::{FiveRule, Size, links};
use crate::formats::lines::words;
use crate::formats::stones::games_of_size;
use crate::formats::transcript::stated_result;
use crate::formats::{FormatError, Remark, Transcript, Wanted};
use crate::rules::{Game, IllegalMove, Move, MoveError, NotationError, Record};

pub(super) fn read(line: &str, wanted: Wanted) -> Result<Transcript> {
    if let Some(read) = links::read(line, wanted) {
        return read;
    }
    let is_link = line.contains('?');
    if is_link {
        return Ok(Transcript::from(&Record::parse_any(wanted.game, line)?));
    }
    let game = wanted.presumed();
    let error = match columns::counted_from_one(unbracketed(line), wanted).and_then(|text| Record::parse(game, &text)) {
        Ok(record) => return Ok(with_result(&record, line)),
        Err(error) => error,
    };
    if let Some(read) = cell_row::read(line, wanted) {
        return read;
    }
    if let Some(readings) = pairs_in_two_ways(line, game) {
        return Err(readings.into());
    }
    let mut others = other_games(line, game, &error).into_iter().filter(|&other| other != game);
    match others.find_map(|other| Record::parse(other, line).ok()) {
        // On the screen nobody chose the game for this text, and a position string shows its own size.
        Some(record) if wanted.game.is_none() && wanted.current.is_some() && line.contains('/') => {
            Ok(Transcript::from(&record))
        }
        // Nor did anybody choose it for a list of cells.
        Some(record) if wanted.game.is_none() && wanted.current.is_some() && is_of_other_kind(record.game(), game) => {
            Ok(Transcript { remarks: vec![Remark::ReadAs { game: record.game() }], ..with_result(&record, line) })
        }
        _ if matches!(error.cause(), Some(NotationError::PerhapsTrinity { .. })) => Err(error),
        fitting => Err(suggesting(error, fitting.map(|record| record.game()))),
    }
}

/// A numbered list may end in its result.
pub(in crate::formats) fn with_result(record: &Record, line: &str) -> Transcript {
    let stated = words(line).last().filter(|word| word.len() > 1 && word.contains('-')).and_then(stated_result);
    Transcript { result: record.outcome().or(stated), ..Transcript::from(record) }
}

/// Whether a list that fits one game cannot be a list of another with a slip in it.
fn is_of_other_kind(fitting: Game, shown: Game) -> bool {
    !(fitting.is_five_in_a_row() && shown.is_five_in_a_row())
}

/// The moves in a list as Python prints it, such as `[4, 7, 3]`.
fn unbracketed(line: &str) -> &str {
    let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.filter(|inside| words(inside).next().is_some()).unwrap_or(line)
}

/// The games that are worth trying after this error. A move that merely breaks a rule is no sign of another game.
fn other_games(line: &str, game: Game, error: &Error) -> Vec<Game> {
    if let Some(board) = words(line).next()
        && board.contains('/')
    {
        let size = size_of_position_string(board);
        let is_other = size != Size::of(game) || error.cause::<NotationError>().is_some();
        return if is_other { games_of_size(size) } else { Vec::new() };
    }
    if matches!(error.cause(), Some(IllegalMove::GameWon { .. })) && game.is_five_in_a_row() {
        return Vec::from_iter(FiveRule::Exact.game(Size::of(game)));
    }
    if error.cause::<MoveError>().is_some() {
        let largest = FiveRule::Freestyle.game(Size::square(20));
        return Game::named().filter(|other| other.line_length() > 3).chain(largest).collect();
    }
    Vec::new()
}

fn size_of_position_string(board: &str) -> Size {
    let top = board.split('/').next().unwrap_or_default();
    let gaps = top.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|run| run.parse::<u8>().ok());
    let stones = top.chars().filter(char::is_ascii_alphabetic).count();
    Size { columns: gaps.map(usize::from).sum::<usize>() + stones, rows: board.split('/').count() }
}

/// Pairs of numbers on a free board, which some count from 0 with the row first and others from 1 with the column.
fn pairs_in_two_ways(line: &str, game: Game) -> Option<FormatError> {
    if game.has_gravity() {
        return None;
    }
    let numbers = words(line).map(|word| word.trim_matches(['(', ')']).parse().ok()).collect::<Option<Vec<usize>>>()?;
    let (pairs, []) = numbers.as_chunks::<2>() else { return None };
    let name =
        |row, column| (row < game.rows() && column < game.columns()).then(|| Move::on_cell(row, column).to_string());
    let mut from_zero = Vec::new();
    let mut from_one = Vec::new();
    for &[first, second] in pairs {
        from_zero.push(name(first, second)?);
        from_one.push(name(second.checked_sub(1)?, first.checked_sub(1)?)?);
    }
    let listed = |names: Vec<String>| format!("'{}'", names.join(" "));
    Some(FormatError::PairsInTwoWays { from_zero: listed(from_zero), from_one: listed(from_one) })
}
