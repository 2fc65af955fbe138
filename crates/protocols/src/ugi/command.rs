//! Reading one line from a UGI host.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::formats::{Wanted, read_typed};
use inarow_core::rules::{Game, Record, Side};
use inarow_engine::search::MAX_DEPTH;
use inarow_platform::Limits;

#[derive(Debug)]
pub(super) enum Command {
    Nothing,
    Ugi,
    IsReady,
    SetOption { name: String, value: String },
    NewGame,
    Position(Setup),
    Go(Go),
    Stop,
    Query(Query),
    Quit,
}

/// A position in any form that fits on a line, and the moves after it.
#[derive(Debug)]
pub(super) struct Setup {
    start: String,
    moves: String,
}

impl Setup {
    /// A host sends its opening as it found it, which may have moves of its own, so the last `moves` is the host's.
    fn parse(words: &[&str]) -> Self {
        let split = words.iter().rposition(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
        Self { start: words[..split].join(" "), moves: words[split..].get(1..).unwrap_or_default().join(" ") }
    }

    pub fn record(&self, game: Game) -> Result<Record> {
        let mut record = read_typed(&self.start, Wanted { game: Some(game), ..Wanted::default() })?.main_line();
        record.play_list(&self.moves).map(|()| record)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

#[derive(Debug, Default)]
pub(super) struct Go {
    limits: Limits,
    pub infinite: bool,
    remaining: [Option<Duration>; 2],
    increment: [Duration; 2],
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self> {
        let mut go = Self::default();
        let mut words = words.iter();
        while let Some(&key) = words.next() {
            let mut number = || match words.next() {
                // Hosts send a clock that has run over as a negative time.
                Some(word) => match word.parse::<i64>() {
                    Ok(number) if number > 0 || key.ends_with("time") || key.ends_with("inc") => {
                        Ok(number.max(0) as u64)
                    }
                    // The least search there is still has to give a move.
                    Ok(0) => Ok(1),
                    _ => Err(Error::new(format!("go: {key} needs a positive whole number, not {}", quoted(word)))),
                },
                None => Err(Error::new(format!("go: {key} needs a number"))),
            };
            match key {
                "infinite" => go.infinite = true,
                "depth" => go.limits = go.limits.depth(number()?.min(MAX_DEPTH.into()) as u32),
                "nodes" => go.limits = go.limits.nodes(number()?),
                "movetime" => {
                    let time = Duration::from_millis(number()?);
                    go.limits = go.limits.time(time).ceiling(time);
                }
                "p1time" | "p2time" => {
                    go.remaining[usize::from(key == "p2time")] = Some(Duration::from_millis(number()?))
                }
                "p1inc" | "p2inc" => go.increment[usize::from(key == "p2inc")] = Duration::from_millis(number()?),
                "movestogo" => drop(number()?),
                _ => return Err(Error::new(format!("go: unknown limit {}", quoted(key)))),
            }
        }
        Ok(go)
    }

    pub fn limits(self, side: Side) -> Limits {
        match self.remaining[side as usize] {
            _ if self.infinite => self.limits.or_time(Duration::MAX),
            Some(remaining) => self.limits.within_clock(remaining, self.increment[side as usize]),
            None => self.limits,
        }
    }
}

impl Command {
    pub fn parse(line: &str) -> Result<Self> {
        let typed: Vec<&str> = line.split_whitespace().collect();
        let line = line.to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(match words[..] {
            [] => Self::Nothing,
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            ["go", ref limits @ ..] => Self::Go(Go::parse(limits)?),
            ["query", "p1turn"] => Self::Query(Query::FirstPlayersTurn),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => return Err(Error::new("query: expected p1turn, gameover or result")),
            ["position", "startpos", ..] => Self::Position(Setup::parse(&typed[1..])),
            ["position", "fen", _, ..] => Self::Position(Setup::parse(&typed[2..])),
            ["position", ..] => return Err(Error::new("position: expected startpos, or fen and a position")),
            ["setoption", "name", name, "value", _, ..] => {
                Self::SetOption { name: name.into(), value: words[4..].join(" ") }
            }
            ["setoption", ..] => return Err(Error::new("setoption: expected 'name NAME value VALUE'")),
            _ => return Err(Error::new(format!("unknown command {}", quoted(line.trim())))),
        })
    }
}
