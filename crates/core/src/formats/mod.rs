//! Games as other people and programs write them. Nothing here opens a file or decodes bytes.

mod cell_row;
mod errors;
mod five;
mod json;
mod kaggle;
mod match_file;
mod notation;
mod openings;
mod picture;
mod plain;
mod psq;
mod rif;
mod sgf;
mod stones;
mod transcript;

use std::io::{BufRead, Read};

pub use errors::{FormatError, Remark};
pub use openings::opening;
pub use sgf::declared_charset;
pub use transcript::{Node, Transcript};

use crate::error::{Error, Place, Result};
use crate::rules::{Game, Record};
use crate::text::Utf8Lines;

/// The most text that one game may take. A collection is read as a stream, and may have any length.
pub const MAX_GAME_BYTES: usize = 2 << 20;

/// What the reader is told beside the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The game, whatever the text says.
    pub game: Option<Game>,
    /// The game on the screen, for a text that names none.
    pub current: Option<Game>,
    /// Which game of several, from 1.
    pub number: Option<usize>,
}

impl Wanted {
    /// The game of a text that says nothing about it.
    fn presumed(self) -> Game {
        self.game.or(self.current).unwrap_or_default()
    }

    /// Takes the wanted game from a stream, and says whether another follows.
    fn pick<T>(self, mut next: impl FnMut() -> Result<Option<T>>) -> Result<(T, bool)> {
        let (number, mut found) = (self.number.unwrap_or(1), 0);
        while let Some(game) = next()? {
            found += 1;
            if found == number {
                // A fault further on is not this game's.
                return Ok((game, !matches!(next(), Ok(None))));
            }
        }
        Err(if found == 0 { FormatError::NoGame } else { FormatError::NoSuchGame { number, found } }.into())
    }

    /// The one game of a text, unless another was asked for.
    fn only(self, transcript: Transcript) -> Result<Transcript> {
        let mut only = Some(transcript);
        self.pick(|| Ok(only.take())).map(|(transcript, _)| transcript)
    }
}

/// Reads a game in any form.
pub fn read(text: &str, wanted: Wanted) -> Result<Transcript> {
    read_stream(&mut text.trim_start_matches('\u{feff}').as_bytes(), wanted)
}

/// Reads a POSITION as it is typed, where whatever is valid in our own notation means just that.
pub fn read_typed(text: &str, wanted: Wanted) -> Result<Transcript> {
    let is_expected = |record: &Record| wanted.game.or(wanted.current).is_none_or(|game| game == record.game());
    match Record::parse_any(wanted.game, text) {
        Ok(record) if wanted.number.is_none() && is_expected(&record) => Ok(Transcript::from(&record)),
        _ => read(text, wanted),
    }
}

/// Reads a game from UTF-8 text, and no more of a collection than it must.
pub fn read_stream(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut head = Vec::new();
    input.take(1024).read_to_end(&mut head).map_err(Error::new)?;
    let start: Vec<u8> = head.iter().copied().filter(|byte| !b" \t\r\n\",;".contains(byte)).take(9).collect();
    let reader = match &start.to_ascii_lowercase()[..] {
        [b'(', ..] if sgf::begins(&head) => sgf::read,
        [b'<', ..] => rif::read,
        [b'{', ..] => json::read,
        b"piskvorky" => psq::read,
        _ => plain::read,
    };
    let mut transcript = reader(&mut head.chain(input), wanted)?;
    if transcript.has_more && wanted.number.is_none() {
        transcript.remarks.push(Remark::FirstOfSeveral);
    }
    Ok(transcript)
}

/// A line of the text, with its number from 1.
struct Line {
    number: usize,
    text: String,
}

impl Line {
    fn fault(&self, error: impl Into<Error>) -> Error {
        error.into().at(Place::Line { number: self.number })
    }
}

fn lines(input: &mut dyn BufRead, limit: usize) -> impl Iterator<Item = Result<Line>> {
    Utf8Lines::of(input, limit).zip(1..).map(move |(line, number)| match line.map_err(Error::new)? {
        Ok(text) => Ok(Line { number, text }),
        Err(_) => Err(Error::from(FormatError::TooLarge { kib: limit >> 10 }).at(Place::Line { number })),
    })
}

/// What people and spreadsheets put between values.
fn separates(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '\u{1a}')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(separates).filter(|word| !word.is_empty())
}

impl Record {
    /// Reads the main line of a game in any form: our notation, a board file, a picture of the board, a Kaggle
    /// observation or replay, a row of the UCI set, Piskvork's `.psq`, SGF, RIF XML or a match file.
    ///
    /// With no `game`, it is the one that the text names, or else Connect Four. Of several games, this is the first. A
    /// record is read up to a forbidden last move, or a pass that our rules lack.
    ///
    /// ```
    /// use inarow::Record;
    ///
    /// let record = Record::read("(;GM[4]SZ[15]RU[Renju];B[hh];W[ii])", None)?;
    /// assert_eq!((record.game().to_string(), record.to_string()), ("renju".into(), "h8 i9".into()));
    /// # Ok::<(), inarow::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is in none of these forms, holds an illegal move, or gives one game more than 2 MiB.
    pub fn read(text: &str, game: Option<Game>) -> Result<Self> {
        read(text, Wanted { game, ..Wanted::default() }).map(|transcript| transcript.main_line())
    }
}
