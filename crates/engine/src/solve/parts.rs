//! What a solve needs in order to be done in parts, by several solvers or over several runs.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Limits, Settings};

use super::knowledge::{self, Knowledge};
use super::{Goal, Query, Solver};
use crate::mirrors::distinct_moves;
use crate::search::{Engine, RootMode, SearchOptions, search_root};

/// More plies than any win takes.
pub const NEVER: u32 = knowledge::NEVER + 1;
const ORDERING_DEPTH: u32 = 6;
const ORDERING_NODES: u64 = 100_000;

/// Whether a side can force a win within so many plies, or with none, at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub side: Side,
    pub plies: Option<u32>,
}

/// For each side, the plies of its quickest win are known to lie from `soonest` to `latest`. Either may be [`NEVER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Spans {
    pub soonest: [u32; 2],
    pub latest: [u32; 2],
}

/// Bounds on a drop position's score that were dear to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Each column in turn, from the bottom, in a bit more than it has rows: 1 for a disc of the mover's, and 1 on top.
    pub discs: u128,
    pub lower: i8,
    pub upper: i8,
    /// The base-2 logarithm of the nodes that it took.
    pub work: u8,
}

impl Spans {
    /// What the rules say with no search.
    pub fn of(position: &Position) -> Self {
        let Some(outcome) = position.outcome() else { return Self { soonest: [1; 2], latest: [NEVER; 2] } };
        let plies = Side::BOTH.map(|side| if outcome == Outcome::Win(side) { 0 } else { NEVER });
        Self { soonest: plies, latest: plies }
    }

    fn known(known: &Knowledge) -> Self {
        let latest = |side| known.win().filter(|win| win.winner == side).map_or(NEVER, |win| win.plies);
        Self { soonest: Side::BOTH.map(|side| NEVER.min(known.safe_for(side) + 1)), latest: Side::BOTH.map(latest) }
    }

    pub fn answer(&self, question: Question) -> Option<bool> {
        let side = question.side as usize;
        let plies = question.plies.unwrap_or(NEVER - 1);
        if self.latest[side] <= plies { Some(true) } else { (self.soonest[side] > plies).then_some(false) }
    }
}

#[doc(hidden)]
impl Solver {
    /// What is known of an unfinished position, after working on a question.
    pub fn ask(&mut self, position: &Position, question: Question, budget: &Budget) -> Result<Spans> {
        let query = Query { depth: question.plies, attacker: Some(question.side), ..Query::result(Goal::Weak) };
        self.consult_proof(position);
        Ok(Spans::known(&self.prove(position, super::solver::within_horizon(position, query), budget)?))
    }

    /// The positions that [`solve_for`](Self::solve_for) proves, if it is to prove every move.
    pub fn distinct_children(position: &Position) -> Vec<Position> {
        distinct_moves(position).into_iter().flat_map(|images| position.after(images[0])).collect()
    }

    /// The moves of an unfinished position but for mirror images, in the order in which to try them for a question.
    pub fn moves_in_order(&mut self, position: &Position, question: Question) -> Result<Vec<Move>> {
        let mut order = self.methods(position)?.moves_in_order(position, question);
        if order.is_empty() {
            let record = Record::new(*position);
            let mut options = SearchOptions::new(&record, ORDERING_DEPTH);
            options.mode = RootMode::MultiPv;
            let limits = Limits::default().nodes(ORDERING_NODES);
            let mut engine = Engine::new(&Settings::default().hash_mib(1));
            let searched = engine.search(search_root(&record, None), options, &Budget::new(&limits))?;
            order = searched.moves.iter().map(|scored| scored.cell).collect();
        }
        let order = position.moves_at(&order);
        let mut moves: Vec<Move> = distinct_moves(position).into_iter().map(|images| images[0]).collect();
        moves.sort_by_key(|&legal| order.iter().position(|&other| other == legal).unwrap_or(usize::MAX));
        Ok(moves)
    }

    /// Takes for proved what other solvers have found of an unfinished position, with the best move if that is known.
    pub fn assume(&mut self, position: &Position, spans: Spans, best: Option<Move>) -> Result<()> {
        let mut known = Knowledge::new(position);
        for side in Side::BOTH {
            known.rule_out(side, spans.soonest[side as usize] - 1);
            if let plies @ ..NEVER = spans.latest[side as usize] {
                known.prove_win(side, plies);
            }
        }
        if let Some(best) = best.filter(|_| known.outcome().is_some()) {
            known.set_move(position.cell_of(best)?);
        }
        self.take_for_proved(position, known);
        Ok(())
    }

    /// Adds to the table of a drop game. From now on it notes each fact of its own that has at least `least_work`.
    pub fn add_facts(&mut self, game: Game, facts: &[Fact], least_work: u8) -> Result<()> {
        Ok(self.methods(&Position::new(game))?.add_facts(facts, least_work)?)
    }

    /// Those that it has noted since the last call.
    pub fn take_facts(&mut self, game: Game) -> Result<Vec<Fact>> {
        Ok(self.methods(&Position::new(game))?.take_facts())
    }
}
