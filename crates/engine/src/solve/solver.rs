//! The solver that users see.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits, Settings};

use super::games::{horizon, methods_for};
use super::knowledge::Knowledge;
use super::schedule::{self, Methods, Task};
use super::{Goal, Query, Verdict, gomoku};
use crate::mirrors::distinct_moves;

/// The positions whose knowledge is kept: more than any position has moves.
const MOST_KNOWN: usize = 512;

/// What a [`Solver`] found. See there for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The proven result, or none if a limit ran out first. If one ran out later, the win may not be the shortest.
    pub verdict: Option<Verdict>,
    /// A move that keeps the result: with an exact verdict, a fastest win or a slowest loss.
    pub best: Option<Move>,
    /// In drop games, Pons's score for the side to move: positive for a win, and larger the sooner it comes.
    pub score: Option<i32>,
    /// In drop games, the scores that are still possible, even if there is no verdict.
    pub bounds: Option<RangeInclusive<i32>>,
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

impl AllMoves {
    /// What there is to say of a game that is over, which the referee may have ended in an unfinished position.
    pub fn finished(position: &Position, outcome: Outcome) -> Self {
        let verdict = Verdict::finished(outcome);
        let score = verdict.score(position);
        let bounds = score.map(|score| score..=score);
        let solution =
            Solution { verdict: Some(verdict), best: None, score, bounds, nodes: 0, elapsed: Duration::ZERO };
        Self { solution, moves: Vec::new() }
    }
}

/// Whether a side wins within a number of plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WinWithin {
    /// Its quickest win, with the best move unless the game is over.
    Yes {
        best: Option<Move>,
        plies: u32,
    },
    No,
    /// The budget ran out first.
    Unknown,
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
    methods: Option<(Game, Box<dyn Methods>)>,
    /// For the last positions that were asked about, so that a later query goes on from there.
    known: HashMap<Position, Knowledge>,
    /// What other solvers have proved, which is never forgotten.
    assumed: HashMap<Position, Knowledge>,
    /// To the stored proof of gomoku, unless the settings forbid books.
    pub(super) guide: Option<gomoku::Guide>,
}

impl Solver {
    /// A solver. It takes its memory when it is first used.
    pub fn new(settings: &Settings) -> Self {
        let guide = settings.book.then(gomoku::Guide::default);
        Self { settings: *settings, methods: None, known: HashMap::new(), assumed: HashMap::new(), guide }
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
        self.methods = None;
        self.assumed.clear();
        self.known.clear();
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
        self.consult_proof(position);
        let query = Query { depth: limits.depth, ..Query::with_move(goal) };
        Ok(AllMoves { solution: self.answer(position, query, &Budget::new(limits))?, moves: Vec::new() })
    }

    /// Proves every legal move, all within the same limits.
    pub(crate) fn solve_all(&mut self, position: &Position, goal: Goal, limits: &Limits) -> Result<AllMoves> {
        let budget = Budget::new(limits);
        let depth = limits.depth.map(|depth| depth.saturating_sub(1));
        let classes = distinct_moves(position);
        let mut solved: Vec<(Move, Solution)> = Vec::new();
        // Where a limit may end the work, the length of one win must not keep the next from being found.
        let goals = if goal != Goal::Weak && limits.is_bounded() { vec![Goal::Weak, goal] } else { vec![goal] };
        // There is then room for all the moves, so that none of them is forgotten between the passes.
        self.known.clear();
        for goal in goals {
            solved.clear();
            for images in &classes {
                let child = position.after(images[0])?;
                self.consult_proof(&child);
                let solution = self.answer(&child, Query { depth, ..Query::result(goal) }, &budget)?;
                solved.extend(images.iter().map(|&image| (image, solution.clone())));
            }
        }
        solved.sort_by_key(|&(legal, _)| position.game().action_of(legal));
        let moves: Vec<_> =
            solved.iter().map(|(legal, child)| (*legal, child.verdict.map(Verdict::before_move))).collect();

        let best = Verdict::of_best_move(position.side_to_move(), &moves);
        let verdict = best.map(|(_, verdict)| Verdict { shortest: verdict.shortest && goal != Goal::Weak, ..verdict });
        let replies = || solved.iter().filter_map(|(_, child)| child.bounds.as_ref());
        let lowest = replies().map(|reply| -reply.end()).max();
        let highest = replies().map(|reply| -reply.start()).max();
        let solution = Solution {
            verdict,
            best: best.map(|(legal, _)| legal),
            score: verdict.and_then(|verdict| verdict.score(position)),
            bounds: lowest.zip(highest).map(|(lowest, highest)| lowest..=highest),
            nodes: budget.nodes_spent(),
            elapsed: budget.elapsed(),
        };
        Ok(AllMoves { solution, moves })
    }

