//! A stream of positions, in which each line is answered before the next is seen.

use super::columns::{self, FirstColumn};
use super::scores::without_score;
use crate::error::Result;
use crate::formats::{Wanted, read_typed};
use crate::rules::Record;

/// Reads any position that fits on a line, with any scores or comment after it.
#[derive(Clone, Copy, Debug)]
pub struct LineReader {
    /// The game, and how columns count.
    pub wanted: Wanted,
    /// Whether every line ends with a score, so that `7 2` is one move.
    pub always_scored: bool,
}

impl LineReader {
    /// The game on a line.
    pub fn read(self, line: &str) -> Result<Record> {
        let line = uncommented(line);
        let position = without_score(line, self.wanted, self.always_scored)?;
        Ok(read_typed(position, self.wanted)?.main_line())
    }

    /// Whether the line's columns count from 0 though nobody said so. The lines around it may then be misread.
    pub fn shows_columns_from_zero(self, line: &str) -> bool {
        let line = uncommented(line);
        let position = without_score(line, self.wanted, self.always_scored).unwrap_or(line);
        position.contains('0') && columns::shown_by(line, self.wanted) == Some(FirstColumn::Zero)
    }
}

/// A `#` within a word belongs to a link.
fn uncommented(line: &str) -> &str {
    line.split_once(" #").or(line.split_once("\t#")).map_or(line, |(before, _)| before)
}
