//! Reading a player's name and options.

use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, Result, quoted};
use crate::eval::Evaluation;
use crate::platform::{Limits, MAX_THREADS, Settings, parse_count, parse_duration};
use crate::search::{MAX_DEPTH, Method};

/// The built-in players.
pub const PLAYER_NAMES: [&str; 13] = [
    "random",
    "easy",
    "medium",
    "hard",
    "perfect",
    "engine",
    "minimax",
    "alphabeta",
    "exhaustive",
    "ninja1",
    "ninja2",
    "ninja3",
    "ninja4",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Random,
    Easy,
    Medium,
    Hard,
    Perfect,
    Engine,
    Exhaustive,
    Textbook(Method),
    /// From 1 to 4.
    Ninja(u8),
}

/// A player as typed: `name` or `name:option=value,…`.
#[derive(Clone, Debug)]
pub(super) struct Spec {
    pub kind: Kind,
    pub evaluation: Option<Evaluation>,
    depth: Option<u32>,
    time: Option<Duration>,
    nodes: Option<u64>,
    threads: Option<usize>,
    hash: Option<usize>,
}

impl Spec {
    /// The player's own options win over the limits that all players are given.
    pub fn limits(&self, shared: &Limits) -> Limits {
        let mut limits = shared.clone();
        limits.depth = self.depth.or(limits.depth);
        limits.time = self.time.or(limits.time);
        limits.nodes = self.nodes.or(limits.nodes);
        limits
    }

    pub fn settings(&self, shared: Settings) -> Settings {
        let settings = self.threads.map_or(shared, |threads| shared.threads(threads));
        let settings = self.hash.map_or(settings, |hash| settings.hash_mib(hash));
        settings.book(settings.book && self.kind == Kind::Perfect)
    }

    fn options(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Random => &[],
            Kind::Easy | Kind::Medium | Kind::Ninja(_) => &["time", "nodes"],
            Kind::Hard | Kind::Perfect | Kind::Exhaustive => &["time", "nodes", "threads", "hash"],
            Kind::Engine => &["time", "depth", "nodes", "threads", "hash", "eval"],
            Kind::Textbook(Method::Minimax) => &["depth", "eval", "time", "nodes"],
            Kind::Textbook(_) => &["depth", "eval", "ordering", "time", "nodes"],
        }
    }

    fn set(&mut self, option: &str, value: &str) -> Result<()> {
        let up_to = |most: u64| match parse_count(value) {
            Ok(count) if count <= most => Ok(count),
            _ => Err(Error::new(format!("expected a whole number from 1 to {most}"))),
        };
        match option {
            "depth" => self.depth = Some(up_to(MAX_DEPTH.into())? as u32),
            "time" => self.time = Some(parse_duration(value).map_err(Error::new)?),
            "nodes" => self.nodes = Some(parse_count(value).map_err(Error::new)?),
            "threads" => self.threads = Some(up_to(MAX_THREADS as u64)? as usize),
            "hash" => self.hash = Some(up_to(1 << 20)? as usize),
            "eval" => self.evaluation = Some(value.parse()?),
            _ => {
                let ordering = match value {
                    "on" | "true" | "yes" | "1" => true,
                    "off" | "false" | "no" | "0" => false,
                    _ => return Err(Error::new("expected on or off")),
                };
                self.kind = Kind::Textbook(Method::AlphaBeta { ordering });
            }
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let (name, options) = text.split_once(':').unwrap_or((&text, ""));
        let name = name.trim();
        let kind = match name {
            "random" => Kind::Random,
            "easy" => Kind::Easy,
            "medium" => Kind::Medium,
            "hard" => Kind::Hard,
            "perfect" => Kind::Perfect,
            "engine" => Kind::Engine,
            "exhaustive" => Kind::Exhaustive,
            "minimax" => Kind::Textbook(Method::Minimax),
            "alphabeta" => Kind::Textbook(Method::AlphaBeta { ordering: true }),
            "ninja1" | "ninja2" | "ninja3" | "ninja4" => Kind::Ninja(name.as_bytes()[5] - b'0'),
            _ => return Err(Error::new(format!("unknown player {}: use {}", quoted(name), PLAYER_NAMES.join(", ")))),
        };
        let mut spec = Self { kind, evaluation: None, depth: None, time: None, nodes: None, threads: None, hash: None };
        let mut given = Vec::new();
        for item in options.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (option, value) =
                item.split_once('=').map_or((item, ""), |(option, value)| (option.trim(), value.trim()));
            let result = match spec.options() {
                [] => Err(Error::new("this player takes no options")),
                known if !known.contains(&option) => Err(Error::new(format!("its options are {}", known.join(", ")))),
                _ if given.contains(&option) => Err(Error::new(format!("{option} is given twice"))),
                _ => spec.set(option, value),
            };
            result.map_err(|error| error.at(format!("player {name}: {}", quoted(item))))?;
            given.push(option);
        }
        Ok(spec)
    }
}
