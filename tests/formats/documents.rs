//! A record is a document: what is read and written again has the same tree and properties. A plain reader is the judge.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::str::Chars;

use inarow_core::formats::{Transcript, read_binary};
use inarow_core::text::decode;

use crate::{ANY, Dice, read};

#[derive(Clone, Debug, Default, PartialEq)]
struct Tree {
    properties: BTreeMap<String, Vec<String>>,
    children: Vec<Tree>,
}

impl Tree {
    fn parse(sgf: &str) -> Self {
        let mut rest = sgf[sgf.find(';').unwrap() + 1..].chars().peekable();
        let mut root = Self::parse_node(&mut rest);
        // These describe the file, and not the game.
        root.properties.retain(|name, _| !["FF", "CA", "AP"].contains(&name.as_str()));
        root
    }

    /// Reads from after a semicolon to the bracket that ends its variation.
    fn parse_node(rest: &mut Peekable<Chars>) -> Self {
        let mut node = Self::default();
        let mut name = String::new();
        let mut is_after_value = false;
        while let Some(symbol) = rest.next_if(|&symbol| symbol != ')') {
            match symbol {
                ';' => node.children.push(Self::parse_node(rest)),
                '(' => {
                    rest.find(|&symbol| symbol == ';');
                    node.children.push(Self::parse_node(rest));
                    rest.next();
                }
                '[' => {
                    let mut value = String::new();
                    while let Some(symbol) = rest.next().filter(|&symbol| symbol != ']') {
                        value.extend(if symbol == '\\' { rest.next() } else { Some(symbol) });
                    }
                    node.properties.entry(name.clone()).or_default().push(value);
                    is_after_value = true;
                }
                'A'..='Z' if std::mem::take(&mut is_after_value) => name = symbol.into(),
                'A'..='Z' => name.push(symbol),
                _ => {}
            }
        }
        node
    }

    fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) {
        self.properties.insert(name.into(), values.into_iter().map(Into::into).collect());
    }

    fn text(&self) -> String {
        let value = |value: &String| format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
        let properties = self.properties.iter();
        let own: String =
            properties.map(|(name, values)| name.clone() + &values.iter().map(value).collect::<String>()).collect();
        let children: String = match &self.children[..] {
            [only] => only.text(),
            several => several.iter().map(|child| format!("\r\n({})", child.text())).collect(),
        };
        format!(";{own} {children}")
    }

    /// Every value of every node, in order of their names and texts.
    fn values(&self) -> Vec<(String, String)> {
        let own = self.properties.iter().flat_map(|(name, values)| {
            // The comments of nodes that have no move join those of their position.
            values
                .iter()
                .flat_map(|value| value.lines().chain(value.is_empty().then_some("")))
                .map(|line| (name.clone(), line.into()))
        });
        let mut all: Vec<_> = own.chain(self.children.iter().flat_map(Self::values)).collect();
        all.sort();
        all
    }
}

const TEXTS: [&str; 6] = ["plain", "a ] and a [", "back\\slash\\", "two\nlines", "(;B[aa]) 黑胜 å", "a:b + c"];
const HEADERS: [&str; 19] =
    ["GN", "EV", "RO", "PC", "BR", "WR", "GC", "AN", "BT", "WT", "CP", "ON", "OT", "SO", "TM", "US", "KM", "HA", "ST"];
const NUMBERS: [&str; 15] = ["BM", "TE", "GB", "GW", "DM", "UC", "HO", "V", "BL", "WL", "OB", "OW", "MN", "PM", "FG"];
const POINTS: [&str; 9] = ["TR", "SQ", "CR", "MA", "SL", "DD", "VW", "TB", "TW"];

fn point(dice: &mut Dice) -> String {
    [0; 2].map(|_| char::from(b'a' + dice.below(15) as u8)).iter().collect()
}

fn annotate(node: &mut Tree, dice: &mut Dice) {
    for _ in 0..dice.below(4) {
        match dice.below(8) {
            0 => node.set("C", [dice.pick(&TEXTS)]),
            1 => node.set(dice.pick(&["N", "XYZ", "Q"]), [dice.pick(&TEXTS)]),
            2 => node.set(dice.pick(&NUMBERS), [dice.pick(&["1", "2"])]),
            3 => node.set(dice.pick(&["DO", "IT", "KO"]), [""]),
            4 => node.set(dice.pick(&POINTS), [point(dice), "bc:de".into()]),
            5 => node.set("LB", [0; 2].map(|_| format!("{}:{}", point(dice), dice.pick(&TEXTS)))),
            6 => node.set(dice.pick(&["AR", "LN"]), [format!("{}:{}", point(dice), point(dice))]),
            _ => node.set("UNKNOWN", [dice.pick(&TEXTS), dice.pick(&TEXTS)]),
        }
    }
}

/// An unruly tree also has nodes with no move, stones that are added later, and variations that break the rules.
fn grow(node: &mut Tree, line: &mut Vec<String>, dice: &mut Dice, is_unruly: bool, is_main: bool) {
    let count = if line.len() < 7 { dice.pick(&[0, 1, 1, 1, 2, 3]) } else { 0 };
    let mut tried = Vec::new();
    for rank in 0..count {
        let is_main = is_main && rank == 0;
        let mut child = Tree::default();
        let mut played = if dice.below(12) == 0 { String::new() } else { point(dice) };
        while tried.contains(&played) || line.contains(&played) {
            played = point(dice);
        }
        tried.push(played.clone());
        let before = line.len();
        match dice.below(8) {
            0 if is_unruly => child.set("N", ["no move"]),
            1 if is_unruly && before > 0 => child.set("AW", [point(dice)]),
            2 if is_unruly && !is_main => child.set(["B", "W"][before % 2], ["zz"]),
            _ => {
                child.set(["B", "W"][before % 2], [&played]);
                line.push(played);
            }
        }
        annotate(&mut child, dice);
        if line.len() > before || dice.below(2) == 0 {
            grow(&mut child, line, dice, is_unruly, is_main);
        }
        line.truncate(before);
        node.children.push(child);
    }
}

