//! A position on one line, with a word about the game that it fits if it does not fit this one.

use super::errors::suggesting;
use super::five::{EXACT, FREESTYLE, five};
use super::stones::games_of_size;
use super::{FormatError, Transcript, Wanted, cell_row, words};
use crate::error::{Error, Result};
use crate::rules::{Game, IllegalMove, Move, MoveError, NotationError, Record};

pub(super) fn read(line: &str, wanted: Wanted) -> Result<Transcript> {
    let game = wanted.presumed();
    let is_link = line.contains('?');
    let error = match Record::parse_any(if is_link { wanted.game } else { Some(game) }, line) {
        Ok(record) => return Ok(Transcript::from(&record)),
        Err(error) if is_link => return Err(error),
        Err(error) => error,
    };
    if let Some(read) = cell_row::read(line, wanted) {
        return read;
    }
    if let Some(readings) = pairs_in_two_ways(line, game) {
        return Err(readings.into());
    }
    let others = other_games(line, game, &error).into_iter().filter(|&other| other != game);
    match others.filter_map(|other| Record::parse(other, line).ok()).next() {
        // On the screen nobody chose the game for this text, and a position string shows its own size.
        Some(record) if wanted.game.is_none() && wanted.current.is_some() && line.contains('/') => {
            Ok(Transcript::from(&record))
        }
        _ if matches!(error.cause(), Some(NotationError::PerhapsTrinity { .. })) => Err(error),
        fitting => Err(suggesting(error, fitting.map(|record| record.game()))),
    }
}

/// The games that are worth trying after this error. A move that merely breaks a rule is no sign of another game.
fn other_games(line: &str, game: Game, error: &Error) -> Vec<Game> {
    if let Some(board) = words(line).next().filter(|word| word.contains('/')) {
        let top = board.split('/').next().unwrap_or_default();
        let gaps = top.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|run| run.parse::<u8>().ok());
        let columns = gaps.map(usize::from).sum::<usize>() + top.chars().filter(char::is_ascii_alphabetic).count();
        let rows = board.split('/').count();
        let is_other_size = (columns, rows) != (game.columns(), game.rows());
        return if is_other_size || error.cause::<NotationError>().is_some() {
            games_of_size(columns, rows)
        } else {
            vec![]
        };
    }
    match error.cause() {
        Some(IllegalMove::GameWon { .. }) if game.is_five_in_a_row() => {
            Vec::from_iter(five((game.columns(), game.rows()), EXACT))
        }
        _ if error.cause::<MoveError>().is_some() => {
            Game::named().filter(|other| other.line_length() > 3).chain(five((20, 20), FREESTYLE)).collect()
        }
        _ => Vec::new(),
    }
}

/// Pairs of numbers on a free board, which some count from 0 with the row first and others from 1 with the column.
fn pairs_in_two_ways(line: &str, game: Game) -> Option<FormatError> {
    let numbers = words(line).map(|word| word.trim_matches(['(', ')']).parse().ok()).collect::<Option<Vec<usize>>>()?;
    let (pairs, []) = numbers.as_chunks::<2>() else { return None };
    let reading = |place: fn([usize; 2]) -> Option<(usize, usize)>| {
        let on_board = |&(row, column): &(usize, usize)| row < game.rows() && column < game.columns();
        let name = |&pair| place(pair).filter(on_board).map(|(row, column)| Move::on_cell(row, column).to_string());
        Some(format!("'{}'", pairs.iter().map(name).collect::<Option<Vec<_>>>()?.join(" ")))
    };
    let from_zero = reading(|[row, column]| Some((row, column))).filter(|_| !game.has_gravity())?;
    let from_one = reading(|[x, y]| Some((y.checked_sub(1)?, x.checked_sub(1)?)))?;
    Some(FormatError::PairsInTwoWays { from_zero, from_one })
}
