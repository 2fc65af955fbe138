//! The engine and the solver at work on one position, so that either has an answer whenever time runs out.
//!
//! The strong players, hints, analysis and review all reach the books and the solver through this.

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Move, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits, Settings};

use super::escapes::Foresight;
use super::{Choice, Value};
use crate::eval::Evaluation;
use crate::search::{Engine, Iteration, MAX_DEPTH, Search, SearchOptions, search_root};
use crate::solve::{Goal, Query, Reach, Solver, Verdict};

/// The solver is not called for fewer nodes than this, nor for under half of all that it has had: each call starts its
/// searches again.
const FEWEST_NODES: u64 = 2000;
/// The nodes that a shorter win or a longer defence is always worth, once the winner is known.
const LENGTH_NODES: u64 = 1_000_000;
/// The same before a trap, where the length matters little.
const TRAP_LENGTH_NODES: u64 = 30_000;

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

pub(crate) struct HybridSearch {
    pub engine: Engine,
    pub solver: Solver,
    pub(super) foresight: Foresight,
}

impl HybridSearch {
    /// The engine and the solver get half of the memory each, as they come to need it.
    pub fn new(settings: &Settings) -> Self {
        let settings = settings.shared_by(2);
        Self { engine: Engine::new(&settings), solver: Solver::new(&settings), foresight: Foresight::default() }
    }

    /// The solver's move if it proves one, and otherwise the engine's.
    pub(super) fn best_move(
        &mut self,
        record: &Record,
        limits: &Limits,
        mut style: Style,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let budget = Budget::new(limits);
        let position = record.position();
        self.solver.expect_game(record);
        if limits.depth.is_none() && self.solver.consult_proof(position) {
            let solution = self.solver.answer(position, Query::with_move(Goal::Weak), &budget)?;
            match Choice::from_solution(position, &solution) {
                Some(won) if position.side_to_move() == Side::X => return Ok(won.charged(&budget)),
                // The defence that lasts longest against the proof is not the hardest to beat.
                _ => style.proof = ProofPriority::Welcome,
            }
        }
        let mut options = SearchOptions::new(record, limits.depth.unwrap_or(MAX_DEPTH));
        if options.moves.len() == 1 {
            options.depth = 1;
        }
        // A trap looks further than a depth allows.
        style.sets_traps &= limits.depth.is_none();
        let mut search = self.engine.begin(search_root(record, style.evaluation), options);
        let proved = self.alternate(position, &mut search, limits, style, &budget, on_depth)?;
        let mut choice = better_of(position, proved, &search, style.proof);
        if style.sets_traps {
            let keeps_score = style.proof != ProofPriority::Welcome;
            choice = self.set_trap(record, choice, search.moves(), keeps_score, &budget)?;
        }
        Ok(choice.charged(&budget))
    }

