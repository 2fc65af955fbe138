//! Yixin's `.sav`: a line each for the rows, the columns and the number of moves, then `line column` for each move.
//!
//! Both count from 0, the line from the top, but Yixin names its rows from the bottom.

use std::ops::RangeInclusive;

use super::replay::Replay;
use super::{FiveRule, Heading, Size};
use crate::error::Result;
use crate::formats::lines::Line;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Move, Position};

const SIZES: RangeInclusive<usize> = 5..=22;

/// Takes lines that are not blank. The form has no mark, so this is None unless they have its shape.
pub(in crate::formats) fn read(lines: &[&Line], wanted: Wanted) -> Option<Result<Transcript>> {
    let ([rows, columns, count], moves) = lines.split_first_chunk()?;
    let [rows] = numbers_in(rows)?;
    let [columns] = numbers_in(columns)?;
    let [stated_moves] = numbers_in(count)?;
    let has_moves = moves.first().is_some_and(|line| numbers_in::<2>(line).is_some());
    let is_empty_game = moves.is_empty() && stated_moves == 0;
    if !SIZES.contains(&rows) || !SIZES.contains(&columns) || !(has_moves || is_empty_game) {
        return None;
    }
    if moves.len() != stated_moves {
        return Some(Err(count.fault(FormatError::Malformed { form: ".sav" })));
    }
    Some(read_moves(Size { columns, rows }, moves, wanted))
}

fn read_moves(size: Size, lines: &[&Line], wanted: Wanted) -> Result<Transcript> {
    let mut replay = Heading { size, named: None, usual: FiveRule::Freestyle }.replay(wanted, &|game| {
        if Size::of(game) != size {
            return Err(FormatError::OtherSize { columns: size.columns, rows: size.rows, game }.into());
        }
        Ok(Replay::of_line(Position::new(game), lines.iter().map(|line| move_in(game, line))))
    })?;
    replay.transcript.row_one_at_bottom = Some(true);
    wanted.only(replay.finish()?)
}

fn move_in(game: Game, line: &Line) -> Result<Move> {
    let [from_top, column] = numbers_in(line).ok_or_else(|| line.fault(FormatError::Malformed { form: ".sav" }))?;
    if from_top >= game.rows() || column >= game.columns() {
        return Err(line.fault(FormatError::OffBoard { text: format!("{from_top} {column}"), game }));
    }
    Ok(Move::on_cell(game.rows() - 1 - from_top, column))
}

fn numbers_in<const N: usize>(line: &Line) -> Option<[usize; N]> {
    let numbers: Option<Vec<usize>> = line.numbers()?.into_iter().map(|number| number.try_into().ok()).collect();
    numbers?.try_into().ok()
}
