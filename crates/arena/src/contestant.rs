//! Anything that can be asked for a move: a built-in player, another program, or a binding's function.

use std::fmt;
use std::time::{Duration, Instant};

use inarow_core::rules::{Ending, Move, Record};
use inarow_engine::player::Player;
use serde::{Deserialize, Serialize};

use super::Turn;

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

    /// With only the last of its standard error, for a list of many.
    pub(super) fn abridged(self) -> Self {
        let lines: Vec<&str> = self.stderr.lines().collect();
        Self { stderr: lines[lines.len().saturating_sub(3)..].join("\n"), ..self }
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
pub fn printable(text: &str) -> String {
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
    /// The worth of the position to the mover, on the player's own scale, if it says.
    pub value: Option<f64>,
    /// Whether its time ran out before it had done what it set out to.
    pub was_cut_short: bool,
}

impl Reply {
    /// A move with no word on the search behind it.
    pub fn new(chosen: Move, elapsed: Duration) -> Self {
        Self { chosen, elapsed, nodes: None, depth: None, value: None, was_cut_short: false }
    }
}

/// A player in a seat. Once the turn's stop signal is given, whatever it answers is thrown away.
pub trait Contestant: Send {
    /// Forgets earlier games, so that the next depends only on the seed.
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit>;

    /// Chooses a move in an unfinished game.
    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit>;

    /// Gives up its process or its tables until the next game.
    fn rest(&mut self) {}

    /// The end of what it printed for its author while it chose its last move.
    fn printed(&self) -> Vec<String> {
        Vec::new()
    }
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
            nodes: searched.then_some(choice.nodes),
            depth: searched.then_some(choice.depth),
            value: choice.value.map(|value| value.score(record.position().side_to_move()).into()),
            was_cut_short: choice.fell_back,
            ..Reply::new(choice.best, started.elapsed())
        })
    }

    fn rest(&mut self) {
        Player::new_game(self, 0);
    }
}