    /// Gives the solver its share of the nodes after each of the engine's iterations, until it has proved a move or the
    /// search must end.
    fn alternate(
        &mut self,
        position: &Position,
        search: &mut Search,
        limits: &Limits,
        style: Style,
        budget: &Budget,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Option<Choice>> {
        let reach = Reach::of(position);
        let terms = SolverTerms::new(position, limits, style.proof);
        let solving = budget.soft_slice(terms.most_nodes);
        let mut prompt_nodes = if style.proof == ProofPriority::Welcome { 0 } else { reach.prompt_nodes };
        // A proof whose length was cut short. A later call may improve on it.
        let mut unfinished = None;
        loop {
            if self.engine.deepen(search, budget)? {
                on_depth(&Choice::from_iteration(position, &search.last, 0, false).charged(budget));
            }

            // With a book, the solver nearly always finishes before there is anything worth estimating.
            if prompt_nodes > 0 {
                let prompt = solving.half(std::mem::take(&mut prompt_nodes));
                let solution = self.solver.answer(position, Query::with_move(Goal::Exact), &prompt)?;
                unfinished = Choice::from_solution(position, &solution);
                if unfinished.is_some() && solution.score.is_some() {
                    return Ok(unfinished);
                }
            }

            let solver_nodes = solving.nodes_spent();
            let engine_nodes = budget.nodes_spent() - solver_nodes;
            let owed = (engine_nodes * terms.share / (100 - terms.share) + FEWEST_NODES).saturating_sub(solver_nodes);
            let turn = match style.proof {
                _ if !search.is_finished() => owed,
                ProofPriority::Welcome => owed.max(reach.fixed_nodes.min(LENGTH_NODES)),
                ProofPriority::Wanted | ProofPriority::Required => u64::MAX,
            };
            let is_due = search.is_finished() || unfinished.is_some() || turn >= FEWEST_NODES.max(solver_nodes / 2);
            if terms.share > 0
                && is_due
                && let Some(proved) = self.prove(position, turn, style, &solving)?
            {
                return Ok(Some(proved));
            }
            if search.is_finished() || budget.is_past_soft_bound() {
                return Ok(unfinished);
            }
        }
    }

    /// The best move, if `nodes` prove who wins: with the exact length if the budget lasts, and otherwise with a bound.
    fn prove(&mut self, position: &Position, nodes: u64, style: Style, budget: &Budget) -> Result<Option<Choice>> {
        let solution = self.solver.answer(position, Query::with_move(Goal::Weak), &budget.slice(nodes))?;
        let Some(weak) = Choice::from_solution(position, &solution) else { return Ok(None) };
        let is_winning = weak.value.and_then(Value::winner) == Some(position.side_to_move());
        let is_for_trap = style.sets_traps && style.proof == ProofPriority::Welcome && !is_winning;
        // Ruling out every shorter win can take far longer than finding one.
        let length_nodes = match Reach::of(position).is_routine {
            true => u64::MAX,
            false => 4 * weak.nodes + if is_for_trap { TRAP_LENGTH_NODES } else { LENGTH_NODES },
        };
        let solution = self.solver.answer(position, Query::with_move(Goal::Exact), &budget.slice(length_nodes))?;
        Ok(Choice::from_solution(position, &solution).or(Some(weak)))
    }

    /// The engine's move and value after a few nodes, in an unfinished game.
    pub fn quick_search(&mut self, record: &Record, nodes: u64, budget: &Budget) -> Result<(Cell, Value), Halt> {
        let options = SearchOptions::new(record, MAX_DEPTH);
        let best = self.engine.search(search_root(record, None), options, &budget.slice(nodes))?.best();
        if budget.is_spent() {
            return Err(Halt::Budget);
        }
        Ok((best.cell, Value::from_score(best.score, record.position().side_to_move(), false)))
    }

    /// The engine's value of an unfinished game after a few nodes, for the side to move.
    pub(super) fn estimate(
        &mut self,
        record: &Record,
        nodes: u64,
        depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Value, Halt> {
        let found =
            self.search_a_little(record, SearchOptions::new(record, depth.unwrap_or(MAX_DEPTH)), nodes, budget)?;
        Ok(Value::from_score(found.best().score, record.position().side_to_move(), false))
    }

    /// One ply deep, however few the nodes, and then as deep as they allow.
    pub(super) fn search_a_little(
        &mut self,
        record: &Record,
        options: SearchOptions,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Iteration, Halt> {
        let mut search = self.engine.begin(search_root(record, None), options);
        self.engine.deepen(&mut search, budget)?;
        let slice = budget.slice(nodes);
        while !search.is_finished() && self.engine.deepen(&mut search, &slice)? {}
        if budget.is_spent() { Err(Halt::Budget) } else { Ok(search.last) }
    }

    /// The play behind a verdict on a position, to the end of the game or as far as the budget lasts. It begins with `opening`.
    pub fn proven_line(
        &mut self,
        position: &Position,
        opening: &[Move],
        verdict: Verdict,
        budget: &Budget,
    ) -> Result<Vec<Move>> {
        let goal = if verdict.shortest { Goal::Exact } else { Goal::Short };
        self.solver.play_out(position, opening, goal, verdict.plies, budget)
    }
}

/// The solver's choice, unless it has none or the engine has proved a quicker win.
fn better_of(position: &Position, proved: Option<Choice>, search: &Search, proof: ProofPriority) -> Choice {
    let side = position.side_to_move();
    let searched = Choice::from_iteration(position, &search.last, 0, false);
    let Some(proved) = proved else {
        let is_enough = searched.is_proven() && Reach::of(position).relies_on_engine;
        return Choice { fell_back: proof != ProofPriority::Welcome && !is_enough, ..searched };
    };
    let points = |choice: &Choice| choice.value.map(|value| value.score(side));
    let is_quicker = search.last.best().score.is_win() && points(&searched) > points(&proved);
    if is_quicker { searched } else { proved }
}

/// What the solver gets of a search.
struct SolverTerms {
    /// Its percentage of the nodes.
    share: u64,
    most_nodes: u64,
}

impl SolverTerms {
    fn new(position: &Position, limits: &Limits, proof: ProofPriority) -> Self {
        let reach = Reach::of(position);
        let is_shallow = limits.depth.is_some_and(|depth| (depth as usize) < position.empty_cells());
        let share = match proof {
            // A proof would look further than the depth allows.
            ProofPriority::Welcome if is_shallow => 0,
            ProofPriority::Welcome => reach.share,
            ProofPriority::Wanted if reach.relies_on_engine => 20,
            ProofPriority::Wanted => 85,
            ProofPriority::Required => 97,
        };
        let most_nodes = if proof == ProofPriority::Required { u64::MAX } else { solver_nodes(position, limits) };
        Self { share, most_nodes }
    }
}

/// A depth does not bound a solver, so where nothing else does, a fixed number of nodes must.
pub(crate) fn solver_nodes(position: &Position, limits: &Limits) -> u64 {
    if limits.is_bounded() { u64::MAX } else { Reach::of(position).fixed_nodes }
}
