//! A player as typed: its name, its kind, and the contestant that it stands for.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_engine::player::{Player, PlayerError, is_human};
use inarow_platform::Settings;

use super::bot::{CourseAgent, CourseSpec, Dialect, GomocupBot, UgiBot};
use super::{Contestant, Terms};

/// The name and the player in `NAME=PLAYER`. An equals sign after a colon belongs to the player.
pub(super) fn split_name(typed: &str) -> (Option<&str>, &str) {
    match typed.split(':').next().and_then(|head| head.rfind('=')) {
        Some(at) => (Some(typed[..at].trim()).filter(|name| !name.is_empty()), typed[at + 1..].trim_start()),
        None => (None, typed),
    }
}

/// What a player is called in summaries.
pub(super) fn name_of(typed: &str) -> &str {
    let (name, spec) = split_name(typed);
    name.unwrap_or(spec)
}

/// Whether a player is another program.
pub fn is_outside(typed: &str) -> bool {
    let (_, spec) = split_name(typed);
    Dialect::split(spec).is_some() || GomocupBot::command_of(spec).is_some() || CourseSpec::parse(spec).is_some()
}

/// The game that these players play when none is named.
pub fn usual_game(players: &[impl AsRef<str>]) -> Game {
    let specs = || players.iter().map(|typed| split_name(typed.as_ref()).1);
    if specs().any(|spec| CourseSpec::parse(spec).is_some()) {
        Game::TRINITY
    } else if specs().any(|spec| GomocupBot::command_of(spec).is_some()) {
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
    let (_, spec) = split_name(typed);
    if let Some((dialect, command)) = Dialect::split(spec).transpose()? {
        return Ok(Box::new(UgiBot::new(command, dialect, game, terms)?));
    }
    if let Some(command) = GomocupBot::command_of(spec) {
        return Ok(Box::new(GomocupBot::new(command, game, terms)?));
    }
    if let Some(student) = CourseSpec::parse(spec).transpose()? {
        return Ok(Box::new(CourseAgent::new(student, game, terms)?));
    }
    if is_human(spec) {
        return Err(Error::new(format!("{} cannot play unattended: use 'inarow play'", quoted(spec))));
    }
    match Player::new(spec, settings) {
        Err(error) if matches!(error.cause(), Some(PlayerError::Unknown { .. })) => {
            Err(Error::new(format!("{error}; your own is \"ugi:COMMAND\", gomocup:COMMAND or course:FOLDER")))
        }
        player => Ok(Box::new(player?)),
    }
}
