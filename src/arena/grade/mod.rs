//! Marks a player's moves against perfect play.

mod marks;
mod question;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::setup::{Stream, derive_seed};
use super::workers::{self, locked};
use super::{Contestant, Terms, Turn};
use crate::error::{Error, Result};
use crate::platform::{Settings, Stop};
use crate::rules::Game;
use crate::solve::Solver;
use marks::Answer;
pub use marks::Grades;
use question::Question;

const MOST_POSITIONS: u64 = 100_000;

/// A set of test positions, and the terms on which a player answers them.
#[derive(Clone, Debug)]
pub struct Exam {
    /// The player as typed.
    pub player: String,
    /// The game.
    pub game: Game,
    /// How many positions to draw, shared equally among the stages.
    pub positions: u64,
    /// The seed of the positions and of the player.
    pub seed: u64,
    /// What the player may spend.
    pub terms: Terms,
}

impl Exam {
    /// How many positions are drawn unless the user says.
    pub const POSITIONS: u64 = 150;

    /// Grades with a thread for each copy of the player. `watch` is told how many positions are done.
    pub fn run(
        self,
        players: Vec<Box<dyn Contestant>>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Grades> {
        self.terms.check()?;
        if !(1..=MOST_POSITIONS).contains(&self.positions) {
            return Err(Error::new(format!("grading takes 1 to {MOST_POSITIONS} positions, not {}", self.positions)));
        }
        let (next, done, answers) = (AtomicU64::new(0), AtomicU64::new(0), Mutex::new(Vec::new()));
        let work = |mut player: Box<dyn Contestant>, stop: &Stop| {
            let mut solver = Solver::new(&Settings::default().hash_mib(16));
            while let number = next.fetch_add(1, Relaxed)
                && number < self.positions
            {
                let answer = self.ask(number, player.as_mut(), &mut solver, stop)?;
                if stop.is_requested() {
                    break;
                }
                locked(&answers).extend(answer);
                done.fetch_add(1, Relaxed);
            }
            Ok(())
        };
        workers::run(players, work, || watch(done.load(Relaxed)))?;
        let answers = std::mem::take(&mut *locked(&answers));
        Ok(Grades::new(self, answers))
    }

    fn ask(
        &self,
        number: u64,
        player: &mut dyn Contestant,
        solver: &mut Solver,
        stop: &Stop,
    ) -> Result<Option<Answer>> {
        let Some(question) = Question::draw(self.game, self.seed, number, solver, stop)? else { return Ok(None) };
        let turn = Turn::new(&self.terms, stop);
        let reply = player
            .new_game(derive_seed(self.seed, Stream::Player, number), &turn)
            .and_then(|()| player.reply(&question.record, &turn));
        Ok(Some(Answer::mark(number, &question, reply)))
    }
}
