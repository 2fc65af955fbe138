//! The Renju International Federation's XML: tables of rules, players and tournaments, then the games.

use std::io::{BufRead, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{FiveRule, Heading, Size};
use crate::error::{Error, Place, Result};
use crate::formats::lines::{too_large, words};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, MAX_GAME_BYTES, Transcript, Wanted};
use crate::rules::{Game, Move, Outcome, Position, Side};

const MAX_DEPTH: usize = 32;
/// The federation's own tables take about a megabyte. Entries past this are not kept.
const MAX_TABLE_BYTES: usize = 16 << 20;
const SIZE: Size = Size::square(15);

struct Database<'a> {
    reader: Reader<Take<&'a mut dyn BufRead>>,
    depth: usize,
    /// The rules, players and tournaments so far.
    entries: Vec<BytesStart<'static>>,
    entry_bytes: usize,
}

/// A game as the database has it.
struct StoredGame {
    tag: BytesStart<'static>,
    moves: String,
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut reader = Reader::from_reader(input.take(0));
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let mut database = Database { reader, depth: 0, entries: Vec::new(), entry_bytes: 0 };
    let picked = wanted.pick(std::iter::from_fn(|| database.next_game().transpose()))?;
    let StoredGame { tag, moves } = picked.game;

    let named = database.rule_of(&tag)?.map(|rule| rule.game(SIZE)).transpose()?;
    let heading = Heading { size: SIZE, named, usual: FiveRule::Renju };
    let transcript = heading.replay(wanted, &|game| replay(game, &moves))?;
    let tournament = database.entry("tournament", &tag, "tournament");
    Ok(Transcript {
        players: ["black", "white"].map(|colour| database.player(&tag, colour)),
        date: tournament.and_then(|entry| attribute(entry, "start").or_else(|| attribute(entry, "year"))),
        result: match attribute(&tag, "bresult").as_deref() {
            Some("1") => Some(Outcome::Win(Side::X)),
            Some("0") => Some(Outcome::Win(Side::O)),
            Some("0.5") => Some(Outcome::Draw),
            _ => transcript.main_line().outcome(),
        },
        row_one_at_bottom: Some(true),
        has_more: picked.has_more,
        ..transcript
    })
}

fn replay(game: Game, moves: &str) -> Result<Transcript> {
    let parse = |(word, number)| match word {
        "--" => Ok(Move::PASS),
        _ => Move::parse(game, word).map_err(|error| error.at(Place::Move { number })),
    };
    let moves = words(moves).zip(1..).map(parse).collect::<Result<Vec<_>>>()?;
    Transcript::replay(Position::new(game), &moves)
}

impl Database<'_> {
    fn next_game(&mut self) -> Result<Option<StoredGame>> {
        let mut buffer = Vec::new();
        let mut game = None;
        let mut moves = String::new();
        let mut is_in_move = false;
        loop {
            if game.is_none() {
                self.reader.get_mut().set_limit(MAX_GAME_BYTES as u64);
            }
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer);
            if self.reader.get_ref().limit() == 0 {
                return Err(too_large(MAX_GAME_BYTES));
            }
            match event.map_err(|_| self.malformed(self.reader.error_position()))? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    return Err(FormatError::TooDeep { most: MAX_DEPTH }.into());
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    is_in_move = game.is_some() && is_named(&tag, "move");
                    if is_named(&tag, "game") {
                        game = Some(tag.into_owned());
                    } else if ["rule", "player", "tournament"].iter().any(|name| is_named(&tag, name)) {
                        self.keep_entry(tag);
                    }
                }
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    is_in_move = false;
                    if tag.eq_ignore_ascii_case("game") {
                        return Ok(game.map(|tag| StoredGame { tag, moves }));
                    }
                }
                Event::Text(text) if is_in_move => moves = moves + " " + &text,
                Event::CData(text) if is_in_move => moves = moves + " " + &text,
                Event::Eof if self.depth > 0 => return Err(self.malformed(self.reader.buffer_position())),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    fn keep_entry(&mut self, tag: BytesStart) {
        self.entry_bytes += tag.len() + size_of::<BytesStart>();
        if self.entry_bytes < MAX_TABLE_BYTES {
            self.entries.push(tag.into_owned());
        }
    }

    fn malformed(&self, offset: u64) -> Error {
        Error::from(FormatError::Malformed { form: "XML" }).at(format!("byte {offset}"))
    }

    /// The entry that one of a game's attributes refers to.
    fn entry(&self, kind: &str, game: &BytesStart, key: &str) -> Option<&BytesStart<'static>> {
        let id = attribute(game, key)?;
        self.entries.iter().find(|entry| is_named(entry, kind) && attribute(entry, "id").as_ref() == Some(&id))
    }

    fn rule_of(&self, game: &BytesStart) -> Result<Option<FiveRule>> {
        let Some(entry) = self.entry("rule", game, "rule") else {
            return FiveRule::named(&attribute(game, "rule").unwrap_or_default());
        };
        let by_name = FiveRule::named(&attribute(entry, "name").unwrap_or_default())?;
        Ok(match attribute(entry, "category").as_deref() {
            Some("1") => Some(FiveRule::Renju),
            Some("2") => Some(FiveRule::Exact),
            _ => by_name,
        })
    }

    fn player(&self, game: &BytesStart, colour: &str) -> Option<String> {
        match self.entry("player", game, colour) {
            Some(entry) => stated(&["name", "surname"].map(|key| attribute(entry, key).unwrap_or_default()).join(" ")),
            None => attribute(game, colour).filter(|name| name.parse::<usize>().is_err()),
        }
    }
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.name().as_ref().eq_ignore_ascii_case(name)
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let found = tag.attributes().with_checks(false).map_while(Result::ok).find(|found| found.key.as_ref() == key)?;
    stated(&found.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| found.value.clone()))
}
