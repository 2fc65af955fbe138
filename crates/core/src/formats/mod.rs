//! Games as other people and programs write them. Nothing here opens a file or decodes bytes.
//!
//! | Folder | Forms |
//! |---|---|
//! | `five` | The records of five in a row: SGF, RIF XML, Piskvork's `.psq` and Yixin's `.sav` |
//! | `json` | Kaggle's observations and episodes, and our match files |
//! | `plain` | Text with no mark of its form: move lists, pictures and board files |
//!
//! A new form is a function from the text to a [`Transcript`], and an arm in `reader_for` that knows it by its start.

mod errors;
mod five;
mod json;
mod lines;
mod plain;
mod stones;
mod transcript;
mod wanted;

use std::io::{BufRead, Read};

pub use errors::{FormatError, Remark};
pub use five::sgf::declared_charset;
pub use plain::{FirstColumn, LineReader, read_opening};
pub use transcript::{Node, Transcript};
pub use wanted::Wanted;

use crate::error::{Error, Result};
use crate::rules::{Game, Record};
use crate::text::unmarked;

/// The most text that one game may take. A collection is read as a stream, and may have any length.
pub const MAX_GAME_BYTES: usize = 2 << 20;
/// How much of a text its form is told by.
const HEAD_BYTES: u64 = 1024;

type Reader = fn(&mut dyn BufRead, Wanted) -> Result<Transcript>;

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
        return Ok(Transcript::from(&record));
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
    let reader = reader_for(&head)?;
    let mut transcript = reader(&mut head.chain(input), wanted)?;
    if transcript.has_more && wanted.number.is_none() {
        transcript.remarks.push(Remark::FirstOfSeveral);
    }
    Ok(transcript)
}

fn reader_for(head: &[u8]) -> Result<Reader> {
    let start: Vec<u8> = head.iter().copied().filter(|byte| !b" \t\r\n\",;".contains(byte)).take(9).collect();
    Ok(match &start.to_ascii_lowercase()[..] {
        [b'(', ..] if five::sgf::begins(head) => five::sgf::read,
        [b'<', ..] => five::rif::read,
        [b'{', ..] => json::read,
        b"piskvorky" => five::psq::read,
        // No text has the control characters that come before the tab.
        _ if head.iter().any(|&byte| byte < b'\t') => return Err(FormatError::NotText.into()),
        _ => plain::read,
    })
}

impl Record {
    /// Reads the main line of a game in any form: our notation, a board file, a picture of the board, a Kaggle
    /// observation or replay, a row of the UCI set, Piskvork's `.psq`, Yixin's `.sav`, SGF, RIF XML or a match file.
    ///
    /// With no `game`, it is the one that the text names, or else Connect Four. Of several games, this is the first. A
    /// record is read up to a forbidden last move, or a pass that our rules lack. Columns count from 1, unless the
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
    /// If the text is in none of these forms, holds an illegal move, or gives one game more than 2 MiB.
    pub fn read(text: &str, game: Option<Game>) -> Result<Self> {
        read(text, Wanted { game, ..Wanted::default() }).map(|transcript| transcript.main_line())
    }
}
