//! Anything that can be asked for a move: a built-in player, another program, or a binding's function.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use inarow_core::referee::{Action, Referee};
use inarow_core::rules::{Move, Record};
use inarow_engine::player::Player;
use serde::{Deserialize, Serialize};

use super::{Reason, Turn};
use crate::layout::printable;
use crate::stopwatch::Stopwatch;

const ABRIDGED_LINES: usize = 3;

/// A fault that loses the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    pub(crate) fn abridged(self) -> Self {
        let lines: Vec<&str> = self.stderr.lines().collect();
        Self { stderr: lines[lines.len().saturating_sub(ABRIDGED_LINES)..].join("\n"), ..self }
    }

    /// The fault in one line, for a table.
    pub(crate) fn headline(&self) -> String {
        format!("{}: {}", self.reason, self.detail)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.headline()))?;
        self.stderr.lines().try_for_each(|line| write!(f, "\n    | {}", printable(line)))
    }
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

/// Which of the terms' times a player can lose by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Untimed,
    /// A built-in player's own time for a move may be longer than that in the terms.
    GameClock,
    GameClockAndMove,
}

/// A player in a seat. Once the turn's stop signal is given, whatever it answers is thrown away.
pub trait Contestant: Send {
    /// Forgets earlier games, so that the next depends only on the seed.
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit>;

    /// Chooses a move in an unfinished game.
    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit>;

    /// Takes the next step of an opening rule, and says how long that took.
    fn act(&mut self, _: &Referee, _: &Turn) -> Result<(Action, Duration), Forfeit> {
        Err(Forfeit::new(Reason::Crash, "it cannot play under an opening rule"))
    }

    fn timing(&self) -> Timing {
        Timing::GameClock
    }

    /// Ends its process over a fault that the referee found, and returns the end of its standard error.
    fn dismiss(&mut self) -> String {
        String::new()
    }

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
        // The search goes by the same stopwatch, so that Ctrl-Z does not cut it short.
        let stopwatch = Arc::new(Stopwatch::start());
        let limits = turn.limits().clock(stopwatch.clone());
        let choice = self.choose(record, &limits).map_err(|error| Forfeit::new(Reason::Crash, error))?;
        let has_searched = choice.nodes > 0;
        Ok(Reply {
            nodes: has_searched.then_some(choice.nodes),
            depth: has_searched.then_some(choice.depth),
            value: choice.value.map(|value| value.score(record.position().side_to_move()).into()),
            was_cut_short: choice.fell_back,
            ..Reply::new(choice.best, stopwatch.elapsed())
        })
    }

    fn act(&mut self, referee: &Referee, turn: &Turn) -> Result<(Action, Duration), Forfeit> {
        let stopwatch = Arc::new(Stopwatch::start());
        let action = Player::act(self, referee, &turn.limits().clock(stopwatch.clone()));
        Ok((action.map_err(|error| Forfeit::new(Reason::Crash, error))?, stopwatch.elapsed()))
    }

    fn rest(&mut self) {
        Player::new_game(self, 0);
    }
}
