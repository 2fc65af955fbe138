//! A proof's lines and words, in lower case.

use std::io::BufRead;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::MAX_POSITION_BYTES;
use inarow_core::text::Lines;

pub(crate) struct Text<'a> {
    lines: Lines<&'a mut dyn BufRead>,
    line: String,
    /// How much of the line has been read.
    offset: usize,
    /// The line's number, from 1.
    pub number: usize,
    has_ended: bool,
}

impl<'a> Text<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        let lines = Lines::new(input, MAX_POSITION_BYTES);
        Self { lines, line: String::new(), offset: 0, number: 0, has_ended: false }
    }

    /// Names the line at which reading stopped, unless the whole file was read.
    pub fn locate(&self, error: Error) -> Error {
        if self.has_ended { error } else { error.at(format!("line {}", self.number)) }
    }

    /// Moves to the next word, and says whether there is one.
    pub fn has_more(&mut self) -> Result<bool> {
        loop {
            let rest = self.line[self.offset..].trim_start();
            if !rest.is_empty() && !rest.starts_with('#') {
                self.offset = self.line.len() - rest.len();
                return Ok(true);
            }
            let Some(line) = self.lines.next() else {
                self.has_ended = true;
                return Ok(false);
            };
            self.number += 1;
            self.line = line.map_err(Error::new)?.map_err(Error::new)?;
            self.line.make_ascii_lowercase();
            self.offset = 0;
        }
    }

    /// A bracket is a word by itself.
    pub fn word(&mut self) -> Result<&str> {
        if !self.has_more()? {
            return Err(Error::new(format!("the proof is cut short after line {}", self.number)));
        }
        let rest = &self.line[self.offset..];
        let is_break = |letter: char| letter.is_whitespace() || "()[]#".contains(letter);
        let length = rest.find(is_break).unwrap_or(rest.len()).max(1);
        self.offset += length;
        Ok(&rest[..length])
    }

    pub fn rest_of_line(&mut self) -> String {
        let rest = &self.line[self.offset..];
        self.offset = self.line.len();
        rest.split('#').next().unwrap_or(rest).trim().to_owned()
    }

    /// The value on a line that must begin with `key`.
    pub fn field(&mut self, key: &str) -> Result<String> {
        if !self.has_more()? {
            return Err(Error::new(format!("the file ends before its '{key}' line")));
        }
        let line = self.rest_of_line();
        match line.split_once(char::is_whitespace) {
            Some((found, value)) if found == key => Ok(value.trim().to_owned()),
            _ => Err(Error::new(format!("expected '{key}' and its value, not {}", quoted(&line)))),
        }
    }
}
