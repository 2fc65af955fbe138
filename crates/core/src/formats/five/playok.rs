//! PlayOK's records: `[Tag "value"]` lines, then numbered pairs of moves with row 1 at the bottom, and the result.

use std::io::BufRead;

use super::replay::Replay;
use super::{FiveRule, Heading, Size};
use crate::error::{Place, Result};
use crate::formats::document::properties::property;
use crate::formats::lines::{lines, too_large, words};
use crate::formats::transcript::{stated, stated_result};
use crate::formats::{FormatError, MAX_GAME_BYTES, Transcript, Wanted};
use crate::rules::{Move, Outcome, Position};

/// The tags that SGF has a name for.
const SGF_NAMES: [(&str, &str); 3] = [("Event", "EV"), ("Site", "PC"), ("Round", "RO")];

#[derive(Default)]
struct Stored {
    tags: Vec<(String, String)>,
    moves: String,
}

pub(in crate::formats) fn begins(head: &[u8]) -> bool {
    let has = |tag: &[u8]| head.windows(tag.len()).any(|window| window.eq_ignore_ascii_case(tag));
    has(b"[GameType \"") || has(b"[Site \"PlayOK")
}

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let picked = wanted.pick(games(input))?;
    let mut replay = picked.game.replay(wanted)?;
    replay.transcript.has_more = picked.has_more;
    replay.finish()
}

pub(in crate::formats) fn read_all(text: &str, wanted: Wanted) -> impl Iterator<Item = Result<Transcript>> {
    games(text.as_bytes()).map(move |game| game?.replay(wanted)?.finish())
}

/// A tag that comes after moves begins the next game.
fn games(input: impl BufRead) -> impl Iterator<Item = Result<Stored>> {
    let mut lines = lines(input, MAX_GAME_BYTES).peekable();
    std::iter::from_fn(move || {
        let mut game = Stored::default();
        let mut bytes = 0;
        while let Some(line) =
            lines.next_if(|line| game.moves.is_empty() || line.as_ref().is_ok_and(|line| tag_in(&line.text).is_none()))
        {
            let line = match line {
                Ok(line) if bytes <= MAX_GAME_BYTES => line,
                Ok(line) => return Some(Err(line.fault(too_large(MAX_GAME_BYTES)))),
                Err(error) => return Some(Err(error)),
            };
            bytes += line.text.len() + 1;
            match tag_in(&line.text) {
                Some(tag) => game.tags.push(tag),
                None if line.is_filled() => game.moves.extend([" ", &line.text]),
                None => {}
            }
        }
        (!game.tags.is_empty()).then_some(Ok(game))
    })
}

fn tag_in(line: &str) -> Option<(String, String)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((name.into(), value.trim().trim_matches('"').into()))
}

impl Stored {
    /// A question mark stands for what is not known.
    fn tag(&self, name: &str) -> Option<String> {
        let (_, value) = self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name))?;
        stated(value).filter(|value| !["?", "-"].contains(&value.as_str()))
    }

    fn size(&self) -> Result<Size> {
        let game_type = self.tag("GameType").unwrap_or_default();
        let side = words(&game_type).nth(1).map_or(Ok(15), str::parse);
        side.map(Size::square).map_err(|_| FormatError::Malformed { form: "PlayOK" }.into())
    }

    fn replay(&self, wanted: Wanted) -> Result<Replay> {
        let text = self.moves.to_ascii_lowercase();
        let is_turn = |word: &&str| !word.is_empty() && *word != "*" && stated_result(word).is_none();
        let turns = words(&text).map(|word| word.rsplit('.').next().filter(|_| !word.contains("0.5")).unwrap_or(""));
        let turns: Vec<&str> = turns.filter(is_turn).collect();
        // A choice of colour and an empty turn are no moves.
        let stones = || turns.iter().filter(|turn| !["black", "white", "--"].contains(turn)).zip(1..);
        let heading = Heading { size: self.size()?, named: None, usual: FiveRule::Exact };
        let mut replay = heading.replay(wanted, &|game| {
            let parse =
                |(word, number): (&&str, _)| Move::parse(game, word).map_err(|error| error.at(Place::Move { number }));
            Ok(Replay::of_line(Position::new(game), stones().map(parse)))
        })?;

        // The tags name the seats, which take turns even where they have swapped colours.
        let is_swapped = turns.iter().zip(["white", "black"].iter().cycle()).any(|(turn, other)| turn == other);
        let result = self.tag("Result").as_deref().or(words(&text).last()).and_then(stated_result);
        let transcript = &mut replay.transcript;
        transcript.players =
            if is_swapped { ["White", "Black"] } else { ["Black", "White"] }.map(|seat| self.tag(seat));
        transcript.result = match result {
            Some(Outcome::Win(seat)) if is_swapped => Some(Outcome::Win(!seat)),
            stated => stated.or(transcript.result),
        };
        transcript.date = self.tag("Date").map(|date| date.replace('.', "-"));
        for (tag, name) in SGF_NAMES {
            transcript.notes.properties += &property(name, &self.tag(tag).unwrap_or_default());
        }
        transcript.row_one_at_bottom = Some(true);
        Ok(replay)
    }
}
