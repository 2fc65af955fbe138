//! Piskvork's `.psq`: a size, then `x,y,ms` for each move, counted from 1, and the players. Gomocup adds the league.

use std::io::BufRead;

use super::replay::Replay;
use super::{FiveRule, Heading, Size, is_caro};
use crate::error::{Result, quoted};
use crate::formats::document::properties::property;
use crate::formats::lines::{Line, lines, separates, too_large, words};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Remark, Transcript, Wanted};
use crate::rules::{Game, MAX_FILE_BYTES, Move, Outcome, Position, Side};

/// Gomocup's last line, such as `2,Renju`.
#[derive(Clone, Copy)]
struct League<'a> {
    name: &'a str,
    /// The line's number says so with a 0. Otherwise it counts by the pairing, and not by colour.
    is_drawn: bool,
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let lines = filled_lines(input)?;
    let (header, rest) = lines.split_first().ok_or(FormatError::NoGame)?;
    let size = size_in(&header.text).ok_or_else(|| header.fault(FormatError::NoPsqSize))?;
    let points: Vec<Point> = rest.iter().map_while(point_in).collect();
    let (move_lines, trailer) = rest.split_at(points.len());
    let damage = damaged_move(move_lines, trailer);
    let trailer = if damage.is_some() { &[] } else { trailer };
    let league = league_in(trailer);
    let rule = league.and_then(|league| FiveRule::named(league.name));
    let named = rule.map(|rule| rule.game(size)).transpose().map_err(|error| header.fault(error))?;

    let mut replay = Heading { size, named, usual: FiveRule::Freestyle }.replay(wanted, &|game| {
        let move_at = |(&point, line): (&Point, &Line)| move_in(game, point).map_err(|error| line.fault(error));
        let moves = points.iter().zip(move_lines).map(move_at);
        Ok(match (league, moves.clone().collect::<Result<Vec<_>>>()) {
            (Some(league), Ok(moves)) => league.replay(game, &moves),
            _ => Replay::of_line(Position::new(game), moves),
        })
    })?;
    replay.fault =
        replay.fault.or(damage.map(|line| line.fault(FormatError::NotAPsqMove { text: quoted(&line.text) })));
    replay.transcript.players = players(header, trailer);
    replay.transcript.row_one_at_bottom = Some(false);
    wanted.only(replay.finish()?)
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

/// A damaged move must not pass for the start of the trailer.
fn damaged_move<'a>(moves: &[Line], trailer: &'a [Line]) -> Option<&'a Line> {
    let words_in_move = moves.first().map_or(3, |line| words(&line.text).count());
    let has_move = trailer.iter().any(|line| point_in(line).is_some() && words(&line.text).count() >= words_in_move);
    trailer.first().filter(|_| has_move)
}

/// Two names and a number follow the moves. The header's last number says which of the two moved first.
fn players(header: &Line, trailer: &[Line]) -> [Option<String>; 2] {
    let [first, second, end, ..] = trailer else { return [None, None] };
    if !is_end_mark(end) {
        return [None, None];
    }
    let is_reversed = words(&header.text).nth(3) == Some("1");
    let by_colour = if is_reversed { [second, first] } else { [first, second] };
    by_colour.map(|line| stated(line.text.trim_matches(separates).trim_end_matches(".zip")))
}

fn league_in(trailer: &[Line]) -> Option<League<'_>> {
    let line = trailer.iter().skip_while(|line| !is_end_mark(line)).find(|line| !is_end_mark(line))?;
    let name = words(&line.text).last()?;
    FiveRule::named(name).map(|_| League { name, is_drawn: words(&line.text).next() == Some("0") })
}

impl League<'_> {
    /// A game that the board has not decided was lost by the side that made no move, or whose last was refused.
    fn replay(self, game: Game, moves: &[Move]) -> Replay {
        let is_caro = is_caro(self.name);
        let taken = moves.split_last().filter(|&(last, earlier)| *last != Move::PASS && earlier.contains(last));
        let stones = taken.map_or(moves, |(_, earlier)| earlier);
        let mut replay = Replay::of_line(Position::new(game), stones.iter().copied().map(Ok));
        if is_caro && replay.fault.is_some() && replay.transcript.result.is_some() {
            let before_five = replay.transcript.nodes.len() - 1;
            replay = Replay::of_line(Position::new(game), stones[..before_five].iter().copied().map(Ok));
            replay.fold(&stones[before_five..]);
            replay.transcript.remarks.push(Remark::CaroFive { number: before_five + 1 });
        }

        let transcript = &mut replay.transcript;
        let last_mover = if stones.len() % 2 == 1 { Side::X } else { Side::O };
        let forfeit = if self.is_drawn { Outcome::Draw } else { Outcome::Win(last_mover) };
        if replay.fault.is_none() {
            transcript.result = transcript.result.or(Some(forfeit));
        }
        transcript.remarks.extend(taken.map(|(&cell, _)| Remark::LastMoveTaken { number: moves.len(), cell }));
        transcript.notes.properties.insert_str(0, &property("EV", self.name));
        if is_caro {
            transcript.notes.properties.insert_str(0, "RU[Caro]");
            transcript.remarks.insert(0, Remark::Caro);
        }
        replay
    }
}

fn size_in(header: &str) -> Option<Size> {
    let (columns, rows) = words(header).nth(1)?.split_once(['x', 'X'])?;
    Some(Size { columns: columns.parse().ok()?, rows: rows.parse().ok()? })
}

/// Its `x` and `y`.
type Point = (i64, i64);

/// Some programs leave out the time.
fn point_in(line: &Line) -> Option<Point> {
    let mut numbers = words(&line.text).map(|word| word.parse().ok());
    let point = (numbers.next()??, numbers.next()??);
    (numbers.next() != Some(None) && numbers.next().is_none()).then_some(point)
}

fn move_in(game: Game, (x, y): Point) -> Result<Move, FormatError> {
    if (1..=game.columns() as i64).contains(&x) && (1..=game.rows() as i64).contains(&y) {
        return Ok(Move::on_cell(y as usize - 1, x as usize - 1));
    }
    // An engine passes by naming a point before the first.
    if x <= 0 && y <= 0 {
        return Ok(Move::PASS);
    }
    Err(FormatError::OffBoard { text: format!("{x},{y}"), game })
}

/// Gomocup writes -1, and Piskvork its own code for how the game ended.
fn is_end_mark(line: &Line) -> bool {
    line.numbers().is_some_and(|numbers| numbers.len() == 1)
}
