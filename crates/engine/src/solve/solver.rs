//! The solver that users see, which picks the method for each game.

use std::fmt;
use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Outcome, Position};
use inarow_platform::{Budget, Halt, Limits, Settings};

use super::games::method_for;
use super::{Goal, Method, Query, Verdict};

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

/// The result of each legal move.
#[derive(Clone, Debug)]
pub struct AllMoves {
    /// The position's own result, as far as its moves show it.
    pub solution: Solution,
    /// In reading order, with plies counted from before the move. None where a limit ran out first.
    pub moves: Vec<(Move, Option<Verdict>)>,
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
    method: Option<(Game, Box<dyn Method>)>,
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
        Ok(self.solve_for(position, Goal::Exact, false, limits)?.solution)
    }

    /// Finds only who wins, which is quicker.
    ///
    /// # Errors
    /// If the machine has no room for the table.
    pub fn solve_weak(&mut self, position: &Position, limits: &Limits) -> Result<Solution> {
        Ok(self.solve_for(position, Goal::Weak, false, limits)?.solution)
    }

    /// Forgets every earlier position.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.method = None;
    }

    /// Proves a position, and with `every_move` each of its moves too.
    #[doc(hidden)]
    pub fn solve_for(
        &mut self,
        position: &Position,
        goal: Goal,
        every_move: bool,
        limits: &Limits,
    ) -> Result<AllMoves> {
        if every_move {
            return self.solve_all(position, goal, limits);
        }
        let solution =
            self.answer(position, Query { depth: limits.depth, ..Query::with_move(goal) }, &Budget::new(limits))?;
        Ok(AllMoves { solution, moves: Vec::new() })
    }

    /// Proves every legal move, all within the same limits.
    pub(crate) fn solve_all(&mut self, position: &Position, goal: Goal, limits: &Limits) -> Result<AllMoves> {
        let budget = Budget::new(limits);
        let query = Query { depth: limits.depth.map(|depth| depth.saturating_sub(1)), ..Query::result(goal) };
        let prove =
            |(legal, child)| Ok((legal, self.answer(&child, query, &budget)?.verdict.map(Verdict::before_move)));
        let moves: Vec<_> = position.children().map(prove).collect::<Result<_>>()?;
        let side = position.side_to_move();
        let proven = moves.iter().rev().filter_map(|&(legal, verdict)| Some((legal, verdict?)));
        // One win settles the position, but its length, a draw or a loss needs every move.
        let is_whole = moves.iter().all(|(_, verdict)| verdict.is_some());
        let best = proven.max_by_key(|(_, verdict)| verdict.merit(side));
        let best = best.filter(|(_, verdict)| is_whole || verdict.outcome == Outcome::Win(side));
        let verdict = best
            .map(|(_, verdict)| Verdict { shortest: verdict.shortest && is_whole && goal == Goal::Exact, ..verdict });
        let (best, score) = (best.map(|(legal, _)| legal), verdict.and_then(|verdict| verdict.score(position)));
        let solution = Solution { verdict, best, score, nodes: budget.nodes_spent(), elapsed: budget.elapsed() };
        Ok(AllMoves { solution, moves })
    }

    pub(crate) fn answer(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Solution> {
        let (mut verdict, mut best) = (position.outcome().map(Verdict::finished), None);
        if verdict.is_none()
            && query.depth != Some(0)
            && let Some(proved) = Halt::unanswered(self.method(position)?.solve(position, query, budget))?.flatten()
        {
            verdict =
                Some(Verdict { outcome: proved.outcome, plies: proved.plies, shortest: query.goal == Goal::Exact });
            best = proved.best.map(|cell| position.move_at(cell));
        }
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
        let found = Halt::unanswered(self.method(position)?.winning_move(position, plies, budget))?;
        Ok(found.flatten().map(|(cell, plies)| (position.move_at(cell), plies)))
    }

    fn method(&mut self, position: &Position) -> Result<&mut dyn Method> {
        let method = match self.method.take().filter(|(game, _)| *game == position.game()) {
            Some(kept) => kept,
            None => (position.game(), method_for(position, &self.settings)?),
        };
        Ok(self.method.insert(method).1.as_mut())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
