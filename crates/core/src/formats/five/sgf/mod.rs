//! The Smart Game Format, with all its properties and variations. `aa` is our `a1`, unless the file has our own `RB`.

mod parse;
mod set_up;
mod transcribe;
mod write;

use std::io::BufRead;
use std::sync::Arc;

use self::parse::{Collection, Parsed};
use self::transcribe::Terms;
use super::replay::Replay;
use super::{FiveRule, Heading, Size, is_caro};
use crate::error::{Error, Result, quoted};
use crate::formats::document::properties::{properties, value_of};
use crate::formats::transcript::{stated, stated_result};
use crate::formats::{Document, FormatError, Remark, Transcript, Wanted};
use crate::rules::Game;

/// Gomoku is 4. Some of its tools write Go's 1, and one writes 5.
const GAME_TYPES: [&str; 3] = ["4", "1", "5"];
/// Our own property: the rows are named from the bottom, as in the record that the file was made from.
const ROWS_FROM_BOTTOM: &str = "RB";
/// What a transcript has in its fields, or what only describes the file's text.
const TAKEN: [&str; 7] = ["FF", "CA", "SZ", "PB", "PW", "DT", ROWS_FROM_BOTTOM];

pub(in crate::formats) fn begins(head: &[u8]) -> bool {
    head.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"(;")
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut last_fault = None;
    let games = games(input).inspect(|game| last_fault = game.as_ref().ok().and_then(|game| game.fault.clone()));
    let picked = wanted.pick(games);
    // The games that would follow a damaged one cannot be counted.
    let picked = picked.map_err(|error| last_fault.unwrap_or(error))?;
    let mut replay = picked.game.replay(wanted)?;
    replay.transcript.has_more = picked.has_more;
    replay.finish()
}

pub(in crate::formats) fn read_all(text: &str, wanted: Wanted) -> impl Iterator<Item = Result<Transcript>> {
    games(text.as_bytes()).map(move |game| game?.replay(wanted)?.finish())
}

/// A whole tree, or one of its problems. A problem is only copied out if it is read, as each repeats the tree's headers.
struct Stored {
    tree: Arc<Document>,
    problem: Option<usize>,
    fault: Option<Error>,
}

impl Stored {
    fn replay(self, wanted: Wanted) -> Result<Replay> {
        let problem = self.problem.map(|branch| Arc::new(self.tree.through(branch)));
        replay(problem.unwrap_or(self.tree), self.fault, wanted)
    }
}

/// Each problem of a collection is a game of its own.
fn games(input: impl BufRead) -> impl Iterator<Item = Result<Stored>> {
    Collection::new(input).flat_map(|parsed| {
        let Parsed { document, fault } = match parsed {
            Ok(parsed) => parsed,
            Err(error) => return vec![Err(error)],
        };
        let tree = Arc::new(document);
        let problems = set_up::problems(&tree);
        let last = problems.last().copied();
        let earlier = problems.into_iter().filter(|&branch| Some(branch) != last);
        let sound = earlier.map(|branch| Stored { tree: Arc::clone(&tree), problem: Some(branch), fault: None });
        sound.chain([Stored { tree: Arc::clone(&tree), problem: last, fault }]).map(Ok).collect()
    })
}

/// Reads a document by its headers. `damage` is why it ends where it does.
pub(super) fn replay(document: Arc<Document>, damage: Option<Error>, wanted: Wanted) -> Result<Replay> {
    let first_nodes = set_up::first_nodes(&document, Document::ROOT);
    let headers: String = first_nodes.into_iter().map(|node| document.properties(node)).collect();
    let header = |name| value_of(&headers, name);
    let heading = heading(&headers)?;
    let is_caro = header("RU").is_some_and(|rules| is_caro(&rules) || ["8", "9"].contains(&rules.trim()));
    let row_one_at_bottom = header(ROWS_FROM_BOTTOM).is_some();
    let mut replay = heading.replay(wanted, &|game| {
        let may_overrun = heading.named == Some(game);
        transcribe::replay(&document, Terms { game, row_one_at_bottom, may_overrun, is_caro })
    })?;

    replay.fault = replay.fault.or(damage);
    let transcript = &mut replay.transcript;
    transcript.players = ["PB", "PW"].map(|name| header(name).as_deref().and_then(stated));
    transcript.date = header("DT").as_deref().and_then(stated);
    transcript.result = header("RE").as_deref().and_then(stated_result).or(transcript.result);
    transcript.notes.properties = own_words(&transcript.notes.properties, transcript.start.game());
    transcript.row_one_at_bottom = Some(row_one_at_bottom);
    transcript.document = Some(document);
    if is_caro {
        transcript.remarks.insert(0, Remark::Caro);
    }
    Ok(replay)
}

/// The headers that say more than a transcript's fields, from which the others are written again.
fn own_words(headers: &str, game: Game) -> String {
    let rules = format!("RU[{}]", write::rules_name(game));
    let is_implied =
        |text: &str| ["GM[4]", "RE[B+]", "RE[W+]", "RE[0]", &rules].contains(&text) || text.starts_with("AP[inarow:");
    let kept = properties(headers).filter(|property| !TAKEN.contains(&property.name) && !is_implied(property.text));
    kept.map(|property| property.text).collect()
}

fn heading(headers: &str) -> Result<Heading> {
    let game_type = value_of(headers, "GM").unwrap_or_else(|| GAME_TYPES[0].into());
    if !GAME_TYPES.contains(&game_type.trim()) {
        return Err(bad_value("GM", &game_type));
    }
    let size = match value_of(headers, "SZ") {
        Some(text) => size_of(&text).ok_or_else(|| bad_value("SZ", &text))?,
        None if game_type.trim() == "1" => Size::square(19),
        None => Size::square(15),
    };
    let named = game_named(&value_of(headers, "RU").unwrap_or_default(), size)?;
    Ok(Heading { size, named, usual: FiveRule::Freestyle })
}

fn size_of(text: &str) -> Option<Size> {
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    Some(Size { columns: columns.trim().parse().ok()?, rows: rows.trim().parse().ok()? })
}

/// The game that a value of `RU` names. The numbers are Gomocup's codes.
fn game_named(rules: &str, size: Size) -> Result<Option<Game>> {
    let rule = match rules.trim() {
        "0" | "8" => Some(FiveRule::Freestyle),
        "1" | "9" => Some(FiveRule::Exact),
        "4" => Some(FiveRule::Renju),
        name => FiveRule::named(name),
    };
    match rule {
        Some(rule) => rule.game(size).map(Some),
        None => Ok(rules.parse::<Game>().ok().filter(|&game| Size::of(game) == size)),
    }
}

fn bad_value(name: &str, value: &str) -> Error {
    FormatError::BadValue { name: name.into(), text: quoted(value) }.into()
}
