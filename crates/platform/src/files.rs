//! Opening the files that users name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use inarow_core::error::{Error, Result};
use inarow_core::formats::{self, Transcript, Wanted};
use inarow_core::rules::{MAX_FILE_BYTES, Position};
use inarow_core::text::{self, Decoded};

use crate::output::file_error;

/// The text of a file as editors save it, or in the encoding that it names or shows.
fn as_text<R: BufRead>(mut input: R) -> io::Result<Decoded<R>> {
    let charset = text::charset_of(input.fill_buf()?).to_owned();
    Ok(Decoded::new(input, Some(charset.as_bytes())))
}

/// The text in a file's bytes.
pub fn decode(bytes: &[u8]) -> String {
    as_text(bytes).and_then(io::read_to_string).expect("bytes in memory always decode to something")
}

/// Gives a reader the text of a file. Errors begin with the path.
fn read_with<T>(path: &Path, read: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
    let mut text = File::open(path).map(BufReader::new).and_then(as_text).map_err(|error| file_error(path, error))?;
    read(&mut text).map_err(|error| error.at(path.display().to_string()))
}

/// Reads a board file, and no more of it than the size limit.
pub fn read_board_file(path: &Path) -> Result<Position> {
    read_with(path, |text| {
        let mut bytes = Vec::new();
        text.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
        Position::from_board_file(&String::from_utf8_lossy(&bytes))
    })
}

/// A file of at most `most_mib`. An error calls the file `what`.
pub fn read_bytes(path: &Path, what: &str, most_mib: u64) -> Result<Vec<u8>> {
    let most_bytes = most_mib << 20;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| file_error(path, error))? as u64 > most_bytes {
        return Err(file_error(path, format!("{what} may be at most {most_mib} MiB")));
    }
    Ok(bytes)
}

/// The same as text, with `\n` ending each line.
pub fn read_text(path: &Path, what: &str, most_mib: u64) -> Result<String> {
    let bytes = read_bytes(path, what, most_mib)?;
    // A wrong guess at a code page would misspell a student's name in silence.
    let text = io::read_to_string(Decoded::new(&bytes[..], None)).map_err(|error| file_error(path, error))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads a game from a file in any form.
pub fn read_game(path: &Path, wanted: Wanted) -> Result<Transcript> {
    let failed = |error| file_error(path, error);
    let name = path.to_string_lossy();
    let mut input = BufReader::with_capacity(text::CHARSET_SAMPLE_BYTES, File::open(path).map_err(failed)?);
    let read = if formats::is_binary(&name, input.fill_buf().map_err(failed)?) {
        let mut bytes = Vec::new();
        input.take(formats::MAX_BINARY_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        formats::read_binary(&name, &bytes, text::decode, wanted)
    } else {
        formats::read_stream(&mut as_text(input).map_err(failed)?, wanted)
    };
    read.map_err(|error| error.at(path.display().to_string()))
}

/// Reads a POSITION argument: a game in any form, or else the path of one.
pub fn read_argument(text: &str, wanted: Wanted) -> Result<Transcript> {
    let path = Path::new(text);
    match formats::read_typed(text, wanted) {
        // What comes before a `#` in a file's name may pass for a position with a comment.
        Ok(_) if text.contains('#') && path.is_file() => read_game(path, wanted),
        Err(_) if path.exists() || looks_like_a_path(text) => read_game(path, wanted),
        typed => typed,
    }
}

/// So that a missing file is reported as that.
fn looks_like_a_path(text: &str) -> bool {
    let is_extension = |end: &str| end.len() >= 3 && end.bytes().all(|byte| byte.is_ascii_alphabetic());
    !text.contains(['?', '\n', '|'])
        && !text.contains("://")
        && text.rsplit_once('.').is_some_and(|(stem, end)| is_extension(end) && !stem.contains(". "))
}
