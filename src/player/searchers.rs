//! The engine and the solver at work on one position, in turns, so that either has an answer whenever time runs out.

use super::Choice;
use crate::error::Result;
use crate::eval::{Evaluation, search_root};
use crate::platform::{Budget, Limits, Settings};
use crate::rules::{Move, Position, Record};
use crate::search::{Engine, MAX_DEPTH, SearchOptions};
use crate::solve::{Goal, Query, Reach, Solver};

/// A turn of the solver's is at least this long, and at least half of all its earlier ones, since it starts afresh.
const SHORTEST_TURN: u64 = 2000;
/// The nodes that a shorter win or a longer defence is always worth, once the result is known.
const EXACT_NODES: u64 = 1_000_000;

/// How much a player wants a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    /// The solver gets the share that it is likely to repay.
    Welcome,
    /// The solver gets most of the work.
    Wanted,
    /// The solver gets nearly all of it, and has no limit of its own.
    Required,
}

pub(super) struct Searchers {
    pub engine: Engine,
    pub solver: Solver,
}

impl Searchers {
    /// The engine and the solver get half of the memory each, as they come to need it.
    pub fn new(settings: &Settings) -> Self {
        let settings = settings.shared_by(2);
        Self { engine: Engine::new(&settings), solver: Solver::new(&settings) }
    }

    /// The solver's move if it proves one, and otherwise the engine's.
    pub fn best_move(
        &mut self,
        record: &Record,
        limits: &Limits,
        proof: Proof,
        evaluation: Option<Evaluation>,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let (position, budget) = (record.position(), Budget::new(limits));
        let (share, most_nodes) = solver_terms(position, limits, proof);
        let mut options = SearchOptions::new(record, limits.depth.unwrap_or(MAX_DEPTH));
        if options.moves.len() == 1 {
            options.depth = 1;
        }
        let mut search = self.engine.begin(search_root(record, evaluation), options);
        let solving = budget.soft_slice(most_nodes);
        loop {
            if self.engine.deepen(&mut search, &budget)? {
                on_depth(&Choice::from_iteration(position, &search.best, 0, false).charged(&budget));
            }
            let (spent, is_finished) = (solving.nodes_spent(), search.is_finished());
            let owed = ((budget.nodes_spent() - spent) * share / (100 - share) + SHORTEST_TURN).saturating_sub(spent);
            let turn = match proof {
                _ if !is_finished => owed,
                Proof::Welcome => owed.max(Reach::of(position).fixed_nodes.min(EXACT_NODES)),
                Proof::Wanted | Proof::Required => u64::MAX,
            };
            if share > 0
                && (is_finished || turn >= SHORTEST_TURN.max(spent / 2))
                && let Some(proved) = self.prove(position, turn, &solving)?
            {
                return Ok(proved.charged(&budget));
            }
            if is_finished || budget.is_past_soft_bound() {
                let choice = Choice::from_iteration(position, &search.best, 0, false);
                return Ok(Choice { fell_back: proof != Proof::Welcome, ..choice }.charged(&budget));
            }
        }
    }

    /// The best move, if `nodes` prove the result: with its exact length if the budget lasts, and otherwise with a bound.
    fn prove(&mut self, position: &Position, nodes: u64, budget: &Budget) -> Result<Option<Choice>> {
        let mut solve = |goal, nodes| -> Result<_> {
            let solution = self.solver.answer(position, Query::with_move(goal), &budget.slice(nodes))?;
            Ok(Choice::from_solution(position, &solution))
        };
        let Some(weak) = solve(Goal::Weak, nodes)? else { return Ok(None) };
        // Ruling out every shorter win can take far longer than finding one.
        let effort = if Reach::of(position).is_routine { u64::MAX } else { 4 * weak.nodes + EXACT_NODES };
        Ok(Some(solve(Goal::Exact, effort)?.unwrap_or(weak)))
    }

    /// Best play from a position, as far as the solver can prove it within the budget.
    pub fn proven_line(&mut self, position: &Position, budget: &Budget) -> Result<Vec<Move>> {
        /// Best play in a drawn Trinity position need not end.
        const LONGEST: usize = 81;
        let (mut line, mut position) = (Vec::new(), *position);
        while line.len() < LONGEST
            && let Some(choice) = self.prove(&position, u64::MAX, budget)?
        {
            line.push(choice.best);
            position = position.after(choice.best)?;
        }
        Ok(line)
    }
}

/// The solver's percentage of the nodes, and the most that it gets in all.
fn solver_terms(position: &Position, limits: &Limits, proof: Proof) -> (u64, u64) {
    let most_nodes = solver_nodes(position, limits);
    match proof {
        // A proof would look further than the depth allows.
        Proof::Welcome if limits.depth.is_some_and(|depth| (depth as usize) < position.empty_cells()) => (0, 0),
        Proof::Welcome => (Reach::of(position).share, most_nodes),
        Proof::Wanted => (85, most_nodes),
        Proof::Required => (97, u64::MAX),
    }
}

/// A depth does not bound a solver, so where nothing else does, a fixed number of nodes must.
pub(super) fn solver_nodes(position: &Position, limits: &Limits) -> u64 {
    if limits.is_bounded() { u64::MAX } else { Reach::of(position).fixed_nodes }
}
