//! Cutting a stream of SGF into games, each small and shallow enough for a parser that holds it whole.

use std::io::{BufRead, Bytes, Read};

use crate::error::{Error, Place, Result};
use crate::formats::{FormatError, Line, MAX_GAME_BYTES};

const MAX_NODES: usize = 100_000;
/// Of brackets, and of nodes in one line of play.
const MAX_DEPTH: usize = 1000;

pub(super) struct Collection<'a> {
    bytes: Bytes<&'a mut dyn BufRead>,
    line: usize,
}

impl<'a> Collection<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { bytes: input.bytes(), line: 1 }
    }

    /// The text of the next game, and the line where it begins. Text between games is passed over.
    pub fn next_game(&mut self) -> Result<Option<Line>> {
        let (mut text, mut first_line) = (Vec::new(), self.line);
        // For each open bracket, how long the line of play was there.
        let (mut open, mut depth, mut nodes) = (Vec::new(), 0, 0);
        let (mut in_name, mut in_value, mut escaped) = (false, false, false);
        let fault = |error: FormatError, number| Err(Error::from(error).at(Place::Line { number }));
        for _ in 0..=MAX_GAME_BYTES {
            let Some(byte) = self.bytes.next().transpose().map_err(Error::new)? else {
                return if open.is_empty() { Ok(None) } else { fault(FormatError::CutShort, first_line) };
            };
            self.line += usize::from(byte == b'\n');
            if open.is_empty() && byte != b'(' {
                first_line = self.line;
                continue;
            }
            text.push(byte);
            match byte {
                _ if in_value => (in_value, escaped) = (escaped || byte != b']', !escaped && byte == b'\\'),
                b'[' => (in_name, in_value) = (false, true),
                b'A'..=b'Z' | b'a'..=b'z' => in_name = true,
                b'(' if !in_name => open.push(depth),
                b')' if !in_name => depth = open.pop().unwrap_or(0),
                b';' if !in_name => (depth, nodes) = (depth + 1, nodes + 1),
                _ if byte.is_ascii_whitespace() => {}
                _ => return fault(FormatError::Malformed { form: "SGF" }, self.line),
            }
            if open.is_empty() {
                return Ok(Some(Line { number: first_line, text: String::from_utf8_lossy(&text).into_owned() }));
            } else if open.len().max(depth) > MAX_DEPTH {
                return fault(FormatError::TooDeep { most: MAX_DEPTH }, self.line);
            } else if nodes > MAX_NODES {
                return fault(FormatError::TooManyNodes { most: MAX_NODES }, first_line);
            }
        }
        fault(FormatError::TooLarge { kib: MAX_GAME_BYTES >> 10 }, first_line)
    }
}
