//! A player as typed: its name, its kind, and the contestant that it stands for.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_engine::player::{Player, PlayerError, is_human};
use inarow_platform::{Settings, Stop};

use super::{Contestant, Terms};
use crate::bots::{CourseAgent, CourseSpec, Dialect, GomocupBot, Hosting, UgiBot, launch_of};
use crate::process::Launch;

/// The name and the player in `NAME=PLAYER`. An equals sign after a colon belongs to the player.
pub(super) fn split_name(typed: &str) -> (Option<&str>, &str) {
    let before_colon = typed.split_once(':').map_or(typed, |(before, _)| before);
    let Some(equals) = before_colon.rfind('=') else { return (None, typed) };
    let name = typed[..equals].trim();
    (Some(name).filter(|name| !name.is_empty()), typed[equals + 1..].trim_start())
}

/// What a player is called in summaries.
pub fn name_of(typed: &str) -> &str {
    let (name, spec) = split_name(typed);
    name.unwrap_or(spec)
}

/// A player without its name.
pub fn spec_of(typed: &str) -> &str {
    split_name(typed).1
}

/// The players' names, numbered if equal.
pub fn numbered_names(players: &[String]) -> Vec<String> {
    let names: Vec<&str> = players.iter().map(|typed| name_of(typed)).collect();
    let numbered = |(index, &name): (usize, &&str)| {
        let copies = |among: &[&str]| among.iter().filter(|&&other| other == name).count();
        if copies(&names) > 1 { format!("{name} #{}", copies(&names[..=index])) } else { name.into() }
    };
    names.iter().enumerate().map(numbered).collect()
}

/// What a typed player is. A new kind of outside player is added here, and to `Prepared`.
pub enum Kind<'a> {
    Builtin(&'a str),
    Ugi(Dialect, Launch),
    Gomocup(Launch),
    Course(CourseSpec),
}

impl<'a> Kind<'a> {
    /// An error is a fault in the text of an outside player. A built-in one is checked when it is made.
    pub fn of(typed: &'a str) -> Result<Self> {
        let spec = spec_of(typed);
        let Some((prefix, rest)) = spec.split_once(':') else { return Ok(Self::Builtin(spec)) };
        let prefix = prefix.to_ascii_lowercase();
        let words: Vec<&str> = prefix.split('+').map(str::trim).collect();
        Ok(match words[..] {
            ["ugi", ref dialect @ ..] => Self::Ugi(Dialect::parse(dialect.iter().copied())?, launch_of(rest)?),
            ["gomocup"] => Self::Gomocup(launch_of(rest)?),
            ["course"] => Self::Course(CourseSpec::after_colon(rest)?),
            _ => Self::Builtin(spec),
        })
    }

    /// The command that the user wrote, if there is one.
    pub fn command(&self) -> Option<&Launch> {
        match self {
            Self::Ugi(_, launch) | Self::Gomocup(launch) => Some(launch),
            Self::Builtin(_) | Self::Course(_) => None,
        }
    }

    /// Does all that is needed only once, however many games the player has at a time. That may mean compiling it.
    pub(super) fn prepare(self, game: Game, hosting: &Hosting) -> Result<Prepared> {
        Ok(match self {
            Self::Builtin(spec) => Prepared::Builtin(spec.into()),
            Self::Ugi(dialect, launch) => Prepared::Ugi(dialect, hosting.admit(launch)?),
            Self::Gomocup(launch) => {
                GomocupBot::check_plays(game)?;
                Prepared::Gomocup(hosting.admit(launch)?)
            }
            Self::Course(spec) => Prepared::Course(CourseAgent::compile(&spec, game, hosting)?, spec),
        })
    }
}

/// A player that is ready to take any number of seats.
pub(super) enum Prepared {
    Builtin(String),
    Ugi(Dialect, Launch),
    Gomocup(Launch),
    Course(Launch, CourseSpec),
}

impl Prepared {
    pub fn seat(&self, game: Game, settings: &Settings) -> Result<Box<dyn Contestant>> {
        Ok(match self {
            Self::Builtin(spec) => Box::new(builtin(spec, settings)?),
            Self::Ugi(dialect, launch) => Box::new(UgiBot::new(launch.clone(), *dialect, game)),
            Self::Gomocup(launch) => Box::new(GomocupBot::new(launch.clone(), game)),
            Self::Course(launch, spec) => Box::new(CourseAgent::compiled(spec.clone(), launch.clone())),
        })
    }
}

fn builtin(spec: &str, settings: &Settings) -> Result<Player> {
    if is_human(spec) {
        return Err(Error::new(format!("{} cannot play unattended: use 'inarow play'", quoted(spec))));
    }
    Player::new(spec, settings).map_err(|error| match error.cause() {
        Some(PlayerError::Unknown { .. }) => {
            Error::new(format!("{error}; your own is \"ugi:COMMAND\", gomocup:COMMAND or course:FOLDER"))
        }
        _ => error,
    })
}

/// Whether a player is another program.
pub fn is_outside(typed: &str) -> bool {
    !matches!(Kind::of(typed), Ok(Kind::Builtin(_)))
}

/// The game that these players play when none is named.
pub fn usual_game(players: &[impl AsRef<str>]) -> Game {
    let kinds: Vec<Kind> = players.iter().flat_map(|typed| Kind::of(typed.as_ref())).collect();
    if kinds.iter().any(|kind| matches!(kind, Kind::Course(_))) {
        Game::TRINITY
    } else if kinds.iter().any(|kind| matches!(kind, Kind::Gomocup(_))) {
        Game::GOMOKU
    } else {
        Game::default()
    }
}

/// The built-in or outside player that `typed` names.
pub fn contestant(typed: &str, game: Game, terms: &Terms) -> Result<Box<dyn Contestant>> {
    contestant_with(typed, game, terms, &terms.settings())
}

/// Like `contestant`, with other settings for a built-in player.
pub fn contestant_with(typed: &str, game: Game, terms: &Terms, settings: &Settings) -> Result<Box<dyn Contestant>> {
    Kind::of(typed)?.prepare(game, &Hosting::trusted(terms, &Stop::new()))?.seat(game, settings)
}
