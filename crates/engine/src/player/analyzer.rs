//! What advises a person: hints, analysis and review.

use std::fmt;
use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record};
use inarow_platform::{Limits, Settings};

use super::Choice;
use super::hybrid::{HybridSearch, ProofPriority};
use crate::solve::{Attack, Reach, Solution};

const HINT_TIME: Duration = Duration::from_secs(1);
/// With a book a hint ends as soon as it is proved, which is nearly always at once, so it can afford to wait.
const BOOK_HINT_TIME: Duration = Duration::from_secs(10);

/// Values every move, looking ever deeper and proving what it can.
///
/// ```
/// use inarow::{Analyzer, Game, Limits, Record, Settings};
///
/// let game = Record::parse(Game::CONNECT4, "4455")?;
/// let analysis = Analyzer::new(&Settings::default()).analyze(&game, &Limits::default().depth(6), |_| {})?;
/// assert_eq!(analysis.moves.len(), 7);
/// assert_eq!(analysis.moves[0].1.to_string(), "x wins in 3");
/// # Ok::<(), inarow::Error>(())
/// ```
pub struct Analyzer {
    pub(crate) hybrid: HybridSearch,
}

impl Analyzer {
    /// An analyzer. It takes its memory when it is first used, and keeps what it learns.
    pub fn new(settings: &Settings) -> Self {
        Self { hybrid: HybridSearch::new(settings) }
    }

    /// The move to advise, from the books and the solver where they reach. Unless it [is proven](Choice::is_proven), it is
    /// the engine's guess.
    ///
    /// With no limit it takes at most 1 s, or 10 s in Connect Four.
    ///
    /// # Errors
    /// If the game is over, or the machine has no room for the tables.
    pub fn hint(&mut self, record: &Record, limits: &Limits) -> Result<Choice> {
        record.check_unfinished()?;
        // Only where the book helps is a proof nearly always worth most of the time.
        let (proof, time) = match Reach::of(record.position()).has_book {
            true => (ProofPriority::Wanted, BOOK_HINT_TIME),
            false => (ProofPriority::Welcome, HINT_TIME),
        };
        let choice = self.hybrid.best_move(record, &limits.clone().or_time(time), proof.into(), &mut |_| {})?;
        Ok(Choice { fell_back: false, ..choice })
    }

    /// Solves a position in the analyzer's own memory.
    #[doc(hidden)]
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Result<Solution> {
        self.hybrid.solver.solve(position, limits)
    }

    /// See [`Solver::solve_by`](crate::solve::Solver::solve_by).
    #[doc(hidden)]
    pub fn solve_by(&mut self, position: &Position, attack: Attack, limits: &Limits) -> Result<(Solution, Vec<Move>)> {
        self.hybrid.solver.solve_by(position, attack, limits)
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyzer").finish_non_exhaustive()
    }
}
