//! Text with no mark of its form: a board file, a picture, one game over several lines, or a game on each line.

mod board_file;
mod cell_row;
mod columns;
mod list;
mod notation;
mod openings;
mod picture;
mod scores;
mod stream;

use std::io::BufRead;

pub use columns::FirstColumn;
pub(super) use columns::with_advice_on_columns;
pub(super) use notation::with_result;
pub use openings::read_opening;
pub use stream::LineReader;

use super::five::sav;
use super::lines::{Line, lines, too_large, words};
use super::{FormatError, Remark, Transcript, Wanted};
use crate::error::Result;
use crate::rules::MAX_FILE_BYTES;

/// What a text that fits in memory turns out to be.
#[expect(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Reading {
    One(Result<Transcript>),
    List,
}

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut rest = lines(input, MAX_FILE_BYTES);
    let mut head = Vec::new();
    let mut bytes = 0;
    // The last line is counted with an ending, though it may have none.
    let fits = |bytes| bytes <= MAX_FILE_BYTES + 1;
    while fits(bytes)
        && let Some(line) = rest.next().transpose()?
    {
        bytes += line.text.len() + 1;
        head.push(uncommented(line));
    }
    let filled: Vec<&Line> = head.iter().filter(|line| line.is_filled()).collect();
    if fits(bytes)
        && let Reading::One(read) = read_whole(&head, &filled, wanted)
    {
        return read;
    }
    let begins_as_list = filled.len() >= 2 && filled[..2].iter().all(|line| list::is_game(line, wanted));
    if !begins_as_list {
        return Err(too_large(MAX_FILE_BYTES));
    }
    let rest = rest.map(|line| line.map(uncommented)).filter(|line| line.as_ref().map_or(true, Line::is_filled));
    list::read(&filled, rest, wanted)
}

/// The games of a list, whose `first` has shown how its columns count.
pub(super) fn read_all<'a>(
    text: &'a str,
    wanted: Wanted,
    first: &Transcript,
) -> impl Iterator<Item = Result<Transcript>> + use<'a> {
    let wanted =
        columns::as_shown(wanted, first.remarks.contains(&Remark::ColumnsFromZero).then_some(FirstColumn::Zero));
    let lines = lines(text.as_bytes(), MAX_FILE_BYTES).map(|line| line.map(uncommented));
    lines.filter(|line| line.as_ref().map_or(true, Line::is_filled)).map(move |line| {
        let line = line?;
        list::read_line(&line.text, wanted).map_err(|error| line.fault(error))
    })
}

/// Whether a text is the log beside a table at Board Game Arena, which tells the moves in sentences.
pub(super) fn is_arena_log(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut uncommented = text.lines().filter_map(|line| line.split('#').next());
    uncommented.any(|line| line.contains(" un pion dans la colonne "))
}

/// gomocalc's links have their moves after `/#/`.
fn uncommented(mut line: Line) -> Line {
    let in_link = line.text.find("/#/").map(|slash| slash + 1);
    if let Some(start) = line.text.match_indices('#').map(|(start, _)| start).find(|&start| Some(start) != in_link) {
        line.text.truncate(start);
    }
    line
}

fn read_whole(all: &[Line], filled: &[&Line], wanted: Wanted) -> Reading {
    if let Some(read) = sav::read(filled, wanted) {
        return Reading::One(read);
    }
    let picture = if is_surely_list(filled, wanted) { None } else { picture::read(all, wanted) };
    let picture = match (picture, filled) {
        (Some(Ok(transcript)), _) => return Reading::One(Ok(transcript)),
        // A board file that was cut short must not pass for a list of columns.
        (_, [first, _, ..]) if board_file::is_size_line(first) => return Reading::One(board_file::read(all, wanted)),
        (None, []) => return Reading::One(Err(FormatError::NoGame.into())),
        (Some(fault), [] | [_]) => return Reading::One(fault),
        (faulty_or_none, _) => faulty_or_none,
    };
    // A picture in digits that has a slip must not pass for moves that count from 0.
    let shown = match picture {
        Some(_) => None,
        None => filled.iter().find_map(|line| columns::shown_by(&line.text, wanted)),
    };
    match read_moves(filled, picture, columns::as_shown(wanted, shown)) {
        Reading::One(Ok(transcript)) => Reading::One(Ok(columns::remarked(transcript, shown))),
        // The guess did not help, so the fault is told of the text as it stands.
        Reading::One(Err(_)) if shown == Some(FirstColumn::Zero) => read_moves(filled, None, wanted),
        other => other,
    }
}

/// A few lines of a list may look like a picture, such as `121` above `112`. But no picture has a line such as `4453`.
fn is_surely_list(lines: &[&Line], wanted: Wanted) -> bool {
    let is_run_of_columns = |word: &str| {
        let has_high_digit = word.contains(|digit| ('3'..='9').contains(&digit));
        let is_header = "0123456789".contains(word);
        word.len() >= 3 && word.bytes().all(|digit| digit.is_ascii_digit()) && has_high_digit && !is_header
    };
    lines.iter().any(|line| words(&line.text).any(is_run_of_columns))
        && lines.iter().all(|line| list::is_game(line, wanted))
}

/// Reads lines as moves, unless they are more likely the picture that has a fault.
fn read_moves(lines: &[&Line], faulty_picture: Option<Result<Transcript>>, wanted: Wanted) -> Reading {
    let join = |lines: &[&Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
    let text = join(lines);
    let joined = notation::read(&text, wanted);
    let [first, second, ..] = lines else {
        return Reading::One(joined.and_then(|transcript| wanted.only(transcript)));
    };
    let is_game = |line: &&Line| list::read_line(&line.text, wanted).is_ok();
    let is_list = lines.iter().all(is_game);
    if is_list && (wanted.number.is_some() || joined.is_err()) {
        return Reading::List;
    }
    // A picture with a row too few or too many must not pass for a flat list of cells.
    let is_flat_picture = cell_row::read(&text, wanted).is_some() && !first.text.contains('[');
    if let Some(fault) = faulty_picture
        && (joined.is_err() || is_flat_picture)
    {
        return Reading::One(fault);
    }
    match joined {
        Ok(mut transcript) => {
            if is_list && transcript.nodes.len() > lines.len() {
                transcript.remarks.push(Remark::LinesJoined { lines: lines.len() });
            }
            Reading::One(wanted.only(transcript))
        }
        // It begins as a list, which will name its bad line.
        Err(_) if is_game(first) && is_game(second) && notation::read(&join(&lines[..2]), wanted).is_err() => {
            Reading::List
        }
        Err(error) if first.text.contains(['[', '/']) => Reading::One(Err(error)),
        // The first line alone may fit another game, where the lines together fit none.
        Err(error) => Reading::One(Err(list::read_line(&first.text, wanted).err().unwrap_or(error))),
    }
}
