//! The value of every move in a position, from estimates to proofs.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record};
use inarow_platform::{Budget, Limits, Settings};

use super::searchers::{ProofPriority, Searchers};
use super::{Choice, Value};
use crate::eval::search_root;
use crate::five::EXACT_MOVES;
use crate::search::{MAX_DEPTH, Search, SearchOptions};
use crate::solve::{Goal, Query, Reach, Solution};

/// Each move's value so far. See [`Analyzer`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move with its value, best first. Plies count from the analysed position.
    pub moves: Vec<(Move, Value)>,
    /// The best play for both sides.
    pub line: Vec<Move>,
    /// Where only the few best moves are valued exactly, those, each with the play after it.
    #[doc(hidden)]
    pub lines: Vec<Vec<Move>>,
    /// How many plies ahead the estimates look.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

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
    pub(crate) searchers: Searchers,
}

impl Analyzer {
    /// An analyzer. It takes its memory when it is first used, and keeps what it learns.
    pub fn new(settings: &Settings) -> Self {
        Self { searchers: Searchers::new(settings) }
    }

    /// Works until every move is proven or a limit ends it, calling `on_update` whenever it knows more.
    ///
    /// # Errors
    /// If the game is over, or the machine has no room for the tables.
    pub fn analyze(
        &mut self,
        record: &Record,
        limits: &Limits,
        mut on_update: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        record.check_unfinished()?;
        let (position, budget) = (record.position(), Budget::new(limits));
        let moves = position.legal_moves().into_iter().map(|legal| (legal, Value::Estimate(0))).collect();
        let mut analysis =
            Analysis { moves, line: Vec::new(), lines: Vec::new(), depth: 0, nodes: 0, elapsed: Duration::ZERO };
        let mut publish = |analysis: &mut Analysis| {
            analysis.moves.sort_by_key(|&(_, value)| Reverse(value.score(position.side_to_move())));
            if analysis.line.first() != Some(&analysis.moves[0].0) {
                analysis.line = vec![analysis.moves[0].0];
            }
            if position.game().is_five_in_a_row() {
                let known = [vec![analysis.line.clone()], std::mem::take(&mut analysis.lines)].concat();
                let line = |&(first, _): &(Move, Value)| {
                    known.iter().find(|line| line[0] == first && line.len() > 1).cloned().unwrap_or(vec![first])
                };
                // Against a threat, the many moves that ignore it would only fill the list.
                let is_filler = |entry: &(Move, Value)| {
                    entry.1.winner() == Some(!position.side_to_move()) && line(entry).len() == 1
                };
                let shown =
                    1 + analysis.moves[1..].iter().take(EXACT_MOVES - 1).take_while(|entry| !is_filler(entry)).count();
                analysis.lines = analysis.moves[..shown].iter().map(line).collect();
            }
            (analysis.nodes, analysis.elapsed) = (budget.nodes_spent(), budget.elapsed());
            on_update(analysis);
        };
        let Reach { is_routine, relies_on_engine, prompt_nodes, .. } = Reach::of(position);
        let solver_weight = if is_routine { 8 } else { 2 };
        let mut options = SearchOptions::new(record, MAX_DEPTH);
        options.margin = i32::MAX;
        let mut search = self.searchers.engine.begin(search_root(record, None), options);
        // The first depth is too quick to need a limit, and gives every move a value.
        let unlimited = Limits::default();
        let mut effort = 0;
        for depth in 1..=limits.depth.unwrap_or(u32::MAX).max(1) {
            let before = budget.nodes_spent();
            let first = Budget::new(&unlimited);
            self.estimate(position, &mut search, if depth == 1 { &first } else { &budget }, &mut analysis)?;
            publish(&mut analysis);
            effort = (effort + effort / 4).max(solver_weight * (budget.nodes_spent() - before)).max(2000);
            let mut open = unsettled(&analysis, is_routine);
            if relies_on_engine {
                // The solver has a chance only where the engine is all but sure.
                let is_clear = |&(_, value): &(Move, Value)| {
                    value.chance(position.game()).is_none_or(|chance| !(2..=98).contains(&chance))
                };
                let clear: Vec<_> = analysis.moves.iter().take(EXACT_MOVES).filter(|entry| is_clear(entry)).collect();
                open.retain(|(candidate, _)| clear.iter().any(|(other, _)| other == candidate));
            }
            let prompt = (depth == 1 && prompt_nodes > 0 && limits.depth.is_none()).then(|| budget.half(prompt_nodes));
            for &(candidate, goal) in &open {
                let slice =
                    prompt.as_ref().map_or_else(|| budget.slice(effort / open.len() as u64), |all| all.slice(u64::MAX));
                let solution =
                    self.searchers.solver.answer(&position.after(candidate)?, Query::result(goal), &slice)?;
                if let Some(verdict) = solution.verdict {
                    set_value(&mut analysis, candidate, Value::Proven(verdict.before_move()));
                    publish(&mut analysis);
                }
            }
            if unsettled(&analysis, is_routine).is_empty()
                || (open.is_empty() && search.is_finished())
                || budget.is_spent()
            {
                break;
            }
        }
        if let (best, Value::Proven(_)) = analysis.moves[0] {
            let rest = self.searchers.proven_line(&position.after(best)?, &budget.slice(effort.max(200_000)))?;
            if !rest.is_empty() {
                analysis.line = [vec![best], rest].concat();
            }
        }
        publish(&mut analysis);
        Ok(analysis)
    }

