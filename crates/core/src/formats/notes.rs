//! What a record says at one position.

use super::document::properties::{FOLDED, Property, escaped, properties, unescaped, without};

/// Tidying takes time that grows with the square of the text.
const MOST_TIDIED_BYTES: usize = 8 << 10;

/// A comment, and everything else as SGF: marks, headers, unknown properties, and variations that leave our rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub comment: String,
    /// Its points are by our names, so `aa` is `a1` however the board is drawn.
    pub properties: String,
}

/// A variation that is kept as text. An empty one only says that the line ends.
pub(super) struct Folded {
    /// How many variations come before it.
    pub rank: usize,
    pub sgf: String,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.properties.is_empty()
    }

    pub fn add_comment(&mut self, comment: &str) {
        if !self.comment.is_empty() && !comment.is_empty() {
            self.comment.push('\n');
        }
        self.comment += comment;
    }

    /// Adds more properties. Marks join those of their kind, and any other that is here already starts a node of its own.
    pub fn add_properties(&mut self, more: &str) {
        if self.properties.is_empty() || self.properties.len() + more.len() > MOST_TIDIED_BYTES {
            return self.properties.push_str(more);
        }
        for new in properties(more) {
            let mut end = 0;
            let mut namesake_end = None;
            for old in properties(&self.properties) {
                end += old.text.len();
                if old.name == ";" && !new.is_list() {
                    namesake_end = None;
                } else if old.name == new.name {
                    namesake_end = Some(end);
                }
            }
            match namesake_end {
                Some(end) if new.is_list() => self.properties.insert_str(end, &new.text[new.name.len()..]),
                Some(_) => self.properties.extend([";", new.text]),
                None => self.properties += new.text,
            }
        }
    }

    /// Whether the line stops here, so that any move from here is a variation.
    pub fn ends_line(&self) -> bool {
        self.properties.contains(FOLDED) && self.folded_values().any(|value| value.starts_with("0:"))
    }

    /// Ends the line here, or lets the first move from here go on with it.
    pub fn set_ends_line(&mut self, ends: bool) {
        if ends == self.ends_line() {
            return;
        }
        let mut all = self.folded();
        all.retain(|folded| !folded.sgf.is_empty());
        self.properties = without(&self.properties, &[FOLDED]);
        if ends {
            self.fold(Folded { rank: 0, sgf: String::new() });
        }
        for folded in all {
            self.fold(Folded { rank: folded.rank + 1, ..folded });
        }
    }

    pub(super) fn fold(&mut self, Folded { rank, sgf }: Folded) {
        self.add_properties(&format!("{FOLDED}[{rank}:{}]", escaped(&sgf)));
    }

    pub(super) fn folded(&self) -> Vec<Folded> {
        let read = |value: &str| {
            let (rank, sgf) = value.split_once(':')?;
            Some(Folded { rank: rank.parse().ok()?, sgf: unescaped(sgf) })
        };
        self.folded_values().filter_map(read).collect()
    }

    /// Each is a rank, a colon, and escaped SGF.
    fn folded_values(&self) -> impl Iterator<Item = &str> {
        properties(&self.properties).filter(|property| property.name == FOLDED).flat_map(Property::raw_values)
    }
}
