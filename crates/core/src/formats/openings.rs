//! A line of an openings file.

use super::{FormatError, Wanted, read_typed, words};
use crate::error::{Error, Place, Result};
use crate::rules::{Game, Move, Position, Record};

/// Any position that fits on a line, or on a free board Gomocup's `x,y` offsets from the centre.
pub fn opening(game: Game, line: &str) -> Result<Record> {
    let numbers: Option<Vec<isize>> = words(&line.replace('−', "-")).map(|word| word.parse().ok()).collect();
    let Some(numbers) = numbers.filter(|numbers| !game.has_gravity() && !numbers.is_empty()) else {
        return read_typed(line, Wanted { game: Some(game), ..Wanted::default() }).map(|read| read.main_line());
    };
    let (offsets, []) = numbers.as_chunks::<2>() else { return Err(FormatError::OddOffsets.into()) };
    let from_centre = |offset, size: usize| (size / 2).checked_add_signed(offset).filter(|&place| place < size);
    let mut record = Record::new(Position::new(game));
    for (&[x, y], number) in offsets.iter().zip(1..) {
        let played = match from_centre(y, game.rows()).zip(from_centre(x, game.columns())) {
            Some((row, column)) => record.play(Move::on_cell(row, column)),
            None => Err(Error::from(FormatError::OffBoard { text: format!("{x},{y}"), game })),
        };
        played.map_err(|error| error.at(Place::Move { number }))?;
    }
    Ok(record)
}
