//! RenLib's libraries (`.lib`), which are trees with comments and labels, and its single games (`.pos`).
//!
//! The board is 15×15, its rows are named from the bottom, and no rules are checked.

use super::replay::Replay;
use super::{FiveRule, Heading, Size, sgf};
use crate::error::{Error, Place, Result};
use crate::formats::document::properties::property;
use crate::formats::document::{Builder, Play};
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Move, Position, Side};
use crate::text::{CHARSET_SAMPLE_BYTES, Decoder, guess_charset};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const LATEST_VERSION: [u8; 2] = [3, 4];
/// The oldest libraries have no header, and begin with this point.
const CENTRE: u8 = 0x78;
const SIDE: usize = 15;
const HEADERS: &str = "GM[4]FF[4]SZ[15]RU[Renju]RB[1]";

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
const HAS_LABEL: u8 = 0x01;
/// Between a comment's title and its body.
const TITLE_END: u8 = 0x08;
const POS_PASS: u8 = 0xf0;

pub(in crate::formats) fn is_library(extension: &str, head: &[u8]) -> bool {
    head.starts_with(SIGNATURE) || (extension == "lib" && head.first() == Some(&CENTRE))
}

/// The form has no mark but its length, and a list of Connect Four positions may have the same ending.
pub(in crate::formats) fn is_pos(extension: &str, head: &[u8]) -> bool {
    let is_text = head.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || *byte == b'-');
    extension == "pos" && head.first().is_some_and(|&count| head.len() == usize::from(count) + 1) && !is_text
}

pub(in crate::formats) fn read_pos(bytes: &[u8], wanted: Wanted) -> Result<Transcript> {
    let move_at = |(&byte, offset): (&u8, usize)| match usize::from(byte) {
        _ if byte == POS_PASS => Ok(Move::PASS),
        point if point < SIDE * SIDE => Ok(Move::on_cell(SIDE - 1 - point / SIDE, point % SIDE)),
        _ => Err(Error::from(FormatError::Malformed { form: ".pos" }).at(Place::Byte { offset })),
    };
    let heading = Heading { size: Size::square(SIDE), named: None, usual: FiveRule::Renju };
    let moves = || bytes[1..].iter().zip(1..).map(move_at);
    let mut replay = heading.replay(wanted, &|game| Ok(Replay::of_line(Position::new(game), moves())))?;
    replay.transcript.row_one_at_bottom = Some(true);
    wanted.only(replay.finish()?)
}

pub(in crate::formats) fn read_library(bytes: &[u8], decode: Decoder, wanted: Wanted) -> Result<Transcript> {
    let has_header = bytes.starts_with(SIGNATURE);
    let nodes = Nodes { bytes, offset: if has_header { HEADER_BYTES } else { 0 } };
    if bytes.len() < nodes.offset {
        return Err(damage(bytes.len()));
    }
    if has_header && bytes[SIGNATURE.len()..][..2] > LATEST_VERSION[..] {
        let version = format!("{}.{}", bytes[SIGNATURE.len()], bytes[SIGNATURE.len() + 1]);
        return Err(FormatError::NewerLibrary { version }.into());
    }
    let mut tree = Tree { builder: Builder::default(), decode, charset: charset_of(nodes.clone()) };
    let fault = tree.grow(nodes).err();
    wanted.only(sgf::replay(tree.builder.finish().into(), fault, wanted)?.finish()?)
}

/// None is declared: it is the code page of whoever wrote the file.
fn charset_of(nodes: Nodes) -> &'static str {
    let mut sample = Vec::new();
    for node in nodes.map_while(Result::ok) {
        let comment = if node.flags & HAS_OLD_COMMENT == 0 { node.comment } else { &[] };
        for text in [comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            sample.extend(text.iter().chain(b"  "));
        }
        if sample.len() > CHARSET_SAMPLE_BYTES {
            break;
        }
    }
    guess_charset(&sample)
}

fn damage(offset: usize) -> Error {
    Error::from(FormatError::Malformed { form: "RenLib" }).at(Place::Byte { offset })
}

struct Node<'a> {
    offset: usize,
    /// The line from the top, and the column. A pass and the empty board have none.
    place: Option<(usize, usize)>,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

