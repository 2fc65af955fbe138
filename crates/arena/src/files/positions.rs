//! A user's own list of positions: the openings of a match, or the questions of a grade.

use std::path::Path;

use inarow_core::error::{Error, Place, Result};
use inarow_core::formats::{FirstColumn, Wanted, read_opening};
use inarow_core::rules::Game;
use inarow_platform::output::file_error;
use inarow_platform::{Limits, files};

const MOST_FILE_MIB: u64 = 16;

/// Reads positions, one a line, and puts each in its usual form. Blank lines and `#` comments are skipped.
#[derive(Default)]
pub struct PositionsReader {
    pub columns_from: Option<FirstColumn>,
    /// Only its stop signal counts: a long list takes seconds.
    pub limits: Limits,
}

impl PositionsReader {
    pub fn file(&self, game: Game, path: &Path) -> Result<Vec<String>> {
        let text = files::read_text(path, "an openings file", MOST_FILE_MIB)?;
        self.lines(game, text.lines()).map_err(|error| file_error(path, error))
    }

    /// Each must be an unfinished game.
    pub fn lines<'a>(&self, game: Game, lines: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>> {
        let wanted = Wanted { game: Some(game), columns_from: self.columns_from, ..Wanted::default() };
        let mut positions = Vec::new();
        for (line, number) in lines.into_iter().zip(1..) {
            if self.limits.is_stopped() {
                return Err(Error::new("reading was interrupted"));
            }
            let text = line.split_once('#').map_or(line, |(before_comment, _)| before_comment);
            if text.chars().all(|symbol| symbol.is_whitespace() || ",;\"".contains(symbol)) {
                continue;
            }
            let in_line = |error: Error| error.at(Place::Line { number });
            let record = read_opening(text, wanted).map_err(in_line)?;
            record.check_unfinished().map_err(in_line)?;
            positions.push(record.to_string());
        }
        if positions.is_empty() { Err(Error::new("there are no openings")) } else { Ok(positions) }
    }
}

/// Reads lines whose columns count from 1.
pub fn parse_openings<'a>(game: Game, lines: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>> {
    PositionsReader::default().lines(game, lines)
}
