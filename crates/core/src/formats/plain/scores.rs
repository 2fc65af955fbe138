//! Telling a drop game's moves from the scores that may follow them.

use super::FirstColumn;
use crate::error::{Error, Result};
use crate::formats::Wanted;
use crate::formats::lines::{separates, words};
use crate::rules::Game;

/// The position in a line, which may be Pons's `moves score`, or have a score for each column.
pub(super) fn without_score(line: &str, wanted: Wanted, always_scored: bool) -> Result<&str> {
    let game = wanted.presumed();
    if !game.has_scores() {
        return Ok(line);
    }
    let line = line.trim_matches(separates);
    let words: Vec<&str> = words(line).collect();
    if !game.has_digit_moves()
        && let Some(position) = on_wide_board(line, &words, wanted, always_scored)
    {
        return Ok(position);
    }
    if game.has_digit_moves() && has_score_for_each_column(&words, wanted, always_scored) {
        return Ok(words[0]);
    }
    let (rest, last) = line.rsplit_once(separates).unwrap_or(("", line));
    let rest = rest.trim_end_matches(separates);
    match (is_score(last, game), always_scored) {
        (true, true) => return Ok(rest),
        (false, true) => return Err(Error::new("--pons expects a score at the end of every line")),
        (false, false) => return Ok(line),
        (true, false) => {}
    }

    // The last word could be a score, but other forms end in a number too.
    let first_column = wanted.columns_from.unwrap_or_default();
    let is_column = |word| is_column(word, game, first_column);
    let is_numbered = line.starts_with("1.") || line.starts_with("1)");
    let is_board = words.len() == game.cells() && words.iter().all(|word| ["0", "1", "2"].contains(word));
    match words[..] {
        _ if is_numbered || is_board => Ok(line),
        [_] => Ok(line),
        [.., before, _] if before.eq_ignore_ascii_case("moves") => Ok(line),
        [before, _] if is_column(before) && is_column(last) => Err(Error::new(format!(
            "'{rest} {last}' could be two moves, or a move and its score: write {rest}{last} for two moves, or pass --pons"
        ))),
        // After several separate columns, only a minus sign marks a score.
        [_, .., before, _] if is_column(before) && !last.starts_with('-') => Ok(line),
        _ => Ok(rest),
    }
}

/// Beyond nine columns most scores could be moves, so nothing is taken for one on a guess.
fn on_wide_board<'a>(line: &'a str, words: &[&'a str], wanted: Wanted, always_scored: bool) -> Option<&'a str> {
    let game = wanted.presumed();
    let has_runs = game.columns() == 10 && wanted.columns_from == Some(FirstColumn::Zero);
    match (line.split_once('\t'), words) {
        // We print a tab before a result, and spaces between moves.
        (Some((position, _)), _) if position.contains(' ') || position == "startpos" => Some(position),
        (Some((position, results)), _) if always_scored && !results.contains('\t') => Some(position),
        (_, &[run, score]) if has_runs && run.len() > 1 && run != "startpos" && is_score(score, game) => Some(run),
        _ => (!always_scored).then_some(line),
    }
}

/// Whether the words are a line that `solve --all` prints.
fn has_score_for_each_column(words: &[&str], wanted: Wanted, always_scored: bool) -> bool {
    let game = wanted.presumed();
    let [moves, scores @ ..] = words else { return false };
    let is_position = *moves == "startpos" || moves.bytes().all(|digit| digit.is_ascii_digit());
    let are_scores = scores.len() == game.columns() && scores.iter().all(|&word| is_score(word, game) || word == "-");
    // After one move the scores could be more moves, unless one of them is no column however columns count.
    let is_no_column =
        |word: &&str| word.starts_with('-') || (*word == "0" && wanted.columns_from == Some(FirstColumn::One));
    is_position && are_scores && (always_scored || moves.len() > 1 || scores.iter().any(is_no_column))
}

fn is_score(word: &str, game: Game) -> bool {
    word.parse::<i8>().is_ok_and(|score| usize::from(score.unsigned_abs()) <= game.cells() / 2)
}

fn is_column(word: &str, game: Game, first: FirstColumn) -> bool {
    word.len() == 1 && word.parse().is_ok_and(|column| first.numbers(game).contains(&column))
}
