//! Compares somebody's search with ours, and finds the simplest position in which it goes wrong.

mod advice;
mod checkup;
mod diagnosis;
mod example;
mod probes;
mod shrink;
mod slips;
mod subject;
mod trial;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use advice::Advice;
pub use checkup::Checkup;
use checkup::Finding;
pub use example::{Evidence, Example, Worth};
use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Position, Record};
use inarow_platform::Stop;
pub use subject::Subject;
use trial::{Examiner, Fault, Trial};

use crate::players::{Terms, launch};
use crate::workers::{self, Signal, locked};

const MOST_POSITIONS: u64 = 10_000;
/// The check counts minimax's nodes, which is out of reach beyond this.
const DEEPEST: u32 = 9;
/// Deep enough for a double turn between two of the other side's plies, and for cut-offs to show.
pub(crate) const USUAL_DEPTH: u32 = 4;
/// On a wide board the usual depth is less, so that minimax has about this many leaves at most.
const MOST_USUAL_LEAVES: u64 = 500_000;

/// What a search is checked on.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// The game.
    pub game: Game,
    /// How many positions to draw.
    pub positions: u64,
    /// The seed of the positions.
    pub seed: u64,
    /// The greatest depth, if given, and how long and how large an outside player may be.
    pub terms: Terms,
}

impl Check {
    /// How many positions are drawn unless the user says.
    pub const POSITIONS: u64 = 60;

    /// Checks every depth from 1 up. `watch` is told how many searches are done; if it breaks off, there is no result.
    pub fn run(self, subject: Subject, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Option<Checkup>> {
        self.check_size(self.depth(&subject))?;
        let done = AtomicU64::new(0);
        let result = Mutex::new(None);
        let work = |mut subject: Subject, signal: &Signal| {
            let launched =
                launch(std::slice::from_mut(&mut subject.player), &[&subject.name], &self.terms, signal.stop);
            let checkup = launched.and_then(|()| self.examine(subject, signal.stop, &done));
            if !signal.is_stopping() {
                *locked(&result) = Some(checkup?);
            }
            Ok(())
        };
        workers::run(vec![subject], work, || watch(done.load(Relaxed)))?;
        Ok(locked(&result).take())
    }

    pub(crate) fn check_size(&self, depth: u32) -> Result<()> {
        self.terms.check()?;
        if !(1..=MOST_POSITIONS).contains(&self.positions) {
            return Err(Error::new(format!("a check takes 1 to {MOST_POSITIONS} positions, not {}", self.positions)));
        }
        if depth > DEEPEST {
            return Err(Error::new(format!("a check goes to depth {DEEPEST} at most, not {depth}")));
        }
        Ok(())
    }

    /// The greatest depth that is checked.
    pub fn depth(&self, subject: &Subject) -> u32 {
        let width = Position::new(self.game).legal_moves().len() as u64;
        let usual = (2..=USUAL_DEPTH).rev().find(|&depth| width.pow(depth) <= MOST_USUAL_LEAVES).unwrap_or(2);
        self.terms.depth.or(subject.depth).unwrap_or(usual)
    }

    /// The check itself, on this thread. Its result means nothing once `stop` is given.
    pub(crate) fn examine(self, mut subject: Subject, stop: &Stop, done: &AtomicU64) -> Result<Checkup> {
        let depth = self.depth(&subject);
        let probes = probes::draw(self.game, self.seed, self.positions);
        let mut examiner = Examiner::new(subject.player.as_mut(), self.terms, stop)?;
        let mut trials = Vec::new();
        for (depth, record) in (1..=depth).flat_map(|depth| probes.iter().map(move |record| (depth, record))) {
            trials.push(examiner.try_out(record.clone(), depth)?);
            done.fetch_add(1, Relaxed);
            // Nothing that is found later can outrank a crash.
            if trials.last().is_some_and(|trial| trial.fault == Some(Fault::Crash)) {
                break;
            }
        }
        let nodes = examiner.node_counts(trials.iter().filter(|trial| trial.depth == depth))?;
        let is_unpruned = subject.should_prune && nodes.is_some_and(|nodes| nodes.is_unpruned());
        let finding = match trials.iter().filter_map(|trial| trial.fault).min() {
            Some(fault) => Some(wrong_answer(fault, &trials, &mut examiner)?),
            None if is_unpruned => no_pruning(&trials, &mut examiner)?,
            None => None,
        };
        let has_values = trials.iter().any(|trial| trial.value().is_some());
        let Subject { name, typed, should_prune, .. } = subject;
        let positions = probes.len() as u64;
        Ok(Checkup { name, typed, should_prune, check: Self { positions, ..self }, depth, has_values, nodes, finding })
    }
}

fn stones(record: &Record) -> usize {
    record.game().cells() - record.position().empty_cells()
}

fn wrong_answer(fault: Fault, trials: &[Trial], examiner: &mut Examiner) -> Result<Finding> {
    let slip = diagnosis::imitation(fault, trials);
    // The example must show the same slip, where a search has more than one.
    let shows = |trial: &Trial| trial.fault == Some(fault) && slip.is_none_or(|slip| slip.explains(trial));
    let simplest = trials.iter().filter(|trial| shows(trial)).min_by_key(|trial| (trial.depth, stones(&trial.record)));
    let simplest = simplest.expect("the fault was found in one of the trials");
    let trial = shrink::shrink(simplest.clone(), examiner, |trial, _| Ok(shows(trial)))?;
    let advice = slip.map_or_else(|| diagnosis::guess(fault, &trial, trials), slips::Slip::advice);
    Ok(Finding { fault, trial, nodes: None, advice })
}

fn no_pruning(trials: &[Trial], examiner: &mut Examiner) -> Result<Option<Finding>> {
    let shows = |trial: &Trial, examiner: &mut Examiner| {
        Ok(examiner.node_counts([trial])?.is_some_and(|nodes| nodes.is_unpruned()))
    };
    let mut by_simplicity: Vec<&Trial> = trials.iter().collect();
    by_simplicity.sort_by_key(|trial| (trial.depth, stones(&trial.record)));
    for trial in by_simplicity {
        if shows(trial, examiner)? {
            let trial = shrink::shrink(trial.clone(), examiner, shows)?;
            let nodes = examiner.node_counts([&trial])?;
            return Ok(Some(Finding { fault: Fault::Pruning, trial, nodes, advice: Advice::NoCutOffs }));
        }
    }
    Ok(None)
}
