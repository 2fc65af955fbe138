//! The Renju International Federation's XML: tables of rules, players and tournaments, then the games.

use std::collections::BTreeMap;
use std::io::{BufRead, Take};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::replay::Replay;
use super::{FiveRule, Heading, Size};
use crate::error::{Error, Place, Result};
use crate::formats::document::properties::property;
use crate::formats::lines::{too_large, words};
use crate::formats::transcript::stated;
use crate::formats::{FormatError, MAX_GAME_BYTES, Transcript, Wanted};
use crate::rules::{Game, Move, Outcome, Position, Side};

const MAX_DEPTH: usize = 32;
/// The federation's own tables take about a megabyte. Entries past this are not kept.
const MAX_TABLE_BYTES: usize = 16 << 20;
const SIZE: Size = Size::square(15);
const TABLES: [&str; 4] = ["rule", "player", "tournament", "city"];

struct Database<R> {
    reader: Reader<Take<R>>,
    depth: usize,
    /// The entries of each table so far, by their ids.
    entries: BTreeMap<(&'static str, String), BytesStart<'static>>,
    entry_bytes: usize,
}

/// A game as the database has it.
struct StoredGame {
    tag: BytesStart<'static>,
    moves: String,
    /// With its entities still in it.
    info: String,
}

/// The element of a game whose text is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Moves,
    Info,
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut database = Database::new(input);
    let picked = wanted.pick(std::iter::from_fn(|| database.next_game().transpose()))?;
    let mut replay = database.replay(&picked.game, wanted)?;
    replay.transcript.has_more = picked.has_more;
    replay.finish()
}

/// Nothing follows a fault in the XML itself.
pub(in crate::formats) fn read_all(text: &str, wanted: Wanted) -> impl Iterator<Item = Result<Transcript>> {
    let mut rest = Some(Database::new(text.as_bytes()));
    std::iter::from_fn(move || {
        let mut database = rest.take()?;
        Some(database.next_game().transpose()?.and_then(|game| {
            let replay = database.replay(&game, wanted);
            rest = Some(database);
            replay?.finish()
        }))
    })
}

fn replay_moves(game: Game, moves: &str) -> Replay {
    let parse = |(word, number)| match word {
        "--" => Ok(Move::PASS),
        _ => Move::parse(game, word).map_err(|error| error.at(Place::Move { number })),
    };
    Replay::of_line(Position::new(game), words(moves).zip(1..).map(parse))
}

impl<R: BufRead> Database<R> {
    fn new(input: R) -> Self {
        let mut reader = Reader::from_reader(input.take(0));
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        Self { reader, depth: 0, entries: BTreeMap::new(), entry_bytes: 0 }
    }

    fn replay(&self, stored: &StoredGame, wanted: Wanted) -> Result<Replay> {
        let tag = &stored.tag;
        let named = self.rule_of(tag).map(|rule| rule.game(SIZE)).transpose()?;
        let heading = Heading { size: SIZE, named, usual: FiveRule::Renju };
        let mut replay = heading.replay(wanted, &|game| Ok(replay_moves(game, &stored.moves)))?;
        let tournament = self.entry("tournament", tag, "tournament");
        let transcript = &mut replay.transcript;
        transcript.players = ["black", "white"].map(|colour| self.player(tag, colour));
        transcript.date = tournament.and_then(|entry| attribute(entry, "start").or_else(|| attribute(entry, "year")));
        transcript.result = match attribute(tag, "bresult").as_deref() {
            Some("1") => Some(Outcome::Win(Side::X)),
            Some("0") => Some(Outcome::Win(Side::O)),
            Some("0.5") => Some(Outcome::Draw),
            _ => transcript.result,
        };
        transcript.notes.properties = self.headers(stored);
        transcript.row_one_at_bottom = Some(true);
        Ok(replay)
    }

    /// As SGF, which has no names for the swaps and the fifth moves that were refused.
    fn headers(&self, StoredGame { tag, info, .. }: &StoredGame) -> String {
        let name = |entry: Option<&BytesStart>| attribute(entry?, "name");
        let tournament = self.entry("tournament", tag, "tournament");
        let headers = [
            ("RU", name(self.entry("rule", tag, "rule"))),
            ("EV", name(tournament)),
            ("RO", attribute(tag, "round")),
            ("PC", name(tournament.and_then(|tournament| self.entry("city", tournament, "city")))),
            ("GC", stated(&unescape(info).unwrap_or(info.into()))),
            ("SWAP", attribute(tag, "swap")),
            ("ALT", attribute(tag, "alt")),
        ];
        headers.into_iter().map(|(name, value)| property(name, &value.unwrap_or_default())).collect()
    }

    fn next_game(&mut self) -> Result<Option<StoredGame>> {
        let mut buffer = Vec::new();
        let mut game = None;
        let mut moves = String::new();
        let mut info = String::new();
        let mut field = None;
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
                    let fields = [("move", Field::Moves), ("info", Field::Info)];
                    field = fields
                        .into_iter()
                        .find(|(name, _)| game.is_some() && is_named(&tag, name))
                        .map(|(_, field)| field);
                    if is_named(&tag, "game") {
                        game = Some(tag.into_owned());
                    } else if let Some(table) = TABLES.into_iter().find(|name| is_named(&tag, name)) {
                        self.keep_entry(table, tag);
                    }
                }
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    field = None;
                    if tag.eq_ignore_ascii_case("game") {
                        return Ok(game.map(|tag| StoredGame { tag, moves, info }));
                    }
                }
                Event::Text(text) if field == Some(Field::Moves) => moves = moves + " " + &text,
                Event::CData(text) if field == Some(Field::Moves) => moves = moves + " " + &text,
                Event::Text(text) if field == Some(Field::Info) => info += &text,
                Event::CData(text) if field == Some(Field::Info) => info += &text.replace('&', "&amp;"),
                Event::GeneralRef(name) if field == Some(Field::Info) => info = info + "&" + &name + ";",
                Event::Eof if self.depth > 0 => return Err(self.malformed(self.reader.buffer_position())),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    fn keep_entry(&mut self, table: &'static str, tag: BytesStart) {
        self.entry_bytes += tag.len() + size_of::<BytesStart>();
        if let Some(id) = attribute(&tag, "id").filter(|_| self.entry_bytes < MAX_TABLE_BYTES) {
            self.entries.entry((table, id)).or_insert(tag.into_owned());
        }
    }

    fn malformed(&self, offset: u64) -> Error {
        Error::from(FormatError::Malformed { form: "XML" }).at(Place::Byte { offset: offset as usize })
    }

    /// The entry that one of a game's attributes refers to.
    fn entry(&self, table: &'static str, game: &BytesStart, key: &str) -> Option<&BytesStart<'static>> {
        self.entries.get(&(table, attribute(game, key)?))
    }

    fn rule_of(&self, game: &BytesStart) -> Option<FiveRule> {
        let Some(entry) = self.entry("rule", game, "rule") else {
            return FiveRule::named(&attribute(game, "rule").unwrap_or_default());
        };
        let by_name = FiveRule::named(&attribute(entry, "name").unwrap_or_default());
        match attribute(entry, "category").as_deref() {
            Some("1") => Some(FiveRule::Renju),
            Some("2") => Some(FiveRule::Exact),
            _ => by_name,
        }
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
