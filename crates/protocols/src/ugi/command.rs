//! Reading one line from a UGI host.

use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::formats::{FirstColumn, Wanted, read_typed};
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

/// A position in any form that fits on a line, and the moves after it.
#[derive(Debug)]
pub(super) struct Setup {
    start: String,
    pub moves: String,
}

impl Setup {
    /// A host sends its opening as it found it, which may have moves of its own, so the last `moves` is the host's.
    fn parse(words: &[&str]) -> Self {
        match words.iter().rposition(|word| word.eq_ignore_ascii_case("moves")) {
            Some(index) => Self { start: words[..index].join(" "), moves: words[index + 1..].join(" ") },
            None => Self { start: words.join(" "), moves: String::new() },
        }
    }

    pub fn start(&self, game: Game) -> Result<Record> {
        let wanted = Wanted { game: Some(game), columns_from: Some(FirstColumn::One), ..Wanted::default() };
        Ok(read_typed(&self.start, wanted)?.main_line())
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
    pub is_infinite: bool,
    /// By side.
    clocks: [Clock; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    remaining: Option<Duration>,
    increment: Duration,
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self> {
        let mut go = Self::default();
        let mut words = words.iter().copied();
        while let Some(key) = words.next() {
            match key {
                "infinite" => go.is_infinite = true,
                "depth" => go.limits = go.limits.depth(count(key, words.next())?.min(MAX_DEPTH.into()) as u32),
                "nodes" => go.limits = go.limits.nodes(count(key, words.next())?),
                "movetime" => {
                    let time = time(key, words.next())?;
                    go.limits = go.limits.time(time).ceiling(time);
                }
                "p1time" => go.clocks[0].remaining = Some(time(key, words.next())?),
                "p2time" => go.clocks[1].remaining = Some(time(key, words.next())?),
                "p1inc" => go.clocks[0].increment = time(key, words.next())?,
                "p2inc" => go.clocks[1].increment = time(key, words.next())?,
                "movestogo" => drop(count(key, words.next())?),
                _ => return Err(Error::new(format!("go: unknown limit {}", quoted(key)))),
            }
        }
        Ok(go)
    }

    pub fn limits(self, side: Side) -> Limits {
        if self.is_infinite {
            return self.limits.or_time(Duration::MAX);
        }
        match self.clocks[side as usize] {
            Clock { remaining: Some(remaining), increment } => self.limits.within_clock(remaining, increment),
            Clock { remaining: None, .. } => self.limits,
        }
    }
}

/// 0 counts as 1, since the least search there is still has to give a move.
fn count(key: &str, word: Option<&str>) -> Result<u64> {
    let number = number_from(0, key, word)?;
    Ok(number.max(1).cast_unsigned())
}

/// Hosts send a clock that has run over as a negative time.
fn time(key: &str, word: Option<&str>) -> Result<Duration> {
    let millis = number_from(i64::MIN, key, word)?;
    Ok(Duration::from_millis(millis.max(0).cast_unsigned()))
}

fn number_from(least: i64, key: &str, word: Option<&str>) -> Result<i64> {
    let word = word.ok_or_else(|| Error::new(format!("go: {key} needs a number")))?;
    match word.parse() {
        Ok(number) if number >= least => Ok(number),
        _ => Err(Error::new(format!("go: {key} needs a positive whole number, not {}", quoted(word)))),
    }
}
