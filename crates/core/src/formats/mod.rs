//! Games as other people and programs write them. Nothing here opens a file.
//!
//! | Folder | Forms |
//! |---|---|
//! | `document` | The tree that SGF and RenLib share, whatever the rules say of it |
//! | `five` | The records of five in a row: SGF, RenLib, RIF XML, Piskvork, Yixin, PlayOK, CCGC and other sites' links |
//! | `json` | Kaggle's observations and episodes, and our match files |
//! | `plain` | Text with no mark of its form: move lists, pictures and board files |
//!
//! A new form is a function from the text to a [`Transcript`], and an arm in `Form::of` that knows it by its start.

mod binary;
mod damage;
mod document;
mod errors;
mod five;
mod json;
mod lines;
mod notes;
mod plain;
mod stones;
mod transcript;
mod wanted;

use std::io::{BufRead, Read};

pub use binary::{MAX_BINARY_BYTES, is_binary, read_binary};
pub use damage::{Salvaged, salvage};
pub use document::{Document, MAX_DOCUMENT_BYTES, Play, properties};
pub use errors::{FormatError, Remark};
pub use notes::Notes;
pub use plain::{FirstColumn, LineReader, read_opening};
pub use transcript::{Node, Transcript};
pub use wanted::Wanted;

use crate::error::{Error, Result};
use crate::rules::{Game, Record};
use crate::text::unmarked;

/// Of a larger tree, a [`Transcript`] has only the main line.
pub const MAX_TRANSCRIBED_NODES: usize = 200_000;
/// The most text that one game, or one node of SGF, may take. A collection is read as a stream, and may have any length.
pub const MAX_GAME_BYTES: usize = 2 << 20;
/// How much of a text its form is told by.
const HEAD_BYTES: u64 = 1024;

/// A game of a collection, or why it cannot be read.
pub struct Numbered {
    /// From 1, as [`Wanted::number`] takes it.
    pub number: usize,
    pub read: Result<Transcript>,
}

#[derive(Clone, Copy)]
enum Form {
    Sgf,
    Rif,
    Json,
    Piskvork,
    PlayOk,
    Ccgc,
    Plain,
}

/// Reads a game in any form.
pub fn read(text: &str, wanted: Wanted) -> Result<Transcript> {
    read_stream(&mut unmarked(text).as_bytes(), wanted)
}

/// Reads a POSITION as it is typed, where whatever is valid in our own notation means just that.
pub fn read_typed(text: &str, wanted: Wanted) -> Result<Transcript> {
    if wanted.number.is_none()
        && wanted.columns_from != Some(FirstColumn::Zero)
        && let Ok(record) = Record::parse_any(wanted.game, text)
        && wanted.game.or(wanted.current).is_none_or(|game| game == record.game())
    {
        return Ok(plain::with_result(&record, text));
    }
    let is_one_line = !text.trim().contains(['\n', '\r']);
    if is_one_line && wanted.columns_from.is_none() {
        // A typed 0 may be a slip, or one line of a list whose others would be misread.
        let read = read(text, wanted.counting_from(FirstColumn::One));
        return read.map_err(|error| plain::with_advice_on_columns(error, text, wanted));
    }
    read(text, wanted)
}

/// Reads a game from UTF-8 text, and no more of a collection than it must.
pub fn read_stream(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut head = Vec::new();
    input.take(HEAD_BYTES).read_to_end(&mut head).map_err(Error::new)?;
    let reader = match Form::of(&head)? {
        Form::Sgf => five::sgf::read,
        Form::Rif => five::rif::read,
        Form::Json => json::read,
        Form::Piskvork => five::psq::read,
        Form::PlayOk => five::playok::read,
        Form::Ccgc => five::ccgc::read,
        Form::Plain => plain::read,
    };
    let mut transcript = reader(&mut head.chain(input), wanted)?;
    if transcript.has_more && wanted.number.is_none() {
        transcript.remarks.push(Remark::FirstOfSeveral);
    }
    Ok(transcript)
}

/// Every game of a text, in one pass. A game that cannot be read keeps no other from it, as far as the form allows.
pub fn read_all(text: &str, wanted: Wanted) -> Box<dyn Iterator<Item = Numbered> + '_> {
    fn in_order<'a>(games: impl Iterator<Item = Result<Transcript>> + 'a) -> Box<dyn Iterator<Item = Numbered> + 'a> {
        Box::new(games.zip(1..).map(|(read, number)| Numbered { number, read }))
    }
    let text = unmarked(text);
    let wanted = Wanted { number: None, ..wanted };
    let form = Form::of(&text.as_bytes()[..text.len().min(HEAD_BYTES as usize)]);
    match form {
        Ok(Form::Sgf) => in_order(five::sgf::read_all(text, wanted)),
        Ok(Form::Rif) => in_order(five::rif::read_all(text, wanted)),
        Ok(Form::PlayOk) => in_order(five::playok::read_all(text, wanted)),
        _ => match (form, read(text, wanted)) {
            (Ok(Form::Json), Ok(first)) if first.has_more => Box::new(json::read_all(text, wanted)),
            (Ok(Form::Plain), Ok(first)) if first.has_more => in_order(plain::read_all(text, wanted, &first)),
            (_, only) => in_order(std::iter::once(only)),
        },
    }
}

impl Form {
    fn of(head: &[u8]) -> Result<Self> {
        let start: Vec<u8> = head.iter().copied().filter(|byte| !b" \t\r\n\",;".contains(byte)).take(9).collect();
        Ok(match &start.to_ascii_lowercase()[..] {
            [b'(', ..] if five::sgf::begins(head) => Self::Sgf,
            [b'<', ..] if !start.starts_with(b"<http") => Self::Rif,
            [b'{', b'[', b'c', b'5', ..] => Self::Ccgc,
            [b'{', ..] => Self::Json,
            [b'[', ..] if five::playok::begins(head) => Self::PlayOk,
            b"piskvorky" => Self::Piskvork,
            // No text has the control characters that come before the tab.
            _ if head.iter().any(|&byte| byte < b'\t') => return Err(FormatError::NotText.into()),
            _ if plain::is_arena_log(head) => return Err(FormatError::ArenaLog.into()),
            _ => Self::Plain,
        })
    }
}

impl Record {
    /// Reads the main line of a game in any form: our notation, a board file, a picture of the board, a Kaggle
    /// observation or replay, a row of the UCI set, Piskvork's `.psq`, Yixin's `.sav`, SGF, RIF XML, PlayOK's, or a match file.
    ///
    /// With no `game`, it is the one that the text names, or else Connect Four. Of several games, this is the first. A
    /// record of five in a row may hold passes and forbidden moves. Columns count from 1, unless the
    /// text has a column 0 and is legal when they count from there.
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
    /// If the text is in none of these forms, holds an illegal move, or is over its form's limit on size.
    pub fn read(text: &str, game: Option<Game>) -> Result<Self> {
        read(text, Wanted { game, ..Wanted::default() }).map(|transcript| transcript.main_line())
    }
}
