//! Piskvork's `.psq`: a size, then `x,y,ms` for each move, counted from 1. Gomocup adds the players and the league.

use std::io::BufRead;

use super::{FiveRule, Heading, Size};
use crate::error::{Result, quoted};
use crate::formats::lines::{Line, lines, separates, too_large, words};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Remark, Transcript, Wanted};
use crate::rules::{Game, MAX_FILE_BYTES, Move, Outcome, Position};

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let lines = filled_lines(input)?;
    let (header, rest) = lines.split_first().ok_or(FormatError::NoGame)?;
    let size = size_in(&header.text).ok_or_else(|| header.fault(FormatError::NoPsqSize))?;
    let (moves, trailer) = split_after_moves(rest)?;
    let named = match FiveRule::named(league_in(trailer))? {
        Some(rule) => Some(rule.game(size).map_err(|error| header.fault(error))?),
        None => None,
    };
    let mut transcript = Heading { size, named, usual: FiveRule::Freestyle }.replay(wanted, &|game| {
        let moves = moves.iter().map(|line| move_in(game, line)).collect::<Result<Vec<_>>>()?;
        replay(game, &moves, named.is_some())
    })?;
    if let [x, o, end, ..] = trailer
        && is_end_mark(end)
    {
        transcript.players = [x, o].map(|line| stated(line.text.trim_matches(separates).trim_end_matches(".zip")));
    }
    transcript.row_one_at_bottom = Some(false);
    wanted.only(transcript)
}

fn filled_lines(input: &mut dyn BufRead) -> Result<Vec<Line>> {
    let mut filled = Vec::new();
    let mut bytes = 0;
    for line in lines(input, MAX_FILE_BYTES) {
        let line = line?;
        bytes += line.text.len() + 1;
        if bytes > MAX_FILE_BYTES {
            return Err(too_large(MAX_FILE_BYTES));
        }
        if line.is_filled() {
            filled.push(line);
        }
    }
    Ok(filled)
}

/// The moves, and the trailer. A damaged move must not pass for the start of that.
fn split_after_moves(lines: &[Line]) -> Result<(&[Line], &[Line])> {
    let count = lines.iter().take_while(|line| point_in(line).is_some()).count();
    let (moves, trailer) = lines.split_at(count);
    let words_in_move = moves.first().map_or(3, |line| words(&line.text).count());
    if trailer.iter().any(|line| point_in(line).is_some() && words(&line.text).count() >= words_in_move) {
        return Err(trailer[0].fault(FormatError::NotAPsqMove { text: quoted(&trailer[0].text) }));
    }
    Ok((moves, trailer))
}

fn league_in(trailer: &[Line]) -> &str {
    trailer.iter().skip_while(|line| !is_end_mark(line)).nth(1).map_or("", |line| &line.text)
}

/// The result comes from the moves alone: the number beside the league counts by the pairing, and not by colour.
fn replay(game: Game, moves: &[Move], is_refereed: bool) -> Result<Transcript> {
    let start = Position::new(game);
    let mut transcript = match moves.split_last() {
        // Gomocup's referee records the move that forfeits a game.
        Some((&cell, earlier)) if is_refereed && earlier.contains(&cell) => {
            let mut transcript = Transcript::replay(start, earlier)?;
            if transcript.remarks.is_empty() {
                transcript.remarks.push(Remark::LastMoveTaken { number: moves.len(), cell });
            }
            transcript
        }
        _ => Transcript::replay(start, moves)?,
    };
    let record = transcript.main_line();
    let is_foul = matches!(transcript.remarks[..], [Remark::LastMoveTaken { .. } | Remark::ForbiddenLastMove { .. }]);
    let forfeit = is_foul.then_some(Outcome::Win(!record.position().side_to_move()));
    transcript.result = record.outcome().or(forfeit);
    Ok(transcript)
}

fn size_in(header: &str) -> Option<Size> {
    let (columns, rows) = words(header).nth(1)?.split_once(['x', 'X'])?;
    Some(Size { columns: columns.parse().ok()?, rows: rows.parse().ok()? })
}

/// Some programs leave out the time.
fn point_in(line: &Line) -> Option<(i64, i64)> {
    match line.numbers()?[..] {
        [x, y] | [x, y, _] => Some((x, y)),
        _ => None,
    }
}

fn move_in(game: Game, line: &Line) -> Result<Move> {
    let (x, y) = point_in(line).unwrap_or_default();
    if (1..=game.columns() as i64).contains(&x) && (1..=game.rows() as i64).contains(&y) {
        return Ok(Move::on_cell(y as usize - 1, x as usize - 1));
    }
    // An engine passes by naming a point before the first.
    if x <= 0 && y <= 0 {
        return Ok(Move::PASS);
    }
    Err(line.fault(FormatError::OffBoard { text: format!("{x},{y}"), game }))
}

fn is_end_mark(line: &Line) -> bool {
    words(&line.text).eq(["-1"])
}
