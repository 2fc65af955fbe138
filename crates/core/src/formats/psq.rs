//! Piskvork's `.psq`: a size, then `x,y,ms` for each move, counted from 1. Gomocup adds the players and the league.

use std::io::BufRead;

use super::five::{FREESTYLE, Heading, five, rule_named};
use super::transcript::stated;
use super::{FormatError, Line, Remark, Transcript, Wanted, lines, separates, words};
use crate::error::{Result, quoted};
use crate::rules::{Game, MAX_FILE_BYTES, Move, Outcome, Position};

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let (mut kept, mut bytes) = (Vec::new(), 0);
    for line in lines(input, MAX_FILE_BYTES) {
        let line = line?;
        bytes += line.text.len() + 1;
        if bytes > MAX_FILE_BYTES {
            return Err(FormatError::TooLarge { kib: MAX_FILE_BYTES >> 10 }.into());
        }
        kept.extend(
            words(&line.text).next().is_some().then_some(Line { number: line.number, text: line.text.clone() }),
        );
    }
    let (header, rest) = kept.split_first().ok_or(FormatError::NoGame)?;
    let size = size_in(&header.text).ok_or_else(|| header.fault(FormatError::NoPsqSize))?;
    let (moves, trailer) = rest.split_at(rest.iter().take_while(|line| point_in(line).is_some()).count());
    if trailer.iter().any(|line| point_in(line).is_some() && words(&line.text).count() == 3) {
        return Err(trailer[0].fault(FormatError::NotAPsqMove { text: quoted(&trailer[0].text) }));
    }

    let league = trailer.iter().skip_while(|line| !is_end_mark(line)).nth(1).map_or("", |line| &line.text);
    let named = rule_named(league).map(|rule| five(size, rule)).transpose().map_err(|error| header.fault(error))?;
    let mut transcript = Heading { size, named, usual: FREESTYLE }.replay(wanted, &|game| {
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

/// The result comes from the moves alone: the number beside the league counts by the pairing, and not by colour.
fn replay(game: Game, moves: &[Move], is_refereed: bool) -> Result<Transcript> {
    // Gomocup's referee records the move that forfeits a game.
    let forfeit = moves.split_last().filter(|(last, earlier)| is_refereed && earlier.contains(last));
    let mut transcript = Transcript::replay(Position::new(game), forfeit.map_or(moves, |(_, earlier)| earlier))?;
    if let Some((&cell, _)) = forfeit.filter(|_| transcript.remarks.is_empty()) {
        transcript.remarks.push(Remark::LastMoveTaken { number: moves.len(), cell });
    }
    let record = transcript.main_line();
    let is_foul = matches!(transcript.remarks[..], [Remark::LastMoveTaken { .. } | Remark::ForbiddenLastMove { .. }]);
    transcript.result = record.outcome().or(is_foul.then_some(Outcome::Win(!record.position().side_to_move())));
    Ok(transcript)
}

fn size_in(header: &str) -> Option<(usize, usize)> {
    let (columns, rows) = words(header).nth(1)?.split_once(['x', 'X'])?;
    Some((columns.parse().ok()?, rows.parse().ok()?))
}

/// Some programs leave out the time.
fn point_in(line: &Line) -> Option<(i64, i64)> {
    match words(&line.text).map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>()?[..] {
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
