//! A tree of moves just as SGF or RenLib has it, whatever the rules say. A node takes 12 bytes and its text.

pub mod properties;

use std::fmt;
use std::iter::successors;

use self::properties::{escaped, point, properties, unescaped};
use super::FormatError;
use crate::rules::Side;

/// The most that one tree may take of a file.
pub const MAX_DOCUMENT_BYTES: usize = 256 << 20;
const MAX_NODES: usize = 32 << 20;
/// Of nodes in one line of play.
pub(super) const MAX_DEPTH: usize = 1000;

/// A stone that is put on a row and a column of the file's own drawing, or else a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub side: Side,
    pub place: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    NoMove,
    Move(Side),
    /// No node at all, but a label in its parent's position.
    Label,
}

const NOWHERE: [u8; 2] = [u8::MAX; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry {
    /// The index that follows its last descendant.
    end: u32,
    text_end: u32,
    kind: Kind,
    place: [u8; 2],
    /// RenLib keeps the label of a point with the move to it. So much of the text is that.
    label_bytes: u8,
}

/// Its nodes are numbered depth first, from the root at 0.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Document {
    entries: Vec<Entry>,
    /// Each node's properties but its move, one node after another.
    text: String,
}

impl Document {
    pub const ROOT: usize = 0;

    /// How many moves it has, in all its variations.
    pub fn moves(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry.kind, Kind::Move(_))).count()
    }

    /// How much room its comments and other properties take.
    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    pub fn has_variations(&self) -> bool {
        self.main_line(Self::ROOT).any(|node| self.children(node).nth(1).is_some())
    }

    /// The first goes on with the line.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.entries_under(node).filter(|&child| self.entries[child].kind != Kind::Label)
    }

    /// A node, then its first child, and so on.
    pub fn main_line(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| self.children(node).next())
    }

    /// How many nodes follow from a node, itself included.
    pub fn size(&self, node: usize) -> usize {
        self.entries[node].end as usize - node
    }

    pub fn play(&self, node: usize) -> Option<Play> {
        let Kind::Move(side) = self.entries[node].kind else { return None };
        Some(Play { side, place: self.place(node) })
    }

    /// All that a node has beside its move, as SGF.
    pub fn properties(&self, node: usize) -> String {
        let mut text = self.label_and_text(node).1.to_owned();
        let labelled = self.entries_under(node).filter(|&child| self.entries[child].label_bytes > 0);
        for (index, (place, child)) in labelled.filter_map(|child| Some((self.place(child)?, child))).enumerate() {
            text.extend([if index == 0 { "LB[" } else { "[" }, &point(place), ":"]);
            text.extend([&escaped(self.label_and_text(child).0), "]"]);
        }
        text
    }

    /// A node's comment, without the cost of gathering its labels.
    pub fn comment(&self, node: usize) -> String {
        let comments = properties(self.label_and_text(node).1).filter(|property| property.name == "C");
        comments.flat_map(|comment| comment.raw_values()).map(unescaped).collect::<Vec<_>>().join("\n").trim().into()
    }

    /// Adds to a text the SGF of a node and all that follows it, in brackets. The node itself has `own` as its properties.
    pub(super) fn write(&self, first: usize, own: &str, line_break: &str, text: &mut String) {
        text.push('(');
        let mut node = first;
        self.write_node(node, own, text);
        loop {
            let mut children = self.children(node);
            let (Some(only), None) = (children.next(), children.next()) else { break };
            node = only;
            self.write_node(node, &self.properties(node), text);
        }
        for child in self.children(node) {
            *text += line_break;
            self.write(child, &self.properties(child), line_break, text);
        }
        text.push(')');
    }

    fn write_node(&self, node: usize, own: &str, text: &mut String) {
        text.push(';');
        if let Some(play) = self.play(node) {
            *text += &play.to_string();
        }
        *text += own;
    }

    /// The main line as far as a variation leaves it, and then only that variation.
    pub(super) fn through(&self, branch: usize) -> Self {
        let mut builder = Builder::default();
        let mut copy = |node: usize, depth: usize| {
            let added = builder.add(depth, self.play(node), "", self.label_and_text(node).1);
            added.expect("a part is within the limits that the whole is");
        };
        let leads_there = |&node: &usize| node < branch && branch < node + self.size(node);
        let before: Vec<usize> = self.main_line(Self::ROOT).take_while(leads_there).collect();
        let depth = before.len();
        for (depth, &node) in before.iter().enumerate() {
            copy(node, depth);
        }
        let mut ends: Vec<usize> = Vec::new();
        for node in branch..branch + self.size(branch) {
            while ends.pop_if(|end| *end <= node).is_some() {}
            copy(node, depth + ends.len());
            ends.push(node + self.size(node));
        }
        builder.finish()
    }

    fn entries_under(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.entries[node].end as usize;
        let within = move |index: usize| (index < end).then_some(index);
        successors(within(node + 1), move |&child| within(self.entries[child].end as usize))
    }

    fn place(&self, node: usize) -> Option<(usize, usize)> {
        let [row, column] = Some(self.entries[node].place).filter(|&place| place != NOWHERE)?;
        Some((row.into(), column.into()))
    }

    fn label_and_text(&self, node: usize) -> (&str, &str) {
        let start = node.checked_sub(1).map_or(0, |before| self.entries[before].text_end);
        let entry = self.entries[node];
        self.text[start as usize..entry.text_end as usize].split_at(entry.label_bytes.into())
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Document({} nodes)", self.entries.len())
    }
}

