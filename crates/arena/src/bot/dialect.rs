//! How the host words positions and limits for a UGI bot.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record};

use crate::{Terms, Turn};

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
    /// The dialect and the command, if the player is a UGI bot.
    pub fn split(spec: &str) -> Option<Result<(Self, &str)>> {
        let (kind, command) = spec.split_once(':')?;
        let mut words = kind.split('+').map(|word| word.trim().to_ascii_lowercase());
        words.next().filter(|protocol| protocol == "ugi")?;
        let dialect = words.try_fold(Self::default(), |dialect, word| match word.as_str() {
            "strict" => Ok(Self { strict: true, ..dialect }),
            "letters" => Ok(Self { letters: true, ..dialect }),
            _ => Err(Error::new(format!("unknown UGI dialect {}: use +strict or +letters", quoted(&word)))),
        });
        Some(dialect.map(|dialect| (dialect, command)))
    }

    pub(super) fn position(self, record: &Record) -> String {
        let name = |chosen: &Move| match chosen.column().filter(|_| self.letters && chosen.row().is_none()) {
            Some(column) => format!(" {}", char::from(b'a' + column as u8)),
            None => format!(" {chosen}"),
        };
        let moves: String = record.moves().iter().map(name).collect();
        let is_usual = self.strict && *record.start() == Position::new(record.game());
        let start = if is_usual { "startpos".into() } else { format!("fen {}", record.start()) };
        format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
    }

    pub(super) fn go(self, turn: &Turn) -> String {
        let Terms { depth, nodes, time, clock, .. } = *turn.terms;
        let millis = |time: Duration| time.as_millis().max(1);
        let clocks = turn.clocks.zip(clock).map(|(([x, o], _), clock)| {
            let gain = clock.increment.as_millis();
            format!("p1time {} p2time {} p1inc {gain} p2inc {gain}", millis(x), millis(o))
        });
        // The limits that a bot can forfeit by come first, so that a strict one is told of those.
        let limits = [
            clocks.filter(|_| !(self.strict && time.is_some())),
            time.and(turn.time_allowed()).map(|time| format!("movetime {}", millis(time))),
            depth.map(|depth| format!("depth {depth}")),
            nodes.map(|nodes| format!("nodes {nodes}")),
        ];
        let limits: Vec<_> = limits.into_iter().flatten().take(if self.strict { 1 } else { usize::MAX }).collect();
        if limits.is_empty() {
            return format!("go movetime {}", millis(SUGGESTED_TIME));
        }
        format!("go {}", limits.join(" "))
    }
}

/// A move in our notation. Any bot may name a column by its letter, since that can mean nothing else.
pub(super) fn in_our_notation(game: Game, word: &str) -> String {
    match word.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] if game.has_gravity() => (letter - b'a' + 1).to_string(),
        _ => word.into(),
    }
}
