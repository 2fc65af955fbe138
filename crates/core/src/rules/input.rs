//! Everything that users may type as a position: move lists, position strings and links.

use super::move_list::Source;
use super::{Game, NotationError, Position, Record, move_list, position_string};
use crate::error::{Result, quoted};
use crate::text::unmarked;

/// The longest position text that is read. The longest possible game takes about half of it.
pub const MAX_POSITION_BYTES: usize = 8192;

impl Record {
    /// Reads a move list (`4453`, `f1 g1`), `startpos`, a position string, either of the last two
    /// followed by `moves` and a move list, or a link with `?pos=`.
    ///
    /// Moves may also run together (`h8i9`), be numbered (`1. h8 i9`), or in a drop game be letters (`ddec`).
    /// [`Record::read`] takes other programs' files as well.
    ///
    /// # Errors
    /// If the text is none of these, holds an illegal move, or is longer than 8 KiB.
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        Self::parse_any(Some(game), text)
    }

    /// Like [`parse`](Self::parse). With no game given, it is the link's, or else Connect Four.
    #[doc(hidden)]
    pub fn parse_any(game: Option<Game>, text: &str) -> Result<Self> {
        if text.len() > MAX_POSITION_BYTES {
            return Err(NotationError::TooLong { most: MAX_POSITION_BYTES }.into());
        }
        let text = unmarked(text).trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\''));
        let text = text.to_ascii_lowercase();
        let Some((_, query)) = text.split_once('?').filter(|(_, query)| query.contains('=')) else {
            return parse_words(game.unwrap_or_default(), &text);
        };
        let linked: Option<Game> = query_value(query, "game").map(|name| name.parse()).transpose()?;
        if let (Some(game), Some(linked)) = (game, linked)
            && game != linked
        {
            return Err(NotationError::LinkForOtherGame { linked, game }.into());
        }
        let moves = query_value(query, "pos").or(linked.map(|_| String::new()));
        let moves = moves.ok_or_else(|| NotationError::LinkWithoutPosition { text: quoted(&text) })?;
        parse_words(game.or(linked).unwrap_or_default(), &moves)
    }

    /// Plays on by a list of moves.
    #[doc(hidden)]
    pub fn play_list(&mut self, text: &str) -> Result<()> {
        move_list::play(self, &words_of(&text.to_ascii_lowercase()), Source::Play)
    }
}

fn words_of(text: &str) -> Vec<&str> {
    text.split(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';'))
        .filter(|word| !word.is_empty())
        .collect()
}

fn parse_words(game: Game, text: &str) -> Result<Record> {
    let words = words_of(text);
    let (setup, moves) = match words.iter().position(|&word| word == "moves") {
        Some(index) => (&words[..index], &words[index + 1..]),
        None if words.first().is_some_and(|word| word.contains('/')) => (&words[..], &[][..]),
        None => words.split_at(usize::from(words.first() == Some(&"startpos"))),
    };
    let mut record = Record::new(match setup {
        [] | ["startpos"] => Position::new(game),
        [board, fields @ ..] if board.contains('/') => position_string::parse(game, board, fields)?,
        _ => return Err(NotationError::BeforeMoves.into()),
    });
    move_list::play(&mut record, moves, Source::Record)?;
    Ok(record)
}

fn query_value(query: &str, name: &str) -> Option<String> {
    let query = query.split('#').next()?;
    form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.to_ascii_lowercase())
}
