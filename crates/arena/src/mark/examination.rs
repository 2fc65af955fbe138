//! Puts one agent through whatever it has not yet been through: the compiler, the checks and the games.

use std::sync::atomic::AtomicU64;

use inarow_core::error::Result;
use inarow_core::rules::Game;

use super::exhaustive::{self, MOST_EMPTY_CELLS};
use super::findings::{Checked, Findings, Step};
use super::scheme::Scheme;
use crate::bots::{CannotStart, CourseAgent, CourseSpec, Hosting, Mode};
use crate::check::Subject;
use crate::matches::GameRunner;
use crate::players::{Forfeit, Lineup, Turn, contestant};
use crate::process::Launch;

pub(super) struct Examination<'a> {
    pub scheme: &'a Scheme,
    pub spec: &'a CourseSpec,
    pub hosting: Hosting<'a>,
}

impl Examination<'_> {
    /// Hands over each result as it comes. One that comes after the signal to stop means nothing.
    pub fn run(&self, earlier: &Findings, mut deliver: impl FnMut(Step) -> Result<()>) -> Result<()> {
        let launch = match CourseAgent::compile(self.spec, Game::TRINITY, &self.hosting) {
            Ok(launch) => launch,
            Err(error) => {
                let Some(CannotStart(fault)) = error.cause() else { return Err(error) };
                // The folder is this student's alone, and the result is not.
                let detail = fault.detail.replace(&format!(" in {}", self.spec.folder.display()), "");
                return deliver(Step::Uncompiled(CannotStart(Forfeit { detail, ..fault.clone() }).abridged()));
            }
        };
        if earlier.alphabeta.is_none() {
            deliver(Step::Alphabeta(self.check(Mode::AlphaBeta, &launch)?))?;
        }
        if earlier.minimax.is_none() {
            deliver(Step::Minimax(self.check(Mode::Minimax, &launch)?))?;
        }
        if earlier.status.is_none() {
            let mut agent = self.to_check(Mode::Solver, Some(MOST_EMPTY_CELLS as u32), &launch);
            let terms = self.scheme.check(Mode::Solver).terms;
            let turn = Turn::new(&terms, self.hosting.stop);
            deliver(Step::Status(exhaustive::grade(&mut agent, self.scheme.seed, &turn)?))?;
        }
        let mut contest = earlier.contest(self.scheme)?;
        let mut lineup = opponents(self.scheme)?;
        lineup.push(Box::new(CourseAgent::compiled(self.spec.clone(), launch)));
        let mut runner = GameRunner::for_each(contest.setup(), vec![lineup])?.remove(0);
        while let Some(job) = contest.next_job()? {
            runner.play(&job, self.hosting.stop, |game| deliver(Step::Game(game)))?;
        }
        Ok(())
    }

    /// The agent with the course's own evaluation, whatever options it plays with.
    fn to_check(&self, mode: Mode, depth: Option<u32>, launch: &Launch) -> CourseAgent {
        CourseAgent::compiled(
            CourseSpec { mode, depth, eval: Some(0), time: None, ..self.spec.clone() },
            launch.clone(),
        )
    }

    fn check(&self, mode: Mode, launch: &Launch) -> Result<Checked> {
        let mut subject = Subject::of(mode.to_string(), Box::new(self.to_check(mode, None, launch)));
        subject.should_prune = mode == Mode::AlphaBeta;
        let checkup = self.scheme.check(mode).examine(subject, self.hosting.stop, &AtomicU64::new(0))?;
        Ok(Checked { depth: self.scheme.depth_of(mode), fault: checkup.fault() })
    }
}

pub(super) fn opponents(scheme: &Scheme) -> Result<Lineup> {
    scheme.against.iter().map(|typed| contestant(typed, Game::TRINITY, &scheme.terms)).collect()
}
