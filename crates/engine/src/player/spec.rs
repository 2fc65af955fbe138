//! Reading a player's name and options.

use std::str::FromStr;
use std::time::Duration;

use inarow_core::error::{Error, Place, Result, quoted};
use inarow_core::language::phrases;
use inarow_core::rules::{Position, Side};
use inarow_platform::{Limits, MAX_HASH_MIB, MAX_THREADS, Settings, parse_count, parse_duration};

use super::builtin::{PLAYERS, SIGNATURES};
use super::strategy::Strategy;
use crate::eval::Evaluation;
use crate::search::MAX_DEPTH;
use crate::solve::{gomoku, has_book};

/// What stands for a person wherever a player is named.
pub const HUMAN: &str = "human";

phrases! {
    /// Why a text names no player.
    pub enum PlayerError {
        Unknown { text: String, names: String },
        NoOptions,
        UnknownOption { known: String },
        Repeated { option: String },
        OutOfRange { most: u64 },
        NotANumber { most: u32 },
        NotASwitch,
        CommandLineOnly { text: String },
    }
}

/// The names of the built-in players.
pub fn player_names() -> impl Iterator<Item = &'static str> {
    SIGNATURES.iter().map(|player| player.name)
}

/// Whether a player as typed is a person.
pub fn is_human(spec: &str) -> bool {
    spec.trim().eq_ignore_ascii_case(HUMAN)
}

/// Whether a player looks up this position.
pub fn reads_book(spec: &str, position: &Position) -> bool {
    let is_lost_in_book = gomoku::may_reach(position) && position.side_to_move() == Side::O;
    spec.parse().is_ok_and(|spec: Spec| SIGNATURES[spec.row].reads_book) && has_book(position) && !is_lost_in_book
}

/// Refuses all but a built-in player that asks for no more of the machine, as befits one named in a link.
pub fn check_harmless(text: &str) -> Result<()> {
    const LONGEST: usize = 200;
    let is_program = text
        .split_once(':')
        .is_some_and(|(name, _)| player_names().all(|known| !known.eq_ignore_ascii_case(name.trim())));
    if !is_program && text.len() <= LONGEST {
        let spec: Spec = text.parse()?;
        if spec.threads.is_none() && spec.hash.is_none() {
            return Ok(());
        }
    }
    Err(PlayerError::CommandLineOnly { text: quoted(text) }.into())
}

/// The options that only some players have, as far as they were given.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub evaluation: Option<Evaluation>,
    pub ordering: Option<bool>,
    /// Whether an opening rule's steps get any thought.
    pub opening: Option<bool>,
    pub exploration: Option<f64>,
}

/// The options that a player was given, all of which its row lists.
struct Typed {
    player: &'static str,
    /// Each as typed: `option=value`.
    given: Vec<String>,
}

impl Typed {
    /// The value of an option, if it was given.
    fn get<T, E: Into<Error>>(&self, option: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<Option<T>> {
        let Some(item) = self.given.iter().find(|item| split_option(item).0 == option) else { return Ok(None) };
        parse(split_option(item).1).map(Some).map_err(|error| self.locate(error.into(), item))
    }

    fn locate(&self, error: Error, item: &str) -> Error {
        error.at(quoted(item)).at(Place::Player { name: self.player.into() })
    }
}

fn split_option(item: &str) -> (&str, &str) {
    item.split_once('=').map_or((item, ""), |(option, value)| (option.trim(), value.trim()))
}

fn parse_exploration(value: &str) -> Result<f64, PlayerError> {
    const MOST: u32 = 100;
    let weight = serde_json::from_str(value).ok().filter(|weight| (0.0..=MOST.into()).contains(weight));
    weight.ok_or(PlayerError::NotANumber { most: MOST })
}

fn parse_switch(value: &str) -> Result<bool, PlayerError> {
    match value {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(PlayerError::NotASwitch),
    }
}

/// A player as typed: `name` or `name:option=value,…`.
#[derive(Clone, Debug)]
pub(super) struct Spec {
    /// In the table of players.
    row: usize,
    options: Options,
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

    pub fn build(&self, shared: Settings) -> Result<Box<dyn Strategy>> {
        let settings = self.threads.map_or(shared, |threads| shared.threads(threads));
        let settings = self.hash.map_or(settings, |hash| settings.hash_mib(hash));
        let player = &PLAYERS[self.row];
        (player.build)(&self.options, &settings.book(settings.book && player.signature.reads_book))
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let (name, items) = text.split_once(':').unwrap_or((&text, ""));
        let row = player_names().position(|known| known == name.trim()).ok_or_else(|| PlayerError::Unknown {
            text: quoted(name.trim()),
            names: player_names().collect::<Vec<_>>().join(", "),
        })?;
        let player = SIGNATURES[row];
        let mut options = Typed { player: player.name, given: Vec::new() };
        for item in items.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (option, _) = split_option(item);
            let fault = match player.options {
                [] => PlayerError::NoOptions,
                known if !known.contains(&option) => PlayerError::UnknownOption { known: known.join(", ") },
                _ if options.given.iter().any(|earlier| split_option(earlier).0 == option) => {
                    PlayerError::Repeated { option: option.into() }
                }
                _ => {
                    options.given.push(item.into());
                    continue;
                }
            };
            return Err(options.locate(fault.into(), item));
        }
        let up_to = |option, most: u64| {
            options.get(option, |value| {
                parse_count(value).ok().filter(|&count| count <= most).ok_or(PlayerError::OutOfRange { most })
            })
        };
        Ok(Self {
            row,
            depth: up_to("depth", MAX_DEPTH.into())?.map(|depth| depth as u32),
            time: options.get("time", parse_duration)?,
            nodes: options.get("nodes", parse_count)?,
            threads: up_to("threads", MAX_THREADS as u64)?.map(|threads| threads as usize),
            hash: up_to("hash", MAX_HASH_MIB as u64)?.map(|hash| hash as usize),
            options: Options {
                evaluation: options.get("eval", str::parse)?,
                ordering: options.get("ordering", parse_switch)?,
                opening: options.get("opening", parse_switch)?,
                exploration: options.get("c", parse_exploration)?,
            },
        })
    }
}
