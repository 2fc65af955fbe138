//! The Renju International Federation's XML: tables of rules, players and tournaments, then the games.

use std::io::{BufRead, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::five::{EXACT, Heading, RENJU, five, rule_named};
use super::transcript::stated;
use super::{FormatError, MAX_GAME_BYTES, Transcript, Wanted, words};
use crate::error::{Error, Place, Result};
use crate::rules::{Move, Outcome, Position, Side};

const MAX_DEPTH: usize = 32;
/// The federation's own tables take about a megabyte. Entries past this are not kept.
const MAX_TABLE_BYTES: usize = 16 << 20;
const SIZE: (usize, usize) = (15, 15);

struct Database<'a> {
    reader: Reader<Take<&'a mut dyn BufRead>>,
    depth: usize,
    /// The rules, players and tournaments so far.
    entries: Vec<BytesStart<'static>>,
    entry_bytes: usize,
}

pub(super) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let mut reader = Reader::from_reader(input.take(0));
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let mut database = Database { reader, depth: 0, entries: Vec::new(), entry_bytes: 0 };
    let ((tag, moves), has_more) = wanted.pick(|| database.next_game())?;

    let named = database.rule_of(&tag).map(|rule| five(SIZE, rule)).transpose()?;
    let transcript = Heading { size: SIZE, named, usual: RENJU }.replay(wanted, &|game| {
        let read = |(word, number)| match word {
            "--" => Ok(Move::PASS),
            _ => Move::parse(game, word).map_err(|error| error.at(Place::Move { number })),
        };
        Transcript::replay(Position::new(game), &words(&moves).zip(1..).map(read).collect::<Result<Vec<_>>>()?)
    })?;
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
        has_more,
        ..transcript
    })
}

impl Database<'_> {
    /// The next game's opening tag and the text of its moves.
    fn next_game(&mut self) -> Result<Option<(BytesStart<'static>, String)>> {
        let (mut buffer, mut game, mut moves, mut in_move) = (Vec::new(), None, String::new(), false);
        loop {
            if game.is_none() {
                self.reader.get_mut().set_limit(MAX_GAME_BYTES as u64);
            }
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer);
            if self.reader.get_ref().limit() == 0 {
                return Err(FormatError::TooLarge { kib: MAX_GAME_BYTES >> 10 }.into());
            }
            match event.map_err(|_| self.malformed(self.reader.error_position()))? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    return Err(FormatError::TooDeep { most: MAX_DEPTH }.into());
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    in_move = game.is_some() && is_named(&tag, "move");
                    if is_named(&tag, "game") {
                        game = Some(tag.into_owned());
                    } else if ["rule", "player", "tournament"].iter().any(|name| is_named(&tag, name)) {
                        self.entry_bytes += tag.len() + size_of::<BytesStart>();
                        self.entries.extend((self.entry_bytes < MAX_TABLE_BYTES).then(|| tag.into_owned()));
                    }
                }
                Event::End(tag) => {
                    (self.depth, in_move) = (self.depth.saturating_sub(1), false);
                    if tag.eq_ignore_ascii_case("game") {
                        return Ok(game.map(|game| (game, moves)));
                    }
                }
                Event::Text(text) if in_move => moves = moves + " " + &text,
                Event::CData(text) if in_move => moves = moves + " " + &text,
                Event::Eof if self.depth > 0 => return Err(self.malformed(self.reader.buffer_position())),
                Event::Eof => return Ok(None),
                _ => {}
            }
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

    fn rule_of(&self, game: &BytesStart) -> Option<&'static str> {
        let Some(entry) = self.entry("rule", game, "rule") else { return rule_named(&attribute(game, "rule")?) };
        match attribute(entry, "category").as_deref() {
            Some("1") => Some(RENJU),
            Some("2") => Some(EXACT),
            _ => rule_named(&attribute(entry, "name")?),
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
