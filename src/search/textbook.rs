//! Minimax and alpha-beta as a course teaches them: exact, with every leaf scored for the side at the root.

use super::{Evaluate, INFINITY, Iteration, final_score};
use crate::platform::{Budget, Cpu, Meter, OutOfBudget, with_cpu};
use crate::rules::{Bits, Board, Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Minimax,
    AlphaBeta { ordering: bool },
}

/// Searches an unfinished position to `depth`, and reports that search's nodes alone.
///
/// If the budget can run out, shallower searches go first, and the deepest one that finished is reported.
pub(crate) fn textbook_search<B: Board>(
    board: &B,
    evaluation: &impl Evaluate<B>,
    algorithm: Algorithm,
    depth: u32,
    budget: &Budget,
) -> (Iteration, u64) {
    let mut finished = (Iteration::unsearched(board.moves().first()), 0);
    // Leaving out the last but one keeps the cost of the shallower searches to a few percent.
    let shallower = (1..depth.saturating_sub(1)).filter(|_| budget.can_run_out());
    for depth in shallower.chain([depth]) {
        let result = with_cpu!(cpu => {
            let mut search = Textbook { cpu, evaluation, algorithm, root: board.side(), meter: budget.meter(), stack: Vec::new() };
            search.visit(board, depth, 0, -INFINITY, INFINITY).map(|found| (found, search.meter.nodes()))
        });
        let Ok(((score, best), nodes)) = result else { break };
        finished = (Iteration { moves: vec![(best, score)], line: vec![best], depth }, nodes);
    }
    finished
}

struct Textbook<'a, C, E> {
    cpu: C,
    evaluation: &'a E,
    algorithm: Algorithm,
    root: Side,
    meter: Meter<'a>,
    /// The moves of every node on the current path, each with its shallow score.
    stack: Vec<(i32, Cell)>,
}

impl<C: Cpu, E> Textbook<'_, C, E> {
    /// The value of a position for the side at the root, and the first move that attains it.
    fn visit<B: Board>(
        &mut self,
        board: &B,
        depth: u32,
        ply: u32,
        mut alpha: i32,
        mut beta: i32,
    ) -> Result<(i32, Cell), OutOfBudget>
    where
        E: Evaluate<B>,
    {
        self.cpu.run(
            #[inline(always)]
            || {
                self.meter.tick()?;
                if depth == 0 || board.outcome().is_some() {
                    return Ok((self.leaf(board, ply), 0));
                }
                let maximising = board.side() == self.root;
                let first = self.stack.len();
                self.stack.extend(board.moves().cells().map(|cell| (0, cell)));
                // One ply from the leaves, ordering would cost more evaluations than it saves.
                if self.algorithm == (Algorithm::AlphaBeta { ordering: true }) && depth > 1 {
                    for index in first..self.stack.len() {
                        let score = self.leaf(&board.play(self.stack[index].1), ply + 1);
                        self.stack[index].0 = if maximising { -score } else { score };
                    }
                    self.stack[first..].sort_unstable();
                }

                let mut best = (if maximising { -INFINITY } else { INFINITY }, 0);
                for index in first..self.stack.len() {
                    let cell = self.stack[index].1;
                    let (score, _) = self.visit(&board.play(cell), depth - 1, ply + 1, alpha, beta)?;
                    if maximising && score > best.0 {
                        best = (score, cell);
                        alpha = alpha.max(score);
                    } else if !maximising && score < best.0 {
                        best = (score, cell);
                        beta = beta.min(score);
                    }
                    if alpha >= beta && self.algorithm != Algorithm::Minimax {
                        break;
                    }
                }
                self.stack.truncate(first);
                Ok(best)
            },
        )
    }

    #[inline(always)]
    fn leaf<B: Board>(&self, board: &B, ply: u32) -> i32
    where
        E: Evaluate<B>,
    {
        match board.outcome() {
            Some(outcome) => final_score(outcome, self.root, ply),
            None => self.evaluation.score(board, self.root),
        }
    }
}
