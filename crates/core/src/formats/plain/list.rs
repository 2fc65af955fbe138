//! A game on each line. The text is judged whole, so that a file of another form is never taken for its first line.

use super::columns::{self, FirstColumn};
use super::notation;
use super::scores::without_score;
use crate::error::Result;
use crate::formats::lines::Line;
use crate::formats::{Transcript, Wanted};
use crate::rules::IllegalMove;

/// Whether a line is a game, however its columns count.
pub(super) fn is_game(line: &Line, wanted: Wanted) -> bool {
    let shown = columns::shown_by(&line.text, wanted);
    read_line(&line.text, columns::as_shown(wanted, shown)).is_ok()
}

/// Takes the lines that are in memory, and those that are still to be read. None is blank.
pub(super) fn read(head: &[&Line], rest: impl Iterator<Item = Result<Line>>, wanted: Wanted) -> Result<Transcript> {
    let mut lines = head.iter().map(|&line| Ok(line.clone())).chain(rest);
    let mut shown: Option<FirstColumn> = None;
    let picked = wanted.pick(lines.by_ref().inspect(|line| {
        if let (None, Ok(line)) = (shown, line) {
            shown = columns::shown_by(&line.text, wanted);
        }
    }))?;
    let line = picked.game;
    if shown.is_none() {
        shown = head.iter().find_map(|line| columns::shown_by(&line.text, wanted));
    }
    if shown.is_none() && wanted.columns_from.is_none() && columns::may_be_in(&line.text, wanted.presumed()) {
        shown = lines.map_while(Result::ok).find_map(|line| columns::shown_by(&line.text, wanted));
    }

    let wanted = columns::as_shown(wanted, shown);
    head.iter().try_for_each(|line| check_form(line, wanted))?;
    let transcript = read_line(&line.text, wanted).map_err(|error| line.fault(error))?;
    Ok(columns::remarked(Transcript { has_more: picked.has_more, ..transcript }, shown))
}

/// A game that breaks a rule is still a line of a list, and keeps no other from being read.
fn check_form(line: &Line, wanted: Wanted) -> Result<()> {
    match read_line(&line.text, wanted) {
        Err(error) if error.cause::<IllegalMove>().is_none() => Err(line.fault(error)),
        _ => Ok(()),
    }
}

/// A line of a list, where scores may follow a drop game's moves.
pub(super) fn read_line(line: &str, wanted: Wanted) -> Result<Transcript> {
    notation::read(line, wanted).or_else(|error| match without_score(line, wanted, false) {
        Ok(moves) if moves.len() < line.len() => notation::read(moves, wanted),
        _ => Err(error),
    })
}