/// The nodes of a file, depth first. Every part of one is made of pairs of bytes.
#[derive(Clone)]
struct Nodes<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Nodes<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes[self.offset..].first_chunk()?;
        self.offset += 2;
        Some(pair)
    }

    /// The bytes before the first that `is_end`, and that one too if `is_included`.
    fn text(&mut self, is_end: fn(u8) -> bool, is_included: bool) -> Option<&'a [u8]> {
        let rest = &self.bytes[self.offset..];
        let end = rest.iter().position(|&byte| is_end(byte))?;
        self.offset = (self.offset + (end + 1).next_multiple_of(2)).min(self.bytes.len());
        Some(&rest[..end + usize::from(is_included)])
    }

    /// None if the node is damaged or cut short.
    fn rest_of_node(&mut self, offset: usize, [point, flags]: [u8; 2]) -> Option<Node<'a>> {
        let place = match (usize::from(point >> 4), usize::from(point & 0xf)) {
            (0, 0) => None,
            (line @ ..SIDE, column @ 1..) => Some((line, column - 1)),
            _ => return None,
        };
        let has_label = flags & HAS_MORE_FLAGS != 0 && self.pair()?[1] & HAS_LABEL != 0;
        let comment = if flags & HAS_OLD_COMMENT != 0 {
            self.text(|byte| !byte.is_ascii(), true)?
        } else if flags & HAS_COMMENT != 0 {
            self.text(|byte| byte == 0, false)?
        } else {
            &[]
        };
        let label = if has_label { self.text(|byte| byte == 0, false)? } else { &[] };
        Some(Node { offset, place, flags, comment, label })
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Result<Node<'a>>;

    /// A stray byte at the end is passed over.
    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.offset;
        let start = self.pair()?;
        Some(self.rest_of_node(offset, start).ok_or_else(|| damage(offset)))
    }
}

struct Tree {
    builder: Builder,
    decode: Decoder,
    charset: &'static str,
}

impl Tree {
    /// Real files end while more nodes are promised, or go on when none is. What is there is taken.
    fn grow(&mut self, nodes: Nodes) -> Result<()> {
        let mut nodes = nodes.peekable();
        let root = nodes.next_if(|node| node.as_ref().is_ok_and(|node| node.place.is_none()));
        let notes = root.transpose()?.map(|root| self.properties(&root)).unwrap_or_default();
        self.builder.add(0, None, "", &format!("{HEADERS}{notes}"))?;

        let mut depth = 1;
        // Where the siblings that have been promised belong.
        let mut promised = Vec::new();
        for node in nodes {
            let node = node?;
            self.add(&node, depth).map_err(|error| Error::from(error).at(Place::Byte { offset: node.offset }))?;
            if node.flags & HAS_SIBLING != 0 {
                promised.push(depth);
            }
            if node.flags & IS_LEAF != 0 {
                depth = promised.pop().unwrap_or(1);
            } else if node.flags & IS_NO_MOVE == 0 {
                depth += 1;
            }
        }
        Ok(())
    }

    fn add(&mut self, node: &Node, depth: usize) -> Result<(), FormatError> {
        let decoded;
        let label = match str::from_utf8(node.label) {
            Ok(label) if label.is_ascii() => label,
            _ => {
                decoded = (self.decode)(node.label, self.charset);
                &decoded
            }
        };
        if node.flags & IS_NO_MOVE != 0 {
            return node.place.map_or(Ok(()), |place| self.builder.add_label(depth, place, label));
        }
        let side = if depth % 2 == 1 { Side::X } else { Side::O };
        self.builder.add(depth, Some(Play { side, place: node.place }), label, &self.properties(node))
    }

    /// A marked move is SGF's hot spot. The position to open at has a property of our own.
    fn properties(&self, node: &Node) -> String {
        let mut text = if node.comment.is_empty() { String::new() } else { property("C", &self.comment(node)) };
        for (flag, sgf) in [(IS_MARKED, "HO[1]"), (IS_START, "START[1]")] {
            if node.flags & flag != 0 {
                text += sgf;
            }
        }
        text
    }

    fn comment(&self, node: &Node) -> String {
        let text = match node.flags & HAS_OLD_COMMENT {
            0 => (self.decode)(node.comment, self.charset),
            _ => node.comment.iter().map(|&byte| from_swedish(byte & 0x7f)).collect(),
        };
        text.replace("\r\n", "\n").replace(['\r', TITLE_END.into()], "\n").trim_matches(['\n', '\0', ' ']).into()
    }
}

/// Old comments are in seven-bit Swedish.
fn from_swedish(byte: u8) -> char {
    b"{|}[\\]".iter().zip("äöåÄÖÅ".chars()).find(|&(&code, _)| code == byte).map_or(byte.into(), |(_, letter)| letter)
}
