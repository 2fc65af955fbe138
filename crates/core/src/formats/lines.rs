//! The lines and words of a text, as every reader sees them.

use std::io::BufRead;

use super::FormatError;
use crate::error::{Error, Place, Result};
use crate::text::Utf8Lines;

/// A line of the text, with its number from 1.
#[derive(Clone)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn fault(&self, error: impl Into<Error>) -> Error {
        error.into().at(Place::Line { number: self.number })
    }

    /// Whether it has more than separators.
    pub fn is_filled(&self) -> bool {
        words(&self.text).next().is_some()
    }

    /// None unless every word is a number.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        words(&self.text).map(|word| word.parse().ok()).collect()
    }
}

/// Lines of at most `limit` bytes.
pub(super) fn lines(input: impl BufRead, limit: usize) -> impl Iterator<Item = Result<Line>> {
    Utf8Lines::of(input, limit).zip(1..).map(move |(line, number)| match line.map_err(Error::new)? {
        Ok(text) => Ok(Line { number, text }),
        Err(_) => Err(too_large(limit).at(Place::Line { number })),
    })
}

pub(super) fn too_large(most_bytes: usize) -> Error {
    FormatError::TooLarge { kib: most_bytes >> 10 }.into()
}

/// What people and spreadsheets put between values.
pub(super) fn separates(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '\u{1a}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(separates).filter(|word| !word.is_empty())
}
