//! Makes one of each player for each worker, which compiles the students' agents.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Record};
use inarow_platform::Stop;

use super::entry::{Prepared, split_name};
use super::{Contestant, Forfeit, Kind, Reply, Terms, Turn, name_of};
use crate::bots::{CannotStart, Hosting};
use crate::layout::printable;
use crate::workers::{self, Signal, default_concurrency, locked};

pub const MOST_PLAYERS: usize = 256;
/// With more players than this, one that has nothing to do gives up its process and its tables.
pub const MOST_AWAKE: usize = 8;

/// One of each player.
pub type Lineup = Vec<Box<dyn Contestant>>;

/// A roster's player that could not be started, and so forfeits whatever it is asked.
#[derive(Clone)]
struct Absent(Forfeit);

impl Contestant for Absent {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        Err(self.0.clone())
    }

    fn reply(&mut self, _: &Record, _: &Turn) -> Result<Reply, Forfeit> {
        Err(self.0.clone())
    }
}

enum Entrant {
    Present(Prepared),
    Absent(Absent),
}

/// How far the preparing of the players has come.
pub struct Readiness<'a> {
    pub ready: usize,
    /// The names of those that are being prepared.
    pub under_way: Vec<&'a str>,
}

#[derive(Default)]
struct Preparation {
    under_way: BTreeSet<usize>,
    ready: BTreeMap<usize, Entrant>,
}

/// All who take part in a match or an exam.
pub struct Entrants<'a> {
    /// The players as typed.
    pub(crate) players: &'a [String],
    /// How many of them, at the end, came from a roster. One of those that cannot start does not stop the others.
    pub(crate) on_roster: usize,
    pub(crate) game: Game,
    pub(crate) terms: &'a Terms,
    /// The files that their results will be written to.
    pub(crate) outputs: Vec<PathBuf>,
}

impl Entrants<'_> {
    pub fn count(&self) -> usize {
        self.players.len()
    }

    pub fn terms(&self) -> &Terms {
        self.terms
    }

    pub fn has_roster(&self) -> bool {
        self.on_roster > 0
    }

    /// Whether the roster names any program.
    pub fn has_untrusted(&self) -> bool {
        self.roster().iter().any(|typed| super::is_outside(typed))
    }

    fn roster(&self) -> &[String] {
        &self.players[self.players.len() - self.on_roster..]
    }

    /// So many lineups, or none if `watch` breaks off. The players are prepared on all cores.
    pub fn lineups(&self, count: usize, mut watch: impl FnMut(Readiness) -> ControlFlow<()>) -> Result<Vec<Lineup>> {
        self.check_interpreters()?;
        let waiting = Mutex::new(0..self.players.len());
        let preparation = Mutex::new(Preparation::default());
        let work = |_core, signal: &Signal| {
            while !signal.stop.is_requested() {
                let Some(index) = locked(&waiting).next() else { break };
                locked(&preparation).under_way.insert(index);
                let entrant = self.prepare(index, signal.stop)?;
                let mut preparation = locked(&preparation);
                preparation.under_way.remove(&index);
                preparation.ready.insert(index, entrant);
            }
            Ok(())
        };
        let mut look = || {
            let preparation = locked(&preparation);
            let under_way = preparation.under_way.iter().map(|&index| name_of(&self.players[index])).collect();
            watch(Readiness { ready: preparation.ready.len(), under_way })
        };
        let cores = default_concurrency(&Terms::default()).min(self.players.len());
        let outcome = workers::run((0..cores).collect(), work, &mut look);
        // Ctrl-C also ends a compiler, which is nobody's fault.
        if look().is_break() {
            return Ok(Vec::new());
        }
        outcome?;
        let ready = std::mem::take(&mut locked(&preparation).ready);
        (0..count).map(|_| ready.values().map(|entrant| self.seat(entrant)).collect()).collect()
    }

    /// A program that several of a roster's players look for in `PATH` is the teacher's to install.
    fn check_interpreters(&self) -> Result<()> {
        let mut missing = HashSet::new();
        for kind in self.roster().iter().flat_map(|typed| Kind::of(typed)) {
            if let Some(command) = kind.command()
                && command.has_bare_name()
                && !command.is_runnable()
                && !missing.insert(command.program().to_owned())
            {
                let program = command.program();
                return Err(Error::new(format!("the roster's players need {program:?}, which is not installed")));
            }
        }
        Ok(())
    }

    fn prepare(&self, index: usize, stop: &Stop) -> Result<Entrant> {
        let typed = &self.players[index];
        let is_on_roster = index + self.on_roster >= self.players.len();
        let hosting = Hosting { terms: self.terms, stop, is_on_roster, outputs: &self.outputs };
        let prepare_and_try = || -> Result<Entrant> {
            let entrant = Entrant::Present(Kind::of(typed)?.prepare(self.game, &hosting)?);
            self.seat(&entrant)?;
            Ok(entrant)
        };
        prepare_and_try().or_else(|error| match (error.cause::<CannotStart>(), split_name(typed)) {
            (Some(cannot_start), _) if is_on_roster => Ok(Entrant::Absent(Absent(cannot_start.abridged()))),
            (_, (Some(name), _)) => Err(error.at(printable(name))),
            _ => Err(error),
        })
    }

    fn seat(&self, entrant: &Entrant) -> Result<Box<dyn Contestant>> {
        match entrant {
            Entrant::Present(prepared) => prepared.seat(self.game, &self.terms.settings()),
            Entrant::Absent(absent) => Ok(Box::new(absent.clone())),
        }
    }
}

/// Starts each player once, and refuses if one fails: its forfeits would only hide the cause.
pub fn launch(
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
