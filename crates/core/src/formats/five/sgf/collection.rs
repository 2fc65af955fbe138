//! Cutting a stream of SGF into games, each small and shallow enough for a parser that holds it whole.

use std::io::{BufRead, Bytes, Read};

use crate::error::{Error, Place, Result};
use crate::formats::lines::{Line, too_large};
use crate::formats::{FormatError, MAX_GAME_BYTES};

const MAX_NODES: usize = 100_000;
/// Of brackets, and of nodes in one line of play.
const MAX_DEPTH: usize = 1000;

/// The text of each game, with the line where it begins. Text between games is passed over.
pub(super) struct Collection<'a> {
    bytes: Bytes<&'a mut dyn BufRead>,
    line: usize,
}

impl<'a> Collection<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { bytes: input.bytes(), line: 1 }
    }

    fn next_game(&mut self) -> Result<Option<Line>> {
        let mut text = Vec::new();
        let mut first_line = self.line;
        let mut scanner = Scanner::default();
        let fault = |error: FormatError, number| Error::from(error).at(Place::Line { number });
        for _ in 0..=MAX_GAME_BYTES {
            let Some(byte) = self.bytes.next().transpose().map_err(Error::new)? else {
                return if text.is_empty() { Ok(None) } else { Err(fault(FormatError::CutShort, first_line)) };
            };
            self.line += usize::from(byte == b'\n');
            if text.is_empty() && byte != b'(' {
                first_line = self.line;
                continue;
            }
            text.push(byte);
            scanner.take(byte).map_err(|error| fault(error, self.line))?;
            if scanner.open.is_empty() {
                return Ok(Some(Line { number: first_line, text: String::from_utf8_lossy(&text).into_owned() }));
            }
            if scanner.nodes > MAX_NODES {
                return Err(fault(FormatError::TooManyNodes { most: MAX_NODES }, first_line));
            }
        }
        Err(too_large(MAX_GAME_BYTES).at(Place::Line { number: first_line }))
    }
}

impl Iterator for Collection<'_> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}

/// Follows the brackets and nodes of one game.
#[derive(Default)]
struct Scanner {
    within: Within,
    /// For each open bracket, how long the line of play was there.
    open: Vec<usize>,
    depth: usize,
    nodes: usize,
}

#[derive(Clone, Copy, Default)]
enum Within {
    #[default]
    Tree,
    Name,
    Value,
    Escape,
}

impl Scanner {
    fn take(&mut self, byte: u8) -> Result<(), FormatError> {
        match (self.within, byte) {
            (Within::Escape, _) => self.within = Within::Value,
            (Within::Value, b'\\') => self.within = Within::Escape,
            (Within::Value, b']') => self.within = Within::Tree,
            (Within::Value, _) => {}
            (_, b'[') => self.within = Within::Value,
            (_, b'A'..=b'Z' | b'a'..=b'z') => self.within = Within::Name,
            (Within::Tree, b'(') => self.open.push(self.depth),
            (Within::Tree, b')') => self.depth = self.open.pop().unwrap_or(0),
            (Within::Tree, b';') => {
                self.depth += 1;
                self.nodes += 1;
            }
            _ if byte.is_ascii_whitespace() => {}
            _ => return Err(FormatError::Malformed { form: "SGF" }),
        }
        if self.open.len().max(self.depth) > MAX_DEPTH {
            return Err(FormatError::TooDeep { most: MAX_DEPTH });
        }
        Ok(())
    }
}
