//! The Smart Game Format, with its set-up stones, variations and comments. `aa` is our `a1`.

mod collection;
mod set_up;
mod tree;
mod write;

use std::io::BufRead;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{GameTree, SgfNode};

use self::collection::Collection;
use super::{FiveRule, Heading, Size};
use crate::error::{Error, Result, quoted};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, Outcome, Side};

type SourceNode = SgfNode<Prop>;

/// Gomoku is 4. Some of its tools write Go's 1, and one writes 5.
const GAME_TYPES: [i64; 3] = [4, 1, 5];

pub(in crate::formats) fn begins(head: &[u8]) -> bool {
    head.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"(;")
}

/// The encoding that the first bytes of an SGF file name.
pub fn declared_charset(head: &[u8]) -> Option<&[u8]> {
    let start = head.windows(3).position(|name| name == b"CA[").filter(|_| begins(head))?;
    head[start + 3..].split(|&byte| byte == b']').next()
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let picked = wanted.pick(Collection::new(input))?;
    let source = picked.game;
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
    Ok(Transcript { result, row_one_at_bottom: Some(false), has_more: picked.has_more, ..transcript })
}

fn heading(root: &SourceNode) -> Result<Heading> {
    let mut usual_size = Size::square(15);
    let mut stated_size = None;
    let mut rules = "";
    for property in root.properties() {
        match property {
            Prop::GM(1) => usual_size = Size::square(19),
            Prop::GM(other) if !GAME_TYPES.contains(other) => return Err(bad_value("GM", &other.to_string())),
            &Prop::SZ((columns, rows)) => stated_size = Some(Size { columns: columns.into(), rows: rows.into() }),
            Prop::RU(name) => rules = name.text.trim(),
            _ => {}
        }
    }
    let size = stated_size.unwrap_or(usual_size);
    let named = match rule_of(rules)? {
        Some(rule) => Some(rule.game(size)?),
        None => rules.parse::<Game>().ok().filter(|&game| Size::of(game) == size),
    };
    Ok(Heading { size, named, usual: FiveRule::Freestyle })
}

/// The numbers are Gomocup's codes.
fn rule_of(text: &str) -> Result<Option<FiveRule>> {
    match text {
        "0" => Ok(Some(FiveRule::Freestyle)),
        "1" => Ok(Some(FiveRule::Exact)),
        "4" => Ok(Some(FiveRule::Renju)),
        "8" | "9" => Err(FormatError::Caro.into()),
        name => FiveRule::named(name),
    }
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
