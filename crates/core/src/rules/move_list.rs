//! The ways in which people spell a list of moves.

use super::moves::whole_number;
use super::record::FOUL_MARK;
use super::{Game, Move, MoveError, NotationError, Record};
use crate::error::{Place, Result, quoted};

/// What may end a numbered list.
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

/// Whose moves a list holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// A game under our rules.
    Play,
    /// A record, which in five in a row may have passes and marked fouls.
    Record,
}

/// Plays the lower-case words of a list.
pub(super) fn play(record: &mut Record, words: &[&str], source: Source) -> Result<()> {
    let is_numbered = words.first().is_some_and(|word| split_number(word).is_some());
    let words = if is_numbered { without_numbers(words)? } else { words.to_vec() };
    // `44 5` is refused, since it could be two moves and their score.
    let game = record.game();
    let digits_run_together = game.has_digit_moves() && (is_numbered || words.len() == 1);
    let names = words.into_iter().flat_map(parts).flat_map(|part| names_in(game, part, digits_run_together));
    for (name, number) in names.zip(1..) {
        let foul = name.strip_suffix(FOUL_MARK).filter(|_| game.has_forbidden_points());
        let is_recorded = source == Source::Record && (foul.is_some() || name == "pass");
        let play = if is_recorded { Record::play_recorded } else { Record::play };
        let played = read(record, foul.unwrap_or(name)).and_then(|chosen| play(record, chosen));
        played.map_err(|error| error.at(Place::Move { number }))?;
    }
    Ok(())
}

/// The number in `1.`, `1...`, `1)` or `1.h8`, and what follows it.
fn split_number(word: &str) -> Option<(usize, &str)> {
    let (number, rest) = word.split_once(['.', ')'])?;
    Some((whole_number(number)?, rest.trim_start_matches('.')))
}

fn without_numbers<'a>(words: &[&'a str]) -> Result<Vec<&'a str>> {
    let words = match words {
        [rest @ .., last] if RESULTS.contains(last) => rest,
        _ => words,
    };
    let mut moves = Vec::new();
    let mut last = 0;
    for &word in words {
        let rest = match split_number(word) {
            Some((number, rest)) if number == last + 1 || (number == last && word.contains("..")) => {
                last = number;
                rest
            }
            Some(_) => return Err(NotationError::Misnumbered { text: quoted(word), expected: last + 1 }.into()),
            None => word,
        };
        if !rest.is_empty() {
            moves.push(rest);
        }
    }
    Ok(moves)
}

/// A dash or an underscore only ever stands between moves, so `-2` is left whole.
fn parts(word: &str) -> Vec<&str> {
    let parts: Vec<&str> = word.split(['_', '-']).collect();
    if parts.contains(&"") { vec![word] } else { parts }
}

/// The moves that run together in `4453`, `ddec` or `h8i9`. Anything else is left whole, to be quoted in an error.
fn names_in(game: Game, part: &str, digits_run_together: bool) -> Vec<&str> {
    if game.has_gravity() && part.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return if digits_run_together { part.split_inclusive(|_| true).collect() } else { vec![part] };
    }
    let mut names = Vec::new();
    let mut rest = part;
    while let Some(letter) = rest.bytes().next() {
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let length = match letter {
            _ if rest.starts_with("pass") => "pass".len(),
            b'a'..=b'z' if game.has_gravity() && usize::from(letter - b'a') < game.columns().max(9) => 1 + digits,
            b'a'..=b'z' if !game.has_gravity() && digits > 0 => 1 + digits,
            _ => return vec![part],
        };
        names.push(&rest[..length]);
        rest = &rest[length..];
    }
    names
}

/// In a list, a drop may also be a letter, or the cell that it fills with row 1 at the bottom.
fn read(record: &Record, name: &str) -> Result<Move> {
    let game = record.game();
    let column = name.bytes().next().and_then(|letter| letter.checked_sub(b'a')).map(usize::from);
    let Some(column) = column.filter(|&column| game.has_gravity() && column < game.columns()) else {
        return Move::parse(game, name);
    };
    let chosen = Move::in_column(column);
    match (whole_number(&name[1..]), record.position().landing(chosen)) {
        (None, _) if name.len() > 1 => Move::parse(game, name),
        (Some(row), Some((landing, _))) if row != game.rows() - landing => {
            let landing = Move::on_cell(game.rows() - 1 - landing, column);
            Err(MoveError::LandsElsewhere { text: name.into(), landing }.into())
        }
        _ => Ok(chosen),
    }
}
