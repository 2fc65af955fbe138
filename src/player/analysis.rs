//! The value of every move in a position, from estimates to proofs.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use super::Value;
use super::thinker::{Task, Thinker, to_moves};
use crate::error::Result;
use crate::platform::{Budget, Limits, Settings, sort_short};
use crate::rules::{Move, Position, Record};
use crate::search::MAX_DEPTH;
use crate::solve::Goal;

/// Each move's value so far. See [`Analyzer`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move with its value, best first. Plies count from the analysed position.
    pub moves: Vec<(Move, Value)>,
    /// The best play for both sides.
    pub line: Vec<Move>,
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
    thinker: Thinker,
}

impl Analyzer {
    /// An analyzer. It takes its memory when it is first used, and keeps what it learns.
    pub fn new(settings: &Settings) -> Self {
        Self { thinker: Thinker::new(settings) }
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
        let mut analysis = Analysis { moves, line: Vec::new(), depth: 0, nodes: 0, elapsed: Duration::ZERO };
        let mut publish = |analysis: &mut Analysis| {
            sort_short(&mut analysis.moves, |&(_, value)| Reverse(value.score(position.side_to_move())));
            if analysis.line.first() != Some(&analysis.moves[0].0) {
                analysis.line = vec![analysis.moves[0].0];
            }
            (analysis.nodes, analysis.elapsed) = (budget.nodes_spent(), budget.elapsed());
            on_update(analysis);
        };
        // Drop games are usually within the solver's reach, so there it gets most of the effort.
        let drops = record.game().has_gravity();
        let solver_weight = if drops { 8 } else { 2 };
        // The first depth is too quick to need a limit, and gives every move a value.
        let unlimited = Limits::default();
        let mut effort = 0;
        for depth in 1..=limits.depth.unwrap_or(u32::MAX).max(1) {
            let before = budget.nodes_spent();
            let first = Budget::new(&unlimited);
            self.estimate(record, depth, if depth == 1 { &first } else { &budget }, &mut analysis)?;
            publish(&mut analysis);
            effort = (effort + effort / 4).max(solver_weight * (budget.nodes_spent() - before)).max(2000);
            let open = unsettled(&analysis, drops);
            for &(candidate, goal) in &open {
                let slice = budget.slice(effort / open.len() as u64);
                let solution = self.thinker.solver.solve_within(&position.after(candidate)?, goal, None, &slice)?;
                if let Some(verdict) = solution.verdict {
                    set_value(&mut analysis, candidate, Value::Proven(verdict.before_move()));
                    publish(&mut analysis);
                }
            }
            if unsettled(&analysis, drops).is_empty() || budget.is_spent() {
                break;
            }
        }
        if let (best, Value::Proven(_)) = analysis.moves[0] {
            let rest = self.thinker.proven_line(&position.after(best)?, &budget.slice(effort.max(200_000)))?;
            if !rest.is_empty() {
                analysis.line = [vec![best], rest].concat();
            }
        }
        publish(&mut analysis);
        Ok(analysis)
    }

    /// Searches the moves that have no proof yet to `depth`.
    fn estimate(&mut self, record: &Record, depth: u32, budget: &Budget, analysis: &mut Analysis) -> Result<()> {
        let position: &Position = record.position();
        let unproven = analysis.moves.iter().filter(|(_, value)| value.verdict().is_none());
        let moves = unproven.map(|&(candidate, _)| position.cell_of(candidate)).collect::<Result<Vec<_>>>()?;
        if moves.is_empty() || depth > MAX_DEPTH {
            return Ok(());
        }
        let task = Task { record, moves: &moves, depth, margin: i32::MAX, foresight: true, evaluation: None };
        let report = self.thinker.search(&task, budget, &mut |_| {})?;
        if report.depth > analysis.depth {
            for &(cell, score) in &report.moves {
                set_value(analysis, position.move_at(cell), Value::from_score(score, position.side_to_move(), false));
            }
            (analysis.depth, analysis.line) = (report.depth, to_moves(position, &report.line));
        }
        Ok(())
    }
}

/// The moves whose result or exact length is still unknown, each with what to prove next.
fn unsettled(analysis: &Analysis, drops: bool) -> Vec<(Move, Goal)> {
    let goal = |value: Value| match value.verdict() {
        Some(verdict) if verdict.shortest => None,
        None if !drops => Some(Goal::Weak),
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
