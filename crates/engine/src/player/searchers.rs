//! The engine and the solver at work on one position, in turns, so that either has an answer whenever time runs out.

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Move, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits, Settings};

use super::{Choice, Value};
use crate::eval::{Evaluation, search_root};
use crate::search::{Engine, MAX_DEPTH, SearchOptions};
use crate::solve::{Goal, Query, Reach, Solver};

/// A turn of the solver's is at least this long, and at least half of all its earlier ones, since it starts afresh.
const SHORTEST_TURN: u64 = 2000;
/// The nodes that a shorter win or a longer defence is always worth, once the result is known.
const EXACT_NODES: u64 = 1_000_000;
/// The same where the length matters little: before a trap, or in a line that only shows how a win works.
const QUICK_EXACT_NODES: u64 = 30_000;

/// How much a player wants a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProofPriority {
    /// The solver gets the share that it is likely to repay.
    Welcome,
    /// The solver gets most of the work.
    Wanted,
    /// The solver gets nearly all of it, and has no limit of its own.
    Required,
}

/// What is asked of the two together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub proof: ProofPriority,
    /// In place of the game's strongest.
    pub evaluation: Option<Evaluation>,
    /// Whether a lost or drawn position is played for the opponent's mistakes.
    pub sets_traps: bool,
}

impl From<ProofPriority> for Style {
    fn from(proof: ProofPriority) -> Self {
        Self { proof, evaluation: None, sets_traps: false }
    }
}

/// A win's plies, with the best move unless the game is over.
type Win = (Option<Move>, u32);

pub(crate) struct Searchers {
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
    pub(super) fn best_move(
        &mut self,
        record: &Record,
        limits: &Limits,
        Style { proof, evaluation, sets_traps }: Style,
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
        // A trap looks further than a depth allows.
        let sets_traps = sets_traps && limits.depth.is_none();
        let exact_nodes =
            [if sets_traps && proof == ProofPriority::Welcome { QUICK_EXACT_NODES } else { EXACT_NODES }, EXACT_NODES];
        let mut prompt_nodes = if proof == ProofPriority::Welcome { 0 } else { Reach::of(position).prompt_nodes };
        let choice = loop {
            if self.engine.deepen(&mut search, &budget)? {
                on_depth(&Choice::from_iteration(position, &search.best, 0, false).charged(&budget));
            }
            if let nodes @ 1.. = std::mem::take(&mut prompt_nodes)
                && let solution = self.solver.answer(position, Query::with_move(Goal::Exact), &solving.half(nodes))?
                && let Some(proved) = Choice::from_solution(position, &solution)
            {
                break proved;
            }
            let (spent, is_finished) = (solving.nodes_spent(), search.is_finished());
            let owed = ((budget.nodes_spent() - spent) * share / (100 - share) + SHORTEST_TURN).saturating_sub(spent);
            let turn = match proof {
                _ if !is_finished => owed,
                ProofPriority::Welcome => owed.max(Reach::of(position).fixed_nodes.min(EXACT_NODES)),
                ProofPriority::Wanted | ProofPriority::Required => u64::MAX,
            };
            if share > 0
                && (is_finished || turn >= SHORTEST_TURN.max(spent / 2))
                && let Some(proved) = self.prove(position, turn, exact_nodes, &solving)?
            {
                break proved;
            }
            if is_finished || budget.is_past_soft_bound() {
                let choice = Choice::from_iteration(position, &search.best, 0, false);
                let is_proven = choice.value.and_then(Value::verdict).is_some() && Reach::of(position).relies_on_engine;
                break Choice { fell_back: proof != ProofPriority::Welcome && !is_proven, ..choice };
            }
        };
        let keeps_score = proof != ProofPriority::Welcome;
        let choice =
            if sets_traps { self.set_trap(record, choice, search.moves(), keeps_score, &budget)? } else { choice };
        Ok(choice.charged(&budget))
    }

