//! Makes one of each player for each worker, which compiles the students' agents.

use std::ops::ControlFlow;
use std::sync::Mutex;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Record};
use inarow_platform::Stop;

use super::bot::CannotStart;
use super::contestant::printable;
use super::entry::{name_of, split_name};
use super::workers::{self, Signal, locked};
use super::{Contestant, Forfeit, Reply, Terms, Turn, contestant};

/// With more players than this, one that has nothing to do gives up its process and its tables.
pub(super) const MOST_AWAKE: usize = 8;
/// A compiler's first errors are the ones that matter.
const COMPILER_LINES_KEPT: usize = 20;

/// One of each player.
pub type Lineup = Vec<Box<dyn Contestant>>;

/// A player that could not be started, and so forfeits whatever it is asked.
struct Absent(Forfeit);

impl Contestant for Absent {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        Err(self.0.clone())
    }

    fn reply(&mut self, _: &Record, _: &Turn) -> Result<Reply, Forfeit> {
        Err(self.0.clone())
    }
}

/// All who take part in a match or an exam.
pub struct Entrants<'a> {
    /// The players as typed.
    pub players: &'a [String],
    /// How many of them, at the end, came from a roster. One of those that cannot start does not stop the others.
    pub on_roster: usize,
    /// The game.
    pub game: Game,
    /// What a player may spend.
    pub terms: &'a Terms,
}

impl Entrants<'_> {
    /// A lineup for each worker, or none if `watch`, which is told how many players are ready, breaks off.
    pub fn lineups(&self, workers: usize, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Vec<Lineup>> {
        let (waiting, made) = (Mutex::new(0..self.players.len()), Mutex::new(Vec::new()));
        let work = |_, signal: &Signal| {
            while !signal.stop.is_requested() {
                let Some(index) = locked(&waiting).next() else { break };
                let player = match self.make(index) {
                    Err(error) => Err(self.excuse(index, &error).ok_or(error)?),
                    Ok(player) => Ok(player),
                };
                locked(&made).push((index, player));
            }
            Ok(())
        };
        let outcome = workers::run((0..workers).collect(), work, || watch(locked(&made).len() as u64));
        // Ctrl-C also ends a compiler, which is no fault of the student's.
        let mut made = std::mem::take(&mut *locked(&made));
        if watch(made.len() as u64).is_break() {
            return Ok(Vec::new());
        }
        outcome?;
        made.sort_by_key(|&(index, _)| index);
        let absences: Vec<_> = made.iter().map(|(_, player)| player.as_ref().err().cloned()).collect();
        let absent = |forfeit| Box::new(Absent(forfeit)) as Box<dyn Contestant>;
        let first = made.into_iter().map(|(_, player)| Ok(player.unwrap_or_else(absent))).collect();
        let again = |(index, absence): (usize, &Option<Forfeit>)| {
            absence.clone().map_or_else(|| self.make(index), |forfeit| Ok(absent(forfeit)))
        };
        std::iter::once(first).chain((1..workers).map(|_| absences.iter().enumerate().map(again).collect())).collect()
    }

    fn make(&self, index: usize) -> Result<Box<dyn Contestant>> {
        let typed = &self.players[index];
        let mut player = contestant(typed, self.game, self.terms).map_err(|error| match split_name(typed).0 {
            Some(name) => error.at(printable(name)),
            None => error,
        })?;
        if self.players.len() > MOST_AWAKE {
            player.rest();
        }
        Ok(player)
    }

    fn excuse(&self, index: usize, error: &Error) -> Option<Forfeit> {
        let is_excused = index + self.on_roster >= self.players.len();
        let CannotStart(forfeit) = error.cause().filter(|_| is_excused)?;
        let lines: Vec<_> = forfeit.stderr.lines().take(COMPILER_LINES_KEPT).collect();
        let first_error = lines.iter().find(|line| line.contains("error")).map(|line| format!(": {line}"));
        let detail = format!("{}{}", forfeit.detail, first_error.unwrap_or_default());
        Some(Forfeit { reason: forfeit.reason, detail, stderr: lines.join("\n") })
    }
}

/// Starts each player once, and refuses if one fails: its forfeits would only hide the cause.
pub(super) fn launch(
    lineup: &mut [Box<dyn Contestant>],
    players: &[impl AsRef<str>],
    terms: &Terms,
    stop: &Stop,
) -> Result<()> {
    for (player, typed) in lineup.iter_mut().zip(players) {
        if let Err(fault) = player.new_game(0, &Turn::new(terms, stop))
            && !stop.is_requested()
        {
            return Err(Error::new(format!("{} did not start, {fault}", printable(name_of(typed.as_ref())))));
        }
    }
    Ok(())
}
