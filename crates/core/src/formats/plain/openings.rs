//! A line of an openings file.

use super::{columns, list};
use crate::error::{Error, Place, Result};
use crate::formats::lines::words;
use crate::formats::{FormatError, Wanted, read_typed};
use crate::rules::{Game, Move, Position, Record};

/// Any position that fits on a line, with any scores after it, or on a free board Gomocup's offsets from the centre.
pub fn read_opening(line: &str, wanted: Wanted) -> Result<Record> {
    let game = wanted.presumed();
    let numbers: Option<Vec<isize>> = words(&line.replace('−', "-")).map(|word| word.parse().ok()).collect();
    match numbers {
        Some(numbers) if !game.has_gravity() && !numbers.is_empty() => from_offsets(game, &numbers),
        Some(_) => match list::read_line(line, wanted) {
            Ok(transcript) => Ok(transcript.main_line()),
            Err(error) => Err(columns::with_advice_on_columns(error, line, wanted)),
        },
        None => Ok(read_typed(line, wanted)?.main_line()),
    }
}

fn from_offsets(game: Game, numbers: &[isize]) -> Result<Record> {
    let (offsets, []) = numbers.as_chunks::<2>() else { return Err(FormatError::OddOffsets.into()) };
    let from_centre = |offset, size: usize| (size / 2).checked_add_signed(offset).filter(|&place| place < size);
    let mut record = Record::new(Position::new(game));
    for (&[x, y], number) in offsets.iter().zip(1..) {
        let played = match (from_centre(y, game.rows()), from_centre(x, game.columns())) {
            (Some(row), Some(column)) => record.play(Move::on_cell(row, column)),
            _ => Err(Error::from(FormatError::OffBoard { text: format!("{x},{y}"), game })),
        };
        played.map_err(|error| error.at(Place::Move { number }))?;
    }
    Ok(record)
}