    /// The engine's move and value after a few nodes, in an unfinished game.
    pub fn glimpse(&mut self, record: &Record, nodes: u64, budget: &Budget) -> Result<(Cell, Value), Halt> {
        let options = SearchOptions::new(record, MAX_DEPTH);
        let (best, score) = self.engine.search(search_root(record, None), options, &budget.slice(nodes))?.moves[0];
        let value = Value::from_score(score, record.position().side_to_move(), false);
        if budget.is_spent() { Err(Halt::Budget) } else { Ok((best, value)) }
    }

    /// The quickest win of `side`, if it has one within `plies`. The outer option is empty if the budget ran out first.
    pub fn win_within(
        &mut self,
        position: &Position,
        side: Side,
        plies: u32,
        budget: &Budget,
    ) -> Result<Option<Option<Win>>> {
        let solution =
            self.solver.answer(position, Query { depth: Some(plies), ..Query::with_move(Goal::Exact) }, budget)?;
        let win =
            solution.verdict.filter(|verdict| verdict.outcome == Outcome::Win(side)).and_then(|verdict| verdict.plies);
        Ok((solution.verdict.is_some() || !budget.is_spent()).then_some(win.map(|plies| (solution.best, plies))))
    }

    /// The best move, if `nodes` prove the result: with its exact length if the budget lasts, and otherwise with a bound.
    ///
    /// The length is worth the first of `exact_nodes` if the mover does not win, and the second if it does.
    fn prove(
        &mut self,
        position: &Position,
        nodes: u64,
        exact_nodes: [u64; 2],
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        let mut solve = |goal, nodes| -> Result<_> {
            let solution = self.solver.answer(position, Query::with_move(goal), &budget.slice(nodes))?;
            Ok(Choice::from_solution(position, &solution))
        };
        let Some(weak) = solve(Goal::Weak, nodes)? else { return Ok(None) };
        // Ruling out every shorter win can take far longer than finding one.
        let exact_nodes = exact_nodes[usize::from(weak.value.and_then(Value::winner) == Some(position.side_to_move()))];
        let effort = if Reach::of(position).is_routine { u64::MAX } else { 4 * weak.nodes + exact_nodes };
        Ok(Some(solve(Goal::Exact, effort)?.unwrap_or(weak)))
    }

    /// Best play from a position, as far as the solver can prove it within the budget.
    pub fn proven_line(&mut self, position: &Position, budget: &Budget) -> Result<Vec<Move>> {
        self.line(position, EXACT_NODES, budget)
    }

    /// Like that, but content with a slower win or a shorter defence where the exact length is dear.
    pub fn telling_line(&mut self, position: &Position, budget: &Budget) -> Result<Vec<Move>> {
        self.line(position, QUICK_EXACT_NODES, budget)
    }

    fn line(&mut self, position: &Position, exact_nodes: u64, budget: &Budget) -> Result<Vec<Move>> {
        /// Best play in a drawn Trinity position need not end.
        const LONGEST: usize = 81;
        let (mut line, mut position) = (Vec::new(), *position);
        while line.len() < LONGEST
            && let Some(choice) = self.prove(&position, u64::MAX, [exact_nodes; 2], budget)?
        {
            line.push(choice.best);
            position = position.after(choice.best)?;
        }
        Ok(line)
    }
}

/// The solver's percentage of the nodes, and the most that it gets in all.
fn solver_terms(position: &Position, limits: &Limits, proof: ProofPriority) -> (u64, u64) {
    let most_nodes = solver_nodes(position, limits);
    match proof {
        // A proof would look further than the depth allows.
        ProofPriority::Welcome if limits.depth.is_some_and(|depth| (depth as usize) < position.empty_cells()) => (0, 0),
        ProofPriority::Welcome => (Reach::of(position).share, most_nodes),
        ProofPriority::Wanted if Reach::of(position).relies_on_engine => (20, most_nodes),
        ProofPriority::Wanted => (85, most_nodes),
        ProofPriority::Required => (97, u64::MAX),
    }
}

/// A depth does not bound a solver, so where nothing else does, a fixed number of nodes must.
pub(crate) fn solver_nodes(position: &Position, limits: &Limits) -> u64 {
    if limits.is_bounded() { u64::MAX } else { Reach::of(position).fixed_nodes }
}
