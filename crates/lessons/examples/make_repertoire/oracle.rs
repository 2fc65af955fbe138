//! What the solver says of Red's moves, remembered. Each is given as the board after it.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use inarow_engine::solve::{Goal, Solver};
use inarow_platform::{Limits, Settings};

use crate::board::Board;

/// A move that takes longer to refute is left to the plays of the diagram.
const DOUBTING_NODES: u64 = 2000;
/// A score only guides the choice of lines, so a bound will do.
const SCORING_NODES: u64 = 10_000;
/// What a node and a question cost, in the units of [`crate::fitting::Fitter::fit`].
const NODE_WORK: u64 = 150;
const QUESTION_WORK: u64 = 2000;

pub struct Oracle {
    solver: Solver,
    /// Whether the move to a board is known not to win.
    failures: HashMap<u64, bool>,
    pub work: u64,
}

impl Oracle {
    pub fn new(hash_mib: usize) -> Self {
        let solver = Solver::new(&Settings::default().threads(1).hash_mib(hash_mib));
        Self { solver, failures: HashMap::new(), work: 0 }
    }

    /// Keeps the memory small and quick between positions that have little in common.
    pub fn forget_moves(&mut self) {
        self.failures.clear();
    }

    pub fn note_failure(&mut self, board: Board) {
        self.failures.insert(board.key(), true);
    }

    /// Whether a short search shows that Red no longer wins.
    pub fn fails(&mut self, board: Board) -> bool {
        if let Some(&fails) = self.failures.get(&board.key()) {
            return fails;
        }
        let fails = *self.yellow_scores(board, Goal::Weak, &Limits::default().nodes(DOUBTING_NODES)).start() >= 0;
        self.failures.insert(board.key(), fails);
        fails
    }

    /// The least that Red scores, if it wins.
    pub fn winning_score(&mut self, board: Board) -> Option<u32> {
        if *self.yellow_scores(board, Goal::Weak, &Limits::default()).start() >= 0 {
            return None;
        }
        Some(self.yellow_scores(board, Goal::Exact, &Limits::default().nodes(SCORING_NODES)).end().unsigned_abs())
    }

    fn yellow_scores(&mut self, board: Board, goal: Goal, limits: &Limits) -> RangeInclusive<i32> {
        let found = self.solver.solve_for(&board.position(), goal, false, limits).expect("the table fits in memory");
        self.work += QUESTION_WORK + NODE_WORK * found.solution.nodes;
        found.solution.bounds.expect("a drop game has scores")
    }
}
