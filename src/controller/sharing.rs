//! Games as text that people paste, save and share.

use super::view::Texts;
use crate::error::{Error, Result};
use crate::rules::{Game, MAX_FILE_BYTES, Position, Record};

/// Reads a board file, a link, or a position of the game being played.
pub(super) fn read(game: Game, text: &str) -> Result<Record> {
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let lines: Vec<&str> = text
        .split(['\n', '\r'])
        .map(|line| {
            line.split('#').next().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        })
        .filter(|line| !line.is_empty())
        .collect();
    let board_file = || Position::from_board_file(text).map(Record::new);
    // A board file that was cut short must not pass for a list of columns.
    if lines.is_empty() || (lines.len() > 1 && is_size_line(lines[0])) {
        return board_file();
    }
    let words = lines.join(" ");
    if words.contains('?') {
        return Record::parse_any(None, &words);
    }
    Record::parse(game, &words).or_else(|error| match Record::parse(Game::TRINITY, &words) {
        Ok(record) if words.contains('/') => Ok(record),
        _ if lines.len() > 3 && lines[lines.len() - 1].starts_with(['0', '1', '2']) => board_file(),
        _ => Err(error),
    })
}

pub(super) fn too_large() -> Error {
    Error::new(format!("the text may be at most {} KiB", MAX_FILE_BYTES / 1024))
}

fn is_size_line(line: &str) -> bool {
    let numbers = line.split(|symbol: char| !symbol.is_ascii_digit()).filter(|word| !word.is_empty());
    numbers.count() == 3 && !line.contains(char::is_alphabetic)
}

pub(super) fn texts(whole: &Record, shown: &Record) -> Texts {
    let game = shown.game();
    let mut fields = Vec::new();
    if game != Game::CONNECT4 {
        fields.push(format!("game={game}"));
    }
    if *shown != Record::new(Position::new(game)) {
        // Our notation has no other character that a query must escape.
        fields.push(format!("pos={}", shown.to_string().replace(' ', "+")));
    }
    let query = if fields.is_empty() { String::new() } else { format!("?{}", fields.join("&")) };
    let link = || format!("{}\n", if query.is_empty() { "?pos=" } else { &query });
    Texts {
        file: shown.position().to_board_file().unwrap_or_else(link),
        query,
        record: whole.to_string(),
        position: shown.position().to_string(),
    }
}
