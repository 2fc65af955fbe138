//! Anything that can be asked for a move: a built-in player, another program, or a binding's function.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Bot, Terms, Turn};
use crate::error::{Error, Result, quoted};
use crate::player::{Player, is_human};
use crate::rules::{Ending, Game, Move, Record};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// A side has a line.
    Line,
    /// The board is full.
    Full,
    /// A position stands for the third time.
    Repetition,
    /// The game went on too long.
    Length,
    /// The loser chose a move that the rules forbid.
    Illegal,
    /// The loser ended, failed or flooded its output.
    Crash,
    /// The loser took too long.
    Time,
}

impl Reason {
    pub(super) fn is_forfeit(self) -> bool {
        matches!(self, Self::Illegal | Self::Crash | Self::Time)
    }
}

impl From<Ending> for Reason {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Line => Self::Line,
            Ending::Full => Self::Full,
            Ending::Repetition => Self::Repetition,
            Ending::Length => Self::Length,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A fault that loses the game.
#[derive(Clone, Debug)]
pub struct Forfeit {
    /// The kind of fault.
    pub reason: Reason,
    /// What happened.
    pub detail: String,
    /// The end of the player's standard error, or its traceback.
    pub stderr: String,
}

impl Forfeit {
    /// A fault with nothing on standard error.
    pub fn new(reason: Reason, detail: impl fmt::Display) -> Self {
        Self { reason, detail: detail.to_string(), stderr: String::new() }
    }

    /// Refuses a move that took longer than `allowed` and the margin.
    pub(super) fn check_time(elapsed: Duration, allowed: Option<Duration>, turn: &Turn) -> Result<(), Self> {
        match allowed.filter(|&allowed| elapsed > allowed + turn.terms.margin()) {
            Some(allowed) => Err(Self::new(Reason::Time, format!("took {elapsed:.0?} with {allowed:.0?} allowed"))),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.reason, printable(&self.detail))?;
        self.stderr.lines().try_for_each(|line| write!(f, "\n    | {}", printable(line)))
    }
}

/// Text from outside, without the control characters that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}

/// A legal move, and what it cost.
#[derive(Clone, Copy, Debug)]
pub struct Reply {
    /// The move.
    pub chosen: Move,
    /// The time taken.
    pub elapsed: Duration,
    /// The nodes searched, if the player says.
    pub nodes: Option<u64>,
    /// The depth reached, if the player says.
    pub depth: Option<u32>,
}

/// A player in a match. Once the turn's stop signal is given, whatever it answers is thrown away.
pub trait Contestant: Send {
    /// Forgets earlier games, so that the next depends only on the seed.
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit>;

    /// Chooses a move in an unfinished game.
    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit>;
}

impl Contestant for Player {
    fn new_game(&mut self, seed: u64, _: &Turn) -> Result<(), Forfeit> {
        Player::new_game(self, seed);
        Ok(())
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        let started = Instant::now();
        let choice = self.choose(record, &turn.limits()).map_err(|error| Forfeit::new(Reason::Crash, error))?;
        let searched = choice.nodes > 0;
        Ok(Reply {
            chosen: choice.best,
            elapsed: started.elapsed(),
            nodes: searched.then_some(choice.nodes),
            depth: searched.then_some(choice.depth),
        })
    }
}

/// The built-in player or outside bot that `spec` names.
pub fn contestant(spec: &str, game: Game, terms: &Terms) -> Result<Box<dyn Contestant>> {
    if let Some(command) = Bot::command_in(spec) {
        return Ok(Box::new(Bot::new(command, game)?));
    }
    if is_human(spec) {
        return Err(Error::new(format!("{} cannot play unattended: use 'inarow play'", quoted(spec))));
    }
    Ok(Box::new(Player::new(spec, &terms.settings())?))
}
