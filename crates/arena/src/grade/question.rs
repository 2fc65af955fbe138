//! Positions whose every move is proven, so that any answer can be marked.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Outcome, Position, Record};
use inarow_engine::player::Value;
use inarow_engine::solve::{Reach, Solver, Verdict};
use inarow_platform::{Limits, Stop};
use serde::{Deserialize, Serialize};

use crate::seeds::{Stream, derive_seed};
use crate::walk::{LONG_GAME, Walker};

pub(super) const STAGES: [&str; 3] = ["early", "middle", "late"];
/// A question is given up after the nodes of this many hard positions, or after this many tries.
const HARD_POSITIONS_A_QUESTION: u64 = 8;
const TRIES_A_QUESTION: usize = 200;
/// A position that the user chose cannot be swapped for an easier one, so it gets the nodes of this many.
const HARD_POSITIONS_A_GIVEN_ONE: u64 = 100;

/// The solver's nodes for all the moves of one position. Nodes, unlike time, give the same positions on any machine.
fn nodes_a_position(game: Game) -> u64 {
    // Elsewhere, a proof that is not short is seldom within reach at all.
    match Reach::of(&Position::new(game)) {
        Reach { is_routine: true, .. } => 3_000_000,
        Reach { relies_on_engine: true, .. } => 25_000,
        _ => 200_000,
    }
}

/// The first ply of a stage. Stages are thirds of a game.
pub(super) fn first_ply(game: Game, stage: usize) -> usize {
    game.cells().min(LONG_GAME) * stage / STAGES.len()
}

/// Why a position is not asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unfit {
    Unproven,
    /// No move throws away the result.
    Indifferent,
}

/// A position in which some move throws away the result.
pub(super) struct Question {
    pub stage: usize,
    pub record: Record,
    /// Every legal move with its result, best first. The moves that keep the result have its exact length.
    pub moves: Vec<(Move, Verdict)>,
}

impl Question {
    /// The question with this number. It depends on the seed and the game, and not on the player.
    pub fn draw(game: Game, seed: u64, number: u64, solver: &mut Solver, stop: &Stop) -> Result<Result<Self, Unfit>> {
        let stage = number as usize % STAGES.len();
        let first = first_ply(game, stage);
        let end = first_ply(game, stage + 1);
        let mut walker = Walker::new(derive_seed(seed, Stream::Question, number));
        // In five in a row, scattered stones would seldom make a threat.
        let radius = if game.is_five_in_a_row() { 4 } else { usize::MAX };
        let mut prover = Prover { solver, stop, spent: 0, allowed: 0 };
        prover.solver.clear();
        for _ in 0..TRIES_A_QUESTION {
            if prover.spent >= HARD_POSITIONS_A_QUESTION * nodes_a_position(game) || stop.is_requested() {
                break;
            }
            let plies = first + walker.below(end - first);
            let record =
                walker.extend(Record::new(Position::new(game)), plies, |legal| game.is_near_centre(legal, radius));
            prover.allowed = prover.spent + nodes_a_position(game);
            if record.moves().len() == plies
                && let Ok(moves) = prover.all_moves(record.position())?
            {
                return Ok(Ok(Self { stage, record, moves }));
            }
        }
        Ok(Err(Unfit::Unproven))
    }

    /// The question on a position of the user's. Its stage goes by the stones that were added since the start.
    pub fn given(record: Record, solver: &mut Solver, stop: &Stop) -> Result<Result<Self, Unfit>> {
        let game = record.game();
        let plies = Position::new(game).empty_cells().saturating_sub(record.position().empty_cells());
        let stage = (1..STAGES.len()).filter(|&stage| first_ply(game, stage) <= plies).count();
        let mut prover =
            Prover { solver, stop, spent: 0, allowed: HARD_POSITIONS_A_GIVEN_ONE * nodes_a_position(game) };
        prover.solver.clear();
        Ok(prover.all_moves(record.position())?.map(|moves| Self { stage, record, moves }))
    }

    pub fn verdict(&self, chosen: Move) -> Option<Verdict> {
        self.moves.iter().find(|&&(legal, _)| legal == chosen).map(|&(_, verdict)| verdict)
    }

    /// Every fastest win, or every move that draws.
    pub fn best_moves(&self) -> Vec<Move> {
        let best = self.moves[0].1;
        let is_best = |verdict: Verdict| {
            verdict.outcome == best.outcome && (best.outcome == Outcome::Draw || verdict.plies == best.plies)
        };
        self.moves.iter().filter(|&&(_, verdict)| is_best(verdict)).map(|&(legal, _)| legal).collect()
    }
}

struct Prover<'a> {
    solver: &'a mut Solver,
    stop: &'a Stop,
    spent: u64,
    allowed: u64,
}

impl Prover<'_> {
    fn after(&mut self, position: &Position, legal: Move, exact: bool) -> Result<Option<Verdict>> {
        let limits = Limits::default().nodes(self.allowed.saturating_sub(self.spent).max(1)).stop(self.stop);
        let solve = if exact { Solver::solve } else { Solver::solve_weak };
        let solution = solve(self.solver, &position.after(legal)?, &limits)?;
        self.spent += solution.nodes;
        Ok(solution.verdict.map(Verdict::before_move))
    }

    /// The moves best first, if all can be proven and the choice matters.
    fn all_moves(&mut self, position: &Position) -> Result<Result<Vec<(Move, Verdict)>, Unfit>> {
        let mover = position.side_to_move();
        // A lost position cannot be thrown away, and one search often shows that.
        let limits = Limits::default().nodes((self.allowed - self.spent) / 4).stop(self.stop);
        let solution = self.solver.solve_weak(position, &limits)?;
        self.spent += solution.nodes;
        let Some(verdict) = solution.verdict else { return Ok(Err(Unfit::Unproven)) };
        if verdict.outcome == Outcome::Win(!mover) {
            return Ok(Err(Unfit::Indifferent));
        }
        let mut moves = Vec::new();
        for legal in position.legal_moves() {
            let Some(verdict) = self.after(position, legal, false)? else { return Ok(Err(Unfit::Unproven)) };
            moves.push((legal, verdict));
        }
        if moves.iter().all(|(_, verdict)| verdict.outcome == moves[0].1.outcome) {
            return Ok(Err(Unfit::Indifferent));
        }
        for (legal, verdict) in moves.iter_mut().filter(|(_, verdict)| verdict.outcome == Outcome::Win(mover)) {
            let Some(exact) = self.after(position, *legal, true)? else { return Ok(Err(Unfit::Unproven)) };
            *verdict = exact;
        }
        moves.sort_by_key(|&(_, verdict)| -Value::Proven(verdict).score(mover));
        Ok(Ok(moves))
    }
}
