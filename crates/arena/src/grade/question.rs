//! Positions whose every move is proven, so that any answer can be marked.

use std::cmp::Reverse;

use inarow_core::error::Result;
use inarow_core::rules::{Game, Move, Outcome, Position, Record};
use inarow_engine::player::Value;
use inarow_engine::solve::{Reach, Solution, Solver, Verdict};
use inarow_platform::{Limits, Stop};
use serde::{Deserialize, Serialize};

use super::paper::Paper;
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
    /// A best move, and the position's own result.
    pub fn best(&self) -> (Move, Verdict) {
        self.moves[0]
    }

    pub fn outcome(&self) -> Outcome {
        let (_, verdict) = self.best();
        verdict.outcome
    }

    pub fn verdict(&self, chosen: Move) -> Option<Verdict> {
        self.moves.iter().find(|&&(legal, _)| legal == chosen).map(|&(_, verdict)| verdict)
    }

    /// Whether a move with this result is a fastest win, or draws a drawn position.
    pub fn is_best(&self, after: Verdict) -> bool {
        let (_, best) = self.best();
        after.outcome == best.outcome && (best.outcome == Outcome::Draw || after.plies == best.plies)
    }
}

/// The question with this index. It depends on the seed and the game, and not on the player.
pub(super) fn draw(game: Game, seed: u64, index: u64, solver: &mut Solver, stop: &Stop) -> Result<Paper> {
    let stage = index as usize % STAGES.len();
    let stage_plies = first_ply(game, stage)..first_ply(game, stage + 1);
    let mut walker = Walker::new(derive_seed(seed, Stream::Question, index));
    // In five in a row, scattered stones would seldom make a threat.
    let radius = if game.is_five_in_a_row() { 4 } else { usize::MAX };
    let mut prover = Prover::new(solver, stop);
    for _ in 0..TRIES_A_QUESTION {
        if prover.spent >= HARD_POSITIONS_A_QUESTION * nodes_a_position(game) || stop.is_requested() {
            break;
        }
        let plies = stage_plies.start + walker.below(stage_plies.len());
        let record = walker.extend(Record::new(Position::new(game)), plies, |legal| game.is_near_centre(legal, radius));
        if record.moves().len() == plies
            && let paper @ Paper::Asked(_) = prover.paper(record, stage, nodes_a_position(game))?
        {
            return Ok(paper);
        }
    }
    Ok(Paper::Unfit(Unfit::Unproven))
}

/// The question on a position of the user's. Its stage goes by the stones that were added since the start.
pub(super) fn given(record: Record, solver: &mut Solver, stop: &Stop) -> Result<Paper> {
    let game = record.game();
    let plies = Position::new(game).empty_cells().saturating_sub(record.position().empty_cells());
    let stage = (1..STAGES.len()).filter(|&stage| first_ply(game, stage) <= plies).count();
    Prover::new(solver, stop).paper(record, stage, HARD_POSITIONS_A_GIVEN_ONE * nodes_a_position(game))
}

/// A solver, and the count of its nodes.
struct Prover<'a> {
    solver: &'a mut Solver,
    stop: &'a Stop,
    spent: u64,
    /// The count at which the position in hand is given up.
    allowed: u64,
}

impl<'a> Prover<'a> {
    /// What the solver knew from earlier questions would make this one depend on their order.
    fn new(solver: &'a mut Solver, stop: &'a Stop) -> Self {
        solver.clear();
        Self { solver, stop, spent: 0, allowed: 0 }
    }

    /// The question on a position, if every move can be proven within so many nodes, and the choice matters.
    fn paper(&mut self, record: Record, stage: usize, nodes: u64) -> Result<Paper> {
        const UNPROVEN: Result<Paper> = Ok(Paper::Unfit(Unfit::Unproven));
        const INDIFFERENT: Result<Paper> = Ok(Paper::Unfit(Unfit::Indifferent));

        self.allowed = self.spent + nodes;
        let position = *record.position();
        let mover = position.side_to_move();
        // A lost position cannot be thrown away, and one search often shows that.
        let solution = self.solver.solve_weak(&position, &Limits::default().nodes(nodes / 4).stop(self.stop))?;
        self.spent += solution.nodes;
        let Some(verdict) = solution.verdict else { return UNPROVEN };
        if verdict.outcome == Outcome::Win(!mover) {
            return INDIFFERENT;
        }

        let mut moves = Vec::new();
        for legal in position.legal_moves() {
            let solution = self.solver.solve_weak(&position.after(legal)?, &self.rest_of_the_nodes())?;
            let Some(verdict) = self.verdict_on_move(&solution) else { return UNPROVEN };
            moves.push((legal, verdict));
        }
        if moves.iter().all(|(_, after)| after.outcome == verdict.outcome) {
            return INDIFFERENT;
        }

        // Only the wins need their exact lengths, to tell the fastest.
        for (legal, verdict) in moves.iter_mut().filter(|(_, verdict)| verdict.outcome == Outcome::Win(mover)) {
            let solution = self.solver.solve(&position.after(*legal)?, &self.rest_of_the_nodes())?;
            match self.verdict_on_move(&solution) {
                Some(exact) if exact.shortest => *verdict = exact,
                _ => return UNPROVEN,
            }
        }
        moves.sort_by_key(|&(_, verdict)| Reverse(Value::Proven(verdict).score(mover)));
        Ok(Question { stage, record, moves }.into())
    }

    fn rest_of_the_nodes(&self) -> Limits {
        Limits::default().nodes(self.allowed.saturating_sub(self.spent).max(1)).stop(self.stop)
    }

    /// Counts the nodes of the solution of the position after a move.
    fn verdict_on_move(&mut self, solution: &Solution) -> Option<Verdict> {
        self.spent += solution.nodes;
        solution.verdict.map(Verdict::before_move)
    }
}

#[cfg(test)]
mod tests {
    use inarow_platform::Settings;

    use super::*;

    /// Some allowance is enough to prove each win, and runs out before the last length is known.
    #[test]
    fn no_position_is_asked_whose_fastest_win_is_in_doubt() {
        let mut solver = Solver::new(&Settings::default().hash_mib(1));
        let stop = Stop::new();
        let mut wins_asked = 0;
        for seed in 0..6 {
            let record = Walker::new(seed).extend(Record::new(Position::new(Game::CONNECT4)), 20, |_| true);
            let win = Outcome::Win(record.position().side_to_move());
            for nodes in (20..70).map(|power| 1.2_f64.powi(power) as u64) {
                let paper = Prover::new(&mut solver, &stop).paper(record.clone(), 1, nodes).unwrap();
                let Paper::Asked(asked) = paper else { continue };
                assert!(
                    asked.question.moves.iter().all(|(_, after)| after.outcome != win || after.shortest),
                    "{record}"
                );
                wins_asked += u32::from(asked.question.outcome() == win);
                break;
            }
        }
        assert!(wins_asked > 0);
    }
}
