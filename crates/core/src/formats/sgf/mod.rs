//! The Smart Game Format, with its set-up stones, variations and comments. `aa` is our `a1`.

mod collection;
mod tree;
mod write;

use std::io::BufRead;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{GameTree, SgfNode};

use super::five::{EXACT, FREESTYLE, Heading, RENJU, five, rule_named};
use super::transcript::stated;
use super::{FormatError, Transcript, Wanted};
use crate::error::{Error, Result, quoted};
use crate::rules::{Game, Outcome, Side};

type SourceNode = SgfNode<Prop>;

/// Gomoku is 4. Some of its tools write Go's 1, and one writes 5.
const GAME_TYPES: [i64; 3] = [4, 1, 5];

pub(super) fn begins(head: &[u8]) -> bool {
    head.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"(;")
}

/// The encoding that the first bytes of an SGF file name.
pub fn declared_charset(head: &[u8]) -> Option<&[u8]> {
    let start = head.windows(3).position(|name| name == b"CA[").filter(|_| begins(head))?;
    head[start + 3..].split(|&byte| byte == b']').next()
}

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut collection = collection::Collection::new(input);
    let (source, has_more) = wanted.pick(|| collection.next_game())?;
    // Under a root of our own, the parser never takes the game for Go, and leaves its points as text.
    let trees = sgf_parse::parse(&format!("(;GM[4]{})", source.text)).unwrap_or_default();
    let root = match &trees[..] {
        [GameTree::Unknown(wrapper)] => wrapper.children().next(),
        _ => None,
    };
    let root = root.ok_or_else(|| source.fault(FormatError::Malformed { form: "SGF" }))?;

    let mut transcript = heading(root)?.replay(wanted, &|game| tree::read(root, game))?;
    for property in root.properties() {
        match property {
            Prop::PB(name) => transcript.players[0] = stated(&name.text),
            Prop::PW(name) => transcript.players[1] = stated(&name.text),
            Prop::DT(date) => transcript.date = stated(&date.text),
            Prop::RE(result) => transcript.result = result_of(&result.text),
            _ => {}
        }
    }
    let result = transcript.result.or_else(|| transcript.main_line().outcome());
    Ok(Transcript { result, row_one_at_bottom: Some(false), has_more, ..transcript })
}

fn heading(root: &SourceNode) -> Result<Heading> {
    let (mut usual_size, mut size, mut rules) = ((15, 15), None, "");
    for property in root.properties() {
        match property {
            Prop::GM(1) => usual_size = (19, 19),
            Prop::GM(other) if !GAME_TYPES.contains(other) => return Err(bad_value("GM", &other.to_string())),
            Prop::SZ((columns, rows)) => size = Some((usize::from(*columns), usize::from(*rows))),
            Prop::RU(name) => rules = name.text.trim(),
            _ => {}
        }
    }
    let size = size.unwrap_or(usual_size);
    // The numbers are Gomocup's codes.
    let coded = [("0", FREESTYLE), ("1", EXACT), ("4", RENJU)].into_iter().find(|(code, _)| *code == rules);
    let named = match coded.map(|(_, rule)| rule).or_else(|| rule_named(rules)) {
        Some(rule) => Some(five(size, rule)?),
        None => rules.parse().ok().filter(|game: &Game| (game.columns(), game.rows()) == size),
    };
    Ok(Heading { size, named, usual: FREESTYLE })
}

fn result_of(text: &str) -> Option<Outcome> {
    match text.trim().to_ascii_lowercase().split('+').next()? {
        "b" => Some(Outcome::Win(Side::X)),
        "w" => Some(Outcome::Win(Side::O)),
        "0" | "draw" => Some(Outcome::Draw),
        _ => None,
    }
}

fn bad_value(name: &str, value: &str) -> Error {
    FormatError::BadValue { name: name.into(), text: quoted(value) }.into()
}
