//! Marks players' moves against perfect play.

mod gradebook;
mod marks;
mod question;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use gradebook::Gradebook;
use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Record};
use inarow_engine::solve::Solver;
use inarow_platform::{Settings, Stop};
use marks::{Answer, mark};
use question::{Question, Unfit};

use super::lineup::{MOST_AWAKE, launch};
use super::setup::{MOST_PLAYERS, Stream, derive_seed};
use super::workers::{self, Signal, locked};
use super::{Contestant, Lineup, Terms, Turn};

const MOST_POSITIONS: u64 = 100_000;
/// Positions times players, all of which are kept in memory.
const MOST_ANSWERS: u64 = 2_000_000;
/// In a class, a player answers this many positions before it gives up its process.
const POSITIONS_A_SITTING: usize = 10;

/// Where an exam's positions come from.
#[derive(Clone, Debug)]
pub enum Questions {
    /// So many from the seed, shared equally among the stages.
    Drawn(u64),
    /// The user's own.
    Given(Vec<String>),
}

impl Questions {
    /// How many positions are drawn unless the user says.
    pub const USUAL: u64 = 150;

    /// How many there are.
    pub fn count(&self) -> u64 {
        match self {
            Self::Drawn(count) => *count,
            Self::Given(positions) => positions.len() as u64,
        }
    }
}

/// A set of test positions, and the terms on which players answer them.
#[derive(Clone, Debug)]
pub struct Exam {
    /// The players as typed.
    pub players: Vec<String>,
    /// The game.
    pub game: Game,
    /// The positions.
    pub questions: Questions,
    /// The seed of the positions and of the players.
    pub seed: u64,
    /// What a player may spend.
    pub terms: Terms,
}

/// A position with its number, and every player's answer if it was fit to ask.
type Paper = (u64, Result<(Question, Vec<Answer>), Unfit>);

impl Exam {
    /// Refuses an exam that is too large or has no sense.
    pub fn check(&self) -> Result<()> {
        let (players, positions) = (self.players.len(), self.questions.count());
        if !(1..=MOST_PLAYERS).contains(&players) {
            return Err(Error::new(format!("grading takes 1 to {MOST_PLAYERS} players, not {players}")));
        }
        let most = MOST_POSITIONS.min(MOST_ANSWERS / players as u64);
        if !(1..=most).contains(&positions) {
            return Err(Error::new(format!("grading takes 1 to {most} positions, not {positions}")));
        }
        self.terms.check()
    }

    /// Refuses to grade a lone player that does not start.
    pub fn launch(&self, lineup: &mut Lineup, stop: &Stop) -> Result<()> {
        if lineup.len() == 1 { launch(lineup, &self.players, &self.terms, stop) } else { Ok(()) }
    }

    /// Grades with a thread for each lineup, and proves each position once. `watch` is told how many are done.
    pub fn run(self, lineups: Vec<Lineup>, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<Gradebook> {
        self.check()?;
        let (numbers, done, papers) =
            (Mutex::new(0..self.questions.count()), AtomicU64::new(0), Mutex::new(Vec::new()));
        let at_once = if self.players.len() > MOST_AWAKE { POSITIONS_A_SITTING } else { 1 };
        let work = |mut lineup: Lineup, signal: &Signal| {
            let mut solver = Solver::new(&Settings::default().hash_mib(16));
            loop {
                let numbers: Vec<u64> = locked(&numbers).by_ref().take(at_once).collect();
                let sat = self.sit(&numbers, &mut lineup, &mut solver, signal.stop)?;
                if sat.is_empty() || signal.is_stopping() {
                    return Ok(());
                }
                done.fetch_add(sat.len() as u64, Relaxed);
                locked(&papers).extend(sat);
            }
        };
        workers::run(lineups, work, || watch(done.load(Relaxed)))?;
        let papers = std::mem::take(&mut *locked(&papers));
        Ok(Gradebook::new(self, papers))
    }

    fn sit(&self, numbers: &[u64], lineup: &mut Lineup, solver: &mut Solver, stop: &Stop) -> Result<Vec<Paper>> {
        let mut papers = Vec::new();
        for &number in numbers {
            let question = match &self.questions {
                Questions::Drawn(_) => Question::draw(self.game, self.seed, number, solver, stop),
                Questions::Given(list) => {
                    Question::given(Record::parse(self.game, &list[number as usize])?, solver, stop)
                }
            };
            papers.push((number, question?.map(|question| (question, Vec::new()))));
        }
        for player in lineup.iter_mut().take_while(|_| !stop.is_requested()) {
            for (number, paper) in &mut papers {
                if let Ok((question, answers)) = paper {
                    answers.push(self.ask(*number, question, player.as_mut(), stop));
                }
            }
            if self.players.len() > MOST_AWAKE {
                player.rest();
            }
        }
        Ok(papers)
    }

    fn ask(&self, number: u64, question: &Question, player: &mut dyn Contestant, stop: &Stop) -> Answer {
        let (turn, seed) = (Turn::new(&self.terms, stop), derive_seed(self.seed, Stream::Player, number));
        mark(question, player.new_game(seed, &turn).and_then(|()| player.reply(&question.record, &turn)))
    }
}