/// As SGF.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", letter(self.side), self.place.map(point).unwrap_or_default())
    }
}

/// What SGF calls a side.
pub(super) fn letter(side: Side) -> &'static str {
    ["B", "W"][side as usize]
}

/// A document that grows depth first.
#[derive(Default)]
pub(super) struct Builder {
    document: Document,
    /// From the root to the latest node.
    path: Vec<usize>,
}

impl Builder {
    pub fn is_empty(&self) -> bool {
        self.document.entries.is_empty()
    }

    /// Adds a node under the first `depth` nodes of the latest line.
    pub fn add(&mut self, depth: usize, play: Option<Play>, label: &str, text: &str) -> Result<(), FormatError> {
        let kind = play.map_or(Kind::NoMove, |play| Kind::Move(play.side));
        self.push(depth, kind, play.and_then(|play| play.place), label, text)
    }

    /// Labels a point in the position of the node at `depth - 1`.
    pub fn add_label(&mut self, depth: usize, place: (usize, usize), label: &str) -> Result<(), FormatError> {
        self.push(depth, Kind::Label, Some(place), label, "")
    }

    fn push(
        &mut self,
        depth: usize,
        kind: Kind,
        place: Option<(usize, usize)>,
        label: &str,
        text: &str,
    ) -> Result<(), FormatError> {
        debug_assert!(depth <= self.path.len() && (depth == 0) == self.is_empty());
        if depth >= MAX_DEPTH {
            return Err(FormatError::TooDeep { most: MAX_DEPTH });
        }
        if self.document.entries.len() == MAX_NODES {
            return Err(FormatError::TooManyNodes { most: MAX_NODES });
        }
        if self.document.text.len() > MAX_DOCUMENT_BYTES {
            return Err(FormatError::TooLarge { kib: MAX_DOCUMENT_BYTES >> 10 });
        }
        self.close_to(depth);
        let Document { entries, text: all_text } = &mut self.document;
        let label = &label[..label.floor_char_boundary(u8::MAX.into())];
        all_text.extend([label, text]);
        self.path.push(entries.len());
        entries.push(Entry {
            end: 0,
            text_end: all_text.len() as u32,
            kind,
            place: place.map_or(NOWHERE, |(row, column)| [row as u8, column as u8]),
            label_bytes: label.len() as u8,
        });
        Ok(())
    }

    fn close_to(&mut self, depth: usize) {
        let end = self.document.entries.len() as u32;
        for node in self.path.drain(depth..) {
            self.document.entries[node].end = end;
        }
    }

    pub fn finish(mut self) -> Document {
        debug_assert!(!self.is_empty(), "a document has a root");
        self.close_to(0);
        self.document.entries.shrink_to_fit();
        self.document
    }
}