fn generated(dice: &mut Dice, is_unruly: bool) -> Tree {
    let mut root = Tree::default();
    let known = [("GM", "4"), ("SZ", "15"), ("RU", "Renju"), ("PB", "Åse"), ("PW", "Bo"), ("DT", "2026-03-01")];
    for (name, value) in known.into_iter().chain(HEADERS.map(|name| (name, dice.pick(&TEXTS)))) {
        root.set(name, [value]);
    }
    root.set("RE", [dice.pick(&["B+R", "W+Time", "0", "Void", "B+3.5"])]);
    if dice.below(2) == 0 {
        root.set("RB", ["1"]);
    }
    annotate(&mut root, dice);
    grow(&mut root, &mut Vec::new(), dice, is_unruly, true);
    root
}

/// As the page writes it, from moves and notes alone.
fn rewritten(sgf: &str) -> String {
    Transcript { document: None, ..read(sgf, ANY) }.to_sgf()
}

#[test]
fn sgf_keeps_every_kind_of_property() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let tree = generated(&mut dice, false);
        let sgf = format!("({})", tree.text());
        assert_eq!(Tree::parse(&sgf), tree, "the judge is sound");
        assert_eq!(Tree::parse(&read(&sgf, ANY).to_sgf()), tree, "{sgf}");
        assert_eq!(Tree::parse(&rewritten(&sgf)), tree, "{sgf}");
    }
}

#[test]
fn what_our_rules_cannot_follow_is_kept_too() {
    let mut dice = Dice::new(2);
    for _ in 0..200 {
        let tree = generated(&mut dice, true);
        let sgf = format!("({})", tree.text());
        assert_eq!(Tree::parse(&read(&sgf, ANY).to_sgf()), tree, "{sgf}");
        let again = rewritten(&sgf);
        assert_eq!(read(&again, ANY).main_line(), read(&sgf, ANY).main_line(), "{sgf}");
        let mut kept = Tree::parse(&again).values();
        let mut given = tree.values();
        // Two variations that begin with the same move become one.
        given.dedup();
        kept.dedup();
        assert_eq!(kept, given, "{sgf}\n{again}");
    }
}

/// Writes a node as RenLib does, and gives it as SGF has it.
fn grow_library(bytes: &mut Vec<u8>, dice: &mut Dice, line: &mut Vec<u8>, has_sibling: bool, at: u8) -> Tree {
    let count = if line.len() < 6 { dice.below(4) } else { 0 };
    let has_comment = dice.below(4) == 0;
    let is_marked = dice.below(6) == 0;
    let flags = [(has_sibling, 0x80), (count == 0, 0x40), (is_marked, 0x10), (has_comment, 0x08)];
    bytes.extend([at, flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum()]);
    let mut node = Tree::default();
    let name: String = [(at & 15) - 1, at >> 4].map(|index| char::from(b'a' + index)).iter().collect();
    node.set(["B", "W"][line.len() % 2], [name]);
    if has_comment {
        // A title and a body, in GBK.
        bytes.extend(b"\xba\xda\xca\xa4\x08\xb0\xd7\xc6\xe5]\r\nb\0");
        node.set("C", ["黑胜\n白棋]\nb"]);
    }
    if is_marked {
        node.set("HO", ["1"]);
    }
    line.push(at);
    for rank in 0..count {
        let free = std::iter::repeat_with(|| (dice.below(15) * 16 + 1 + 5 * rank + dice.below(5)) as u8);
        let next = { free }.find(|next| !line.contains(next)).unwrap();
        node.children.push(grow_library(bytes, dice, line, rank + 1 < count, next));
    }
    line.pop();
    node
}

const LIBRARY_HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

#[test]
fn a_library_becomes_the_same_tree_in_sgf() {
    let mut dice = Dice::new(3);
    for _ in 0..100 {
        let mut bytes = LIBRARY_HEADER.to_vec();
        let firsts = [(true, 0x78), (false, 0x01)];
        let expected =
            firsts.map(|(has_sibling, at)| grow_library(&mut bytes, &mut dice, &mut Vec::new(), has_sibling, at));
        let sgf = read_binary("a.lib", &bytes, decode, ANY).unwrap().to_sgf();
        assert_eq!(Tree::parse(&sgf).children, expected);
        assert_eq!(Tree::parse(&rewritten(&sgf)).children, expected);
    }
}

#[test]
fn a_librarys_labels_stand_in_the_position_before_their_move() {
    // h8, then h9 with the label `a`, a label `b` on i9 that is no move, and a stray byte.
    let bytes = [LIBRARY_HEADER, b"\x78\x00\x68\xc1\x00\x01a\0\x69\x43\x00\x01b\0\x0a"].concat();
    let sgf = read_binary("a.lib", &bytes, decode, ANY).unwrap().to_sgf();
    assert!(sgf.ends_with(";B[hh]LB[hg:a][ig:b];W[hg])\n"), "{sgf}");
}