    /// Learns what the stored proof of gomoku says of a position, and returns whether it has it.
    ///
    /// No query does this unasked. The proof has one of Black's many wins, so a review would take the others for mistakes.
    pub(crate) fn consult_proof(&mut self, position: &Position) -> bool {
        let Some(stored) = self.guide.as_mut().and_then(|guide| guide.look_up(position)) else { return false };
        let known = self.knowledge(position);
        known.prove_win(Side::X, stored.plies);
        if known.win().is_some_and(|win| win.plies == stored.plies) && known.lacks_move() {
            known.set_move(position.cell_of(stored.best).expect("the proof's move is legal"));
        }
        true
    }

    pub(super) fn hash_bytes(&self) -> u64 {
        self.settings.hash_bytes
    }

    /// Says how the positions that will be asked about were reached, which spares the proof a search for their order.
    #[doc(hidden)]
    pub fn expect_game(&mut self, record: &Record) {
        if let Some(guide) = &mut self.guide {
            guide.expect(record.moves());
        }
    }

    /// As much of the answer as can be proved within the budget, or has been before.
    pub(crate) fn answer(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Solution> {
        if let Some(outcome) = position.outcome() {
            return Ok(AllMoves::finished(position, outcome).solution);
        }
        let has_scores = position.game().has_scores();
        let query = within_horizon(position, query);
        let known = self.prove(position, query, budget)?;
        let is_admitted = known.is_admitted(query);
        let mut verdict = if is_admitted { known.verdict() } else { None };
        if let Some(verdict) = &mut verdict
            && query.goal == Goal::Weak
        {
            verdict.shortest = false;
            // A drop game's weak bound is seldom less than the cells that are left.
            if has_scores && verdict.outcome != Outcome::Draw {
                verdict.plies = None;
            }
        }
        Ok(Solution {
            verdict,
            best: if is_admitted { known.best().map(|cell| position.move_at(cell)) } else { None },
            score: verdict.and_then(|verdict| verdict.score(position)),
            bounds: has_scores.then(|| known.scores()),
            nodes: budget.nodes_spent(),
            elapsed: budget.elapsed(),
        })
    }

    /// The quickest win of `side`, if it has one within `plies`.
    pub(crate) fn win_within(
        &mut self,
        position: &Position,
        side: Side,
        plies: u32,
        budget: &Budget,
    ) -> Result<WinWithin> {
        if let Some(outcome) = position.outcome() {
            return Ok(if outcome == Outcome::Win(side) {
                WinWithin::Yes { best: None, plies: 0 }
            } else {
                WinWithin::No
            });
        }
        let query = within_horizon(position, Query { depth: Some(plies), ..Query::with_move(Goal::Exact) });
        let known = self.prove(position, query, budget)?;
        Ok(match known.win() {
            _ if known.safe_for(side) >= plies => WinWithin::No,
            Some(win) if known.is_exact() && !known.lacks_move() => {
                WinWithin::Yes { best: known.best().map(|cell| position.move_at(cell)), plies: win.plies }
            }
            _ => WinWithin::Unknown,
        })
    }

    /// A move with which the side to move wins within `plies`, and a bound on that win. None if the budget runs out.
    pub(super) fn proof_move(
        &mut self,
        position: &Position,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<(Move, u32)>> {
        let found = Halt::unanswered(self.methods(position)?.proof_move(position, plies, budget))?;
        Ok(found.flatten().map(|(cell, plies)| (position.move_at(cell), plies)))
    }

    /// All that is known of an unfinished position, after working on a query.
    pub(super) fn prove(&mut self, position: &Position, query: Query, budget: &Budget) -> Result<Knowledge> {
        let mut known = *self.knowledge(position);
        let halted = schedule::prove(self.methods(position)?, Task { position, query }, &mut known, budget);
        *self.knowledge(position) = known;
        Halt::unanswered(halted)?;
        Ok(known)
    }

    pub(super) fn knowledge(&mut self, position: &Position) -> &mut Knowledge {
        if self.known.len() >= MOST_KNOWN && !self.known.contains_key(position) {
            self.known.clear();
        }
        let first = || self.assumed.get(position).copied().unwrap_or_else(|| Knowledge::new(position));
        self.known.entry(*position).or_insert_with(first)
    }

    pub(super) fn take_for_proved(&mut self, position: &Position, known: Knowledge) {
        self.known.remove(position);
        self.assumed.insert(*position, known);
    }

    pub(super) fn methods(&mut self, position: &Position) -> Result<&mut dyn Methods> {
        let methods = match self.methods.take() {
            Some(kept) if kept.0 == position.game() => kept,
            other => {
                // The old tables go before the new ones come.
                drop(other);
                (position.game(), methods_for(position, &self.settings)?)
            }
        };
        Ok(self.methods.insert(methods).1.as_mut())
    }
}

/// The query without a depth that reaches the end of the game, and so limits nothing.
pub(super) fn within_horizon(position: &Position, query: Query) -> Query {
    Query { depth: query.depth.filter(|&depth| depth < horizon(position)), ..query }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
