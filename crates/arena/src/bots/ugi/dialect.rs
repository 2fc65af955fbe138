//! How the host words positions and limits for a UGI bot.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record};

use crate::players::Turn;

/// The time that a bot is asked to keep to when the terms set no limit. It is not enforced.
const SUGGESTED_TIME: Duration = Duration::from_millis(100);

/// What a bot opts in to, as in `ugi+strict+letters:COMMAND`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// `startpos` for the usual start, and one kind of limit.
    strict: bool,
    /// Columns are `a`, `b`, `c` and so on.
    letters: bool,
}

impl Dialect {
    /// Reads the words that follow `ugi`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut dialect = Self::default();
        for word in words {
            match word {
                "strict" => dialect.strict = true,
                "letters" => dialect.letters = true,
                _ => return Err(Error::new(format!("unknown UGI dialect {}: use +strict or +letters", quoted(word)))),
            }
        }
        Ok(dialect)
    }

    pub(super) fn position(self, record: &Record) -> String {
        let is_usual_start = *record.start() == Position::new(record.game());
        let start = if self.strict && is_usual_start { "startpos".into() } else { format!("fen {}", record.start()) };
        if record.moves().is_empty() {
            return format!("position {start}");
        }
        let moves: Vec<String> = record.moves().iter().map(|&played| self.name_of(played)).collect();
        format!("position {start} moves {}", moves.join(" "))
    }

    fn name_of(self, played: Move) -> String {
        match (played.row(), played.column()) {
            (None, Some(column)) if self.letters => char::from(b'a' + column as u8).into(),
            _ => played.to_string(),
        }
    }

    pub(super) fn go(self, turn: &Turn) -> String {
        let millis = |time: Duration| time.as_millis().max(1);
        let move_time = turn.terms.time.and(turn.time_allowed());
        // The limits that a bot can forfeit by come first, so that a strict one is told of those.
        let mut limits = Vec::new();
        if let Some(clocks) = turn.clocks
            && !(self.strict && move_time.is_some())
        {
            let [x, o] = clocks.left.map(millis);
            let gain = clocks.increment.as_millis();
            limits.push(format!("p1time {x} p2time {o} p1inc {gain} p2inc {gain}"));
        }
        limits.extend(move_time.map(|time| format!("movetime {}", millis(time))));
        limits.extend(turn.terms.depth.map(|depth| format!("depth {depth}")));
        limits.extend(turn.terms.nodes.map(|nodes| format!("nodes {nodes}")));
        match limits.first() {
            None => format!("go movetime {}", millis(SUGGESTED_TIME)),
            Some(first) if self.strict => format!("go {first}"),
            Some(_) => format!("go {}", limits.join(" ")),
        }
    }
}

/// A move in our notation. Any bot may name a column by its letter, since that can mean nothing else.
pub(super) fn in_our_notation(game: Game, word: &str) -> String {
    match word.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] if game.has_gravity() => (letter - b'a' + 1).to_string(),
        _ => word.into(),
    }
}
