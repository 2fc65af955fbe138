//! The solver that users see, which picks the method for each game.

use std::fmt;
use std::time::Duration;

use super::drop::DropSolver;
use super::prover::{self, ProofTable};
use super::{Goal, Proved};
use crate::error::{Error, Result};
use crate::platform::{Budget, Limits, Settings};
use crate::rules::{Game, Move, Outcome, Position};

/// A proven result under best play. It prints as `x wins in 7`, `x wins` or `draw`.
///
/// ```
/// use inarow::{Game, Limits, Record, Settings, Solver};
///
/// let game = Record::parse(Game::CONNECT4, "4455")?;
/// let solution = Solver::new(&Settings::default()).solve(game.position(), &Limits::default())?;
/// assert_eq!(solution.verdict.unwrap().to_string(), "x wins in 3");
/// # Ok::<(), inarow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who wins. Play that never ends is a draw.
    pub outcome: Outcome,
    /// The plies until the game ends, where known.
    pub plies: Option<u32>,
    /// Whether `plies` is exact. If not, the win may come sooner.
    pub shortest: bool,
}

impl Verdict {
    /// The verdict on a game that is over.
    #[doc(hidden)]
    pub fn finished(outcome: Outcome) -> Self {
        Self { outcome, plies: Some(0), shortest: true }
    }

    /// The same verdict seen from one ply earlier.
    pub(crate) fn before_move(self) -> Self {
        Self { plies: self.plies.map(|plies| plies + 1), ..self }
    }

    /// Pons's score for the side to move in a drop game, if the length is exact.
    #[doc(hidden)]
    pub fn score(&self, position: &Position) -> Option<i32> {
        position.game().has_scores().then_some(())?;
        let Outcome::Win(winner) = self.outcome else { return Some(0) };
        let size = (position.empty_cells() as i32 + 2 - self.plies.filter(|_| self.shortest)? as i32) / 2;
        Some(if winner == position.side_to_move() { size } else { -size })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome, self.plies) {
            (Outcome::Draw, _) => f.write_str("draw"),
            (Outcome::Win(side), None) => write!(f, "{side} wins"),
            (Outcome::Win(side), Some(plies)) if self.shortest => write!(f, "{side} wins in {plies}"),
            (Outcome::Win(side), Some(plies)) => write!(f, "{side} wins within {plies}"),
        }
    }
}

/// What a [`Solver`] found. See there for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The proven result, or none if a limit ran out first.
    pub verdict: Option<Verdict>,
    /// A move that keeps the result: with an exact verdict, a fastest win or a slowest loss.
    pub best: Option<Move>,
    /// In drop games, Pons's score for the side to move: positive for a win, and larger the sooner it comes.
    pub score: Option<i32>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Proves who wins. It keeps its table, so related positions get quicker.
///
/// ```
/// use inarow::{Game, Limits, Record, Settings, Solver};
///
/// let game = Record::parse(Game::CONNECT4, "3572726611663477333145322")?;
/// let solution = Solver::new(&Settings::default()).solve(game.position(), &Limits::default())?;
/// assert_eq!(solution.score, Some(2));
/// # Ok::<(), inarow::Error>(())
/// ```
pub struct Solver {
    settings: Settings,
    method: Option<(Game, Method)>,
}

/// A game's solver with its table.
enum Method {
    Drop(DropSolver),
    Prover(ProofTable),
}

impl Solver {
    /// A solver. It takes its memory when it is first used.
    pub fn new(settings: &Settings) -> Self {
        Self { settings: *settings, method: None }
    }

    /// Finds who wins and exactly how soon. A depth limit admits only results within that many plies.
    ///
    /// # Errors
    /// If the machine has no room for the table.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Result<Solution> {
        self.solve_within(position, Goal::Exact, limits.depth, &Budget::new(limits))
    }

    /// Finds only who wins, which is quicker.
    ///
    /// # Errors
    /// If the machine has no room for the table.
    pub fn solve_weak(&mut self, position: &Position, limits: &Limits) -> Result<Solution> {
        self.solve_within(position, Goal::Weak, limits.depth, &Budget::new(limits))
    }

    /// Forgets every earlier position.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.method = None;
    }

    pub(crate) fn solve_within(
        &mut self,
        position: &Position,
        goal: Goal,
        depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Solution> {
        let (verdict, best) = match position.outcome() {
            Some(outcome) => (Some(Verdict::finished(outcome)), None),
            None => {
                self.prove(position, goal, depth, budget)?.map_or((None, None), |Proved { outcome, plies, best }| {
                    (
                        Some(Verdict { outcome, plies, shortest: goal == Goal::Exact }),
                        best.map(|cell| position.move_at(cell)),
                    )
                })
            }
        };
        let score = verdict.and_then(|verdict| verdict.score(position));
        Ok(Solution { verdict, best, score, nodes: budget.nodes_spent(), elapsed: budget.elapsed() })
    }

    /// A move with which the side to move wins within `plies`, and a bound on that win. None if the budget runs out.
    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<(Move, u32)>> {
        let found = match &self.method {
            Some((_, Method::Prover(table))) => prover::winning_move(position, table, plies, budget),
            // The fastest wins make the smallest proof.
            _ => self.prove(position, Goal::Exact, None, budget)?.and_then(|proved| proved.best.zip(proved.plies)),
        };
        Ok(found.map(|(cell, plies)| (position.move_at(cell), plies)))
    }

    fn prove(
        &mut self,
        position: &Position,
        goal: Goal,
        depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Option<Proved>> {
        let (game, bytes) = (position.game(), budget.table_bytes(self.settings.hash_bytes));
        let method = match self.method.take().filter(|(earlier, _)| *earlier == game) {
            Some((_, Method::Prover(table))) if table.bytes() as u64 <= bytes / 2 => {
                drop(table);
                ProofTable::new(bytes).map(Method::Prover)
            }
            Some((_, method)) => Ok(method),
            None if game.has_gravity() => DropSolver::new(game, &self.settings).map(Method::Drop),
            None => ProofTable::new(bytes).map(Method::Prover),
        };
        match self.method.insert((game, method.map_err(Error::new)?)) {
            (_, Method::Drop(solver)) => {
                solver.solve(position, goal, depth, self.settings.book, budget).map_err(Error::new)
            }
            (_, Method::Prover(table)) => Ok(prover::solve(position, table, goal, depth, budget)),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
