//! Opening the files that users name.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};
use crate::rules::{MAX_FILE_BYTES, Position, decode_text};

/// Reads a board file, and no more of it than the size limit. Errors begin with the path.
pub fn read_board_file(path: &Path) -> Result<Position> {
    let mut bytes = Vec::new();
    // Twice the limit and more, so that a file which is too long stays so when decoded from UTF-16.
    File::open(path)
        .and_then(|file| file.take(2 * MAX_FILE_BYTES as u64 + 4).read_to_end(&mut bytes))
        .map_err(Error::new)
        .and_then(|_| Position::from_board_file(&decode_text(&bytes)))
        .map_err(|error| error.at(path.display().to_string()))
}
