//! Text with no mark of its form: a board file, a picture, one game over several lines, or a game on each line.

use std::io::BufRead;

use super::{FormatError, Line, Remark, Transcript, Wanted, cell_row, lines, notation, picture, words};
use crate::error::Result;
use crate::rules::{Game, MAX_FILE_BYTES, Position, Record};

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let (mut rest, mut head, mut bytes) = (lines(input, MAX_FILE_BYTES), Vec::new(), 0);
    let uncommented = |mut line: Line| {
        line.text.truncate(line.text.find('#').unwrap_or(line.text.len()));
        line
    };
    // The last line is counted with an ending, though it may have none.
    let fits = |bytes| bytes <= MAX_FILE_BYTES + 1;
    while fits(bytes)
        && let Some(line) = rest.next().transpose()?
    {
        bytes += line.text.len() + 1;
        head.push(uncommented(line));
    }
    let filled: Vec<&Line> = head.iter().filter(|line| is_filled(line)).collect();
    if fits(bytes)
        && let Some(read) = read_whole(&head, &filled, wanted)
    {
        return read;
    }
    if filled.len() < 2 || filled[..2].iter().any(|line| listed(line, wanted).is_err()) {
        return Err(FormatError::TooLarge { kib: MAX_FILE_BYTES >> 10 }.into());
    }
    let all = head.into_iter().map(Ok).chain(rest.map(|line| line.map(uncommented)));
    let mut games = all.filter(|line| line.as_ref().map_or(true, is_filled));
    let (line, has_more) = wanted.pick(|| games.next().transpose())?;
    Ok(Transcript { has_more, ..listed(&line, wanted).map_err(|error| line.fault(error))? })
}

fn is_filled(line: &Line) -> bool {
    words(&line.text).next().is_some()
}

/// None if the text is a list of games.
fn read_whole(all: &[Line], filled: &[&Line], wanted: Wanted) -> Option<Result<Transcript>> {
    let only = |read: Result<Transcript>| Some(read.and_then(|transcript| wanted.only(transcript)));
    let picture = picture::read(all, wanted);
    let [first, second, ..] = filled else {
        let line = filled.first().ok_or(FormatError::NoGame.into());
        return picture.or_else(|| only(line.and_then(|line| notation::read(&line.text, wanted))));
    };
    // A board file that was cut short must not pass for a list of columns.
    if is_size_line(first) {
        return picture.filter(Result::is_ok).or_else(|| only(board_file(all, wanted)));
    }
    if let Some(Ok(_)) = picture {
        return picture;
    }
    let join = |lines: &[&Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
    let is_game = |line: &&Line| listed(line, wanted).is_ok();
    let is_list = filled.iter().all(is_game);
    match notation::read(&join(filled), wanted) {
        _ if is_list && wanted.number.is_some() => None,
        // A picture with a row too few or too many must not pass for a flat list of cells.
        Ok(_) if picture.is_some() && cell_row::read(&join(filled), wanted).is_some() && !first.text.contains('[') => {
            picture
        }
        Ok(mut joined) => {
            if is_list && joined.nodes.len() > filled.len() {
                joined.remarks.push(Remark::LinesJoined { lines: filled.len() });
            }
            only(Ok(joined))
        }
        Err(_) if is_list => None,
        Err(_) if picture.is_some() => picture,
        Err(_) if is_game(first) && is_game(second) && notation::read(&join(&filled[..2]), wanted).is_err() => None,
        Err(error) if first.text.contains(['[', '/']) => Some(Err(error)),
        // The first line alone may fit another game, where the lines together fit none.
        Err(error) => Some(Err(listed(first, wanted).err().unwrap_or(error))),
    }
}

/// A line of a list, where a score may follow a drop game's moves.
fn listed(line: &Line, wanted: Wanted) -> Result<Transcript> {
    let game = wanted.presumed();
    let is_score =
        |word: &str| word.parse::<i8>().is_ok_and(|score| usize::from(score.unsigned_abs()) <= game.cells() / 2);
    notation::read(&line.text, wanted).or_else(|error| match words(&line.text).collect::<Vec<_>>()[..] {
        [moves, score] if game.has_scores() && is_score(score) => Ok(Transcript::from(&Record::parse(game, moves)?)),
        _ => Err(error),
    })
}

fn is_size_line(line: &Line) -> bool {
    words(&line.text).count() == 3 && words(&line.text).all(|word| word.parse::<usize>().is_ok())
}

/// The course's files have no word for exact five or renju, so any game of the same size may be wanted.
fn board_file(lines: &[Line], wanted: Wanted) -> Result<Transcript> {
    let position = Position::from_board_file(&lines.iter().map(|line| line.text.clone() + "\n").collect::<String>())?;
    let (found, game) = (position.game(), wanted.game.unwrap_or(position.game()));
    let size = |game: Game| (game.columns(), game.rows(), game.line_length());
    if size(found) != size(game) {
        return Err(FormatError::BoardOfOtherGame { found, game }.into());
    }
    let stones: Vec<_> = game.places().map(|(row, column)| position.stone(row, column)).collect();
    let (phase, left) = (position.phase().unwrap_or(0), position.placements_left());
    Position::from_stones(game, &stones, position.side_to_move(), phase, left).map(Transcript::new)
}
