//! Telling a drop game's moves from the score that may follow them.

use anyhow::{Result, bail};
use inarow::Game;

/// The position in a line of a drop game, which may be Pons's `moves score`, or have a score for each column.
pub fn without_score(game: Game, line: &str, always_scored: bool) -> Result<&str> {
    let separates = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"');
    let line = line.trim_matches(separates);
    let (rest, last) = line.rsplit_once(separates).unwrap_or(("", line));
    let rest = rest.trim_end_matches(separates);
    let before = rest.rsplit(separates).next().unwrap_or_default();
    let is_column =
        |word: &str| word.len() == 1 && word.parse().is_ok_and(|column| (1..=game.columns()).contains(&column));
    let is_score =
        |word: &str| word.parse::<i8>().is_ok_and(|score| usize::from(score.unsigned_abs()) <= game.cells() / 2);
    if let [moves, scores @ ..] = &line.split(separates).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..]
        && (*moves == "startpos" || moves.bytes().all(|digit| digit.is_ascii_digit()))
        && scores.len() == game.columns()
        && scores.iter().all(|&word| is_score(word) || word == "-")
        && (always_scored || moves.len() > 1 || scores.iter().any(|word| word.starts_with(['-', '0'])))
    {
        return Ok(moves);
    }
    match (is_score(last), is_column(before)) {
        (true, _) if always_scored => Ok(rest),
        (false, _) if always_scored => bail!("--pons expects a score at the end of every line"),
        (false, _) => Ok(line),
        // A numbered list, or a board as a list of its cells, ends in a number of its own.
        _ if ["1.", "1)", "0"].iter().any(|start| line.starts_with(start)) => Ok(line),
        _ if rest.is_empty() || before.eq_ignore_ascii_case("moves") => Ok(line),
        (true, true) if before == rest && is_column(last) => {
            bail!(
                "'{rest} {last}' could be two moves, or a move and its score: write {rest}{last} for two moves, or pass --pons"
            )
        }
        // After several separate columns, only a minus sign marks a score.
        (true, true) if before != rest && !last.starts_with('-') => Ok(line),
        (true, _) => Ok(rest),
    }
}
