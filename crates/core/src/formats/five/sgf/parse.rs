//! SGF's syntax: from a stream of text to one document after another.

use std::io::BufRead;

use crate::error::{Error, Place, Result};
use crate::formats::document::properties::{place_of, properties};
use crate::formats::document::{Builder, Document, MAX_DEPTH, MAX_DOCUMENT_BYTES, Play};
use crate::formats::{FormatError, MAX_GAME_BYTES};
use crate::rules::Side;

const MALFORMED: FormatError = FormatError::Malformed { form: "SGF" };

/// A game's tree, as far as its text is sound.
pub(super) struct Parsed {
    pub document: Document,
    pub fault: Option<Error>,
}

/// The games of a text, up to its first fault. Text between games is passed over.
pub(super) struct Collection<R> {
    input: R,
    line: usize,
    is_after_return: bool,
    has_ended: bool,
}

impl<R: BufRead> Collection<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: 1, is_after_return: false, has_ended: false }
    }

    /// Feeds a parser until its game is whole, or there is no more text.
    fn feed(&mut self, parser: &mut Parser) -> Result<()> {
        let fault = |error: FormatError, number| Error::from(error).at(Place::Line { number });
        let mut first_line = self.line;
        let mut bytes = 0;
        while bytes <= MAX_DOCUMENT_BYTES {
            let buffer = self.input.fill_buf().map_err(Error::new)?;
            if buffer.is_empty() {
                return if parser.open.is_empty() { Ok(()) } else { Err(fault(FormatError::CutShort, first_line)) };
            }
            let length = buffer.len();
            for (index, &byte) in buffer.iter().enumerate() {
                if std::mem::replace(&mut self.is_after_return, byte == b'\r') && byte == b'\n' {
                    continue;
                }
                let byte = if byte == b'\r' { b'\n' } else { byte };
                self.line += usize::from(byte == b'\n');
                if parser.open.is_empty() && byte != b'(' {
                    first_line = self.line;
                    continue;
                }
                parser.take(byte).map_err(|error| fault(error, self.line))?;
                if parser.open.is_empty() && !parser.builder.is_empty() {
                    self.input.consume(index + 1);
                    return Ok(());
                }
            }
            self.input.consume(length);
            bytes += length;
        }
        Err(fault(FormatError::TooLarge { kib: MAX_DOCUMENT_BYTES >> 10 }, first_line))
    }
}

impl<R: BufRead> Iterator for Collection<R> {
    type Item = Result<Parsed>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let mut parser = Parser::default();
        let fault = self.feed(&mut parser).err();
        self.has_ended = fault.is_some();
        // The properties that were whole before a fault still count, if there is room for them.
        parser.end_node().ok();
        if parser.builder.is_empty() {
            return fault.map(Err);
        }
        Some(Ok(Parsed { document: parser.builder.finish(), fault }))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Within {
    /// Between nodes.
    #[default]
    Tree,
    Node,
    Name,
    Value,
    Escape,
}

/// Builds one game from its bytes.
#[derive(Default)]
struct Parser {
    builder: Builder,
    within: Within,
    /// For each open bracket, how long the line of play was there.
    open: Vec<usize>,
    depth: usize,
    /// The properties of the node being read, with no space between them.
    node: Vec<u8>,
    /// How much of that is whole values.
    sound_bytes: usize,
    name: Vec<u8>,
    /// The name that the latest value stands under.
    last_name: Vec<u8>,
}

impl Parser {
    fn take(&mut self, byte: u8) -> Result<(), FormatError> {
        match (self.within, byte) {
            (Within::Value | Within::Escape, _) => return self.take_in_value(byte),
            _ if byte.is_ascii_whitespace() => {}
            (Within::Node | Within::Name, b'[') => self.begin_value()?,
            (Within::Node | Within::Name, b'A'..=b'Z' | b'a'..=b'z') if self.name.len() < MAX_GAME_BYTES => {
                // Old files spell names out, as in `AddBlack`.
                self.name.extend(Some(byte).filter(u8::is_ascii_uppercase));
                self.within = Within::Name;
            }
            (Within::Tree | Within::Node, b';' | b'(' | b')') => {
                self.end_node()?;
                self.take_punctuation(byte)?;
            }
            _ => return Err(MALFORMED),
        }
        Ok(())
    }

    fn take_punctuation(&mut self, byte: u8) -> Result<(), FormatError> {
        match byte {
            b'(' if self.open.len() == MAX_DEPTH => return Err(FormatError::TooDeep { most: MAX_DEPTH }),
            b'(' => self.open.push(self.depth),
            b')' => self.depth = self.open.pop().expect("a game begins with a bracket, and ends with its partner"),
            // A game has one root.
            _ if self.depth == 0 && !self.builder.is_empty() => return Err(MALFORMED),
            _ => self.within = Within::Node,
        }
        Ok(())
    }

    fn begin_value(&mut self) -> Result<(), FormatError> {
        if self.within == Within::Name {
            // Some programs repeat `LB` before each of its values.
            let is_repeat = self.name == self.last_name && self.name == b"LB";
            if !is_repeat {
                self.node.extend(&self.name);
            }
            self.last_name.clone_from(&self.name);
            self.name.clear();
        }
        if self.last_name.is_empty() {
            return Err(MALFORMED);
        }
        self.node.push(b'[');
        self.within = Within::Value;
        Ok(())
    }

    fn take_in_value(&mut self, byte: u8) -> Result<(), FormatError> {
        if self.node.len() == MAX_GAME_BYTES {
            return Err(FormatError::NodeTooLarge { kib: MAX_GAME_BYTES >> 10 });
        }
        self.node.push(byte);
        self.within = match (self.within, byte) {
            (Within::Value, b'\\') => Within::Escape,
            (Within::Value, b']') => Within::Node,
            _ => Within::Value,
        };
        if self.within == Within::Node {
            self.sound_bytes = self.node.len();
        }
        Ok(())
    }

    fn end_node(&mut self) -> Result<(), FormatError> {
        if std::mem::take(&mut self.within) == Within::Tree {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&self.node[..self.sound_bytes]);
        let (play, rest) = split_off_move(&text);
        self.builder.add(self.depth, play, "", &rest)?;
        self.depth += 1;
        self.node.clear();
        self.sound_bytes = 0;
        self.last_name.clear();
        Ok(())
    }
}

/// A node's move, and its other properties. A move that names no point stays among those.
fn split_off_move(text: &str) -> (Option<Play>, String) {
    let mut play = None;
    let mut rest = String::new();
    for property in properties(text) {
        let side = match property.name {
            "B" => Some(Side::X),
            "W" => Some(Side::O),
            _ => None,
        };
        let mut values = property.raw_values();
        match (side, values.next(), values.next()) {
            (Some(side), Some(point), None) if play.is_none() && (point.is_empty() || place_of(point).is_some()) => {
                play = Some(Play { side, place: place_of(point) });
            }
            _ => rest += property.text,
        }
    }
    (play, rest)
}