    /// The move to advise. Only where the book helps is a proof nearly always worth most of the time.
    #[doc(hidden)]
    pub fn hint(&mut self, record: &Record, limits: &Limits) -> Result<Choice> {
        record.check_unfinished()?;
        let proof = if Reach::of(record.position()).has_book { ProofPriority::Wanted } else { ProofPriority::Welcome };
        Ok(Choice { fell_back: false, ..self.searchers.best_move(record, limits, proof.into(), &mut |_| {})? })
    }

    /// Solves a position in the analyzer's own memory.
    #[doc(hidden)]
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Result<Solution> {
        self.searchers.solver.solve(position, limits)
    }

    /// Searches the moves that have no proof yet one ply deeper.
    fn estimate(
        &mut self,
        position: &Position,
        search: &mut Search,
        budget: &Budget,
        analysis: &mut Analysis,
    ) -> Result<()> {
        for &(proven, _) in analysis.moves.iter().filter(|(_, value)| value.verdict().is_some()) {
            search.exclude(position.cell_of(proven)?);
        }
        if !search.is_finished() && self.searchers.engine.deepen(search, budget)? {
            for &(cell, score) in &search.best.moves {
                set_value(analysis, position.move_at(cell), Value::from_score(score, position.side_to_move(), false));
            }
            (analysis.depth, analysis.line) = (search.best.depth, position.moves_at(&search.best.lines[0]));
            if position.game().is_five_in_a_row() {
                analysis.lines.splice(..0, search.best.lines.iter().map(|line| position.moves_at(line)));
            }
        }
        Ok(())
    }
}

/// The moves whose result or exact length is still unknown, each with what to prove next.
fn unsettled(analysis: &Analysis, is_routine: bool) -> Vec<(Move, Goal)> {
    let goal = |value: Value| match value.verdict() {
        Some(verdict) if verdict.shortest => None,
        None if !is_routine => Some(Goal::Weak),
        _ => Some(Goal::Exact),
    };
    analysis.moves.iter().filter_map(|&(candidate, value)| Some((candidate, goal(value)?))).collect()
}

fn set_value(analysis: &mut Analysis, candidate: Move, value: Value) {
    if let Some(entry) = analysis.moves.iter_mut().find(|(other, _)| *other == candidate) {
        entry.1 = value;
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyzer").finish_non_exhaustive()
    }
}
