//! Move lists whose columns count from 0, as many programs write them.

use std::borrow::Cow;
use std::ops::Range;

use super::list;
use crate::error::{Error, Result};
use crate::formats::lines::words;
use crate::formats::{Remark, Transcript, Wanted};
use crate::rules::Game;

/// What may end a numbered list, and has digits that are no columns.
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5"];

/// The number that a move list gives to the column on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstColumn {
    /// As in Kaggle's actions.
    Zero,
    /// As in our own notation.
    #[default]
    One,
}

impl TryFrom<u8> for FirstColumn {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self> {
        match number {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err(Error::new(format!("columns count from 0 or from 1, not from {number}"))),
        }
    }
}

impl FirstColumn {
    /// The numbers of a game's columns.
    pub(super) fn numbers(self, game: Game) -> Range<usize> {
        match self {
            Self::Zero => 0..game.columns(),
            Self::One => 1..game.columns() + 1,
        }
    }
}

/// Whether a line may have numbered columns. A link is our own, and always counts from 1.
pub(super) fn may_be_in(line: &str, game: Game) -> bool {
    game.has_gravity() && !line.contains('?') && line.contains(|symbol: char| symbol.is_ascii_digit())
}

/// How a line counts its columns, if nobody has said and it is a game in only one of the two ways.
pub(super) fn shown_by(line: &str, wanted: Wanted) -> Option<FirstColumn> {
    let game = wanted.presumed();
    let is_outermost =
        |symbol: char| symbol.to_digit(10).is_some_and(|digit| [0, game.columns()].contains(&(digit as usize)));
    if wanted.columns_from.is_some() || !may_be_in(line, game) || !line.contains(is_outermost) {
        return None;
    }
    let is_game = |wanted| list::read_line(line, wanted).is_ok();
    match (is_game(wanted.counting_from(FirstColumn::Zero)), is_game(wanted)) {
        (true, false) => Some(FirstColumn::Zero),
        (false, true) => Some(FirstColumn::One),
        _ => None,
    }
}

pub(super) fn as_shown(wanted: Wanted, shown: Option<FirstColumn>) -> Wanted {
    Wanted { columns_from: wanted.columns_from.or(shown), ..wanted }
}

/// Says so if the moves were found to count from 0.
pub(super) fn remarked(mut transcript: Transcript, shown: Option<FirstColumn>) -> Transcript {
    if shown == Some(FirstColumn::Zero) && !transcript.nodes.is_empty() {
        transcript.remarks.push(Remark::ColumnsFromZero);
    }
    transcript
}

/// The error, and how to ask for columns from 0 if the line seems to have them.
pub(in crate::formats) fn with_advice_on_columns(error: Error, line: &str, wanted: Wanted) -> Error {
    if shown_by(line, wanted) != Some(FirstColumn::Zero) {
        return error;
    }
    Error::new(format!("{error}; if these count from 0, pass --columns-from 0, or in Python columns_from=0"))
}

/// A position as our own notation writes it.
pub(super) fn counted_from_one(line: &str, wanted: Wanted) -> Result<Cow<'_, str>> {
    let game = wanted.presumed();
    if wanted.columns_from != Some(FirstColumn::Zero) || !may_be_in(line, game) {
        return Ok(line.into());
    }
    let words: Vec<&str> = words(line).collect();
    let (start, moves) = match words.iter().position(|word| word.eq_ignore_ascii_case("moves")) {
        Some(index) => words.split_at(index + 1),
        None if words[0].contains('/') => return Ok(line.into()),
        None => words.split_at(0),
    };
    let is_numbered = moves.first().is_some_and(|word| word.contains(['.', ')']));
    let mut renumbered = start.join(" ");
    for &word in moves {
        renumbered.push(' ');
        if is_numbered && RESULTS.contains(&word) {
            renumbered += word;
        } else {
            // Counted from 0, ten columns are single digits too.
            let run_together = game.has_digit_moves() || (game.columns() == 10 && (is_numbered || moves.len() == 1));
            renumbered += &word_from_one(word, game, run_together)?;
        }
    }
    Ok(renumbered.into())
}

/// Leaves alone a move's number, as in `2.`, and the row after a letter.
fn word_from_one(word: &str, game: Game, digits_run_together: bool) -> Result<String> {
    if !word.starts_with(|symbol: char| symbol.is_ascii_alphanumeric()) {
        return Ok(word.into());
    }
    let (number, mut moves) = word.split_at(word.rfind(['.', ')']).map_or(0, |index| index + 1));
    let mut renumbered = number.to_owned();
    let mut is_after_letter = false;
    while let Some(symbol) = moves.chars().next() {
        let digits = moves.bytes().take_while(u8::is_ascii_digit).count();
        let (name, rest) = moves.split_at(if digits > 0 && !digits_run_together { digits } else { symbol.len_utf8() });
        moves = rest;
        match name.parse::<usize>() {
            _ if digits == 0 => {
                is_after_letter = symbol.is_alphabetic();
                renumbered += name;
            }
            _ if is_after_letter => renumbered += name,
            Ok(column) if column < game.columns() => {
                let is_followed = rest.starts_with(|next: char| next.is_ascii_digit()) && !game.has_digit_moves();
                renumbered += &format!("{}{}", column + 1, if is_followed { " " } else { "" });
            }
            _ => {
                let last = game.columns() - 1;
                return Err(Error::new(format!("there is no column {name}: counted from 0, the last is {last}")));
            }
        }
    }
    Ok(renumbered)
}
