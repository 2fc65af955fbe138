//! Minimax and alpha-beta as a course teaches them: exact, with every leaf scored for the side at the root.

use inarow_core::rules::{Bits, Board, Cell, Position, Side};
use inarow_platform::{Baseline, Budget, Cpu, Meter, OutOfBudget, with_cpu};

use super::tree::{Recorder, SearchTree};
use super::{Iteration, RootMove};
use crate::eval::Evaluate;
use crate::score::Score;

const WHOLE_WINDOW: [Score; 2] = [Score::new(-Score::INFINITY.points()), Score::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Minimax,
    AlphaBeta { ordering: bool },
}

/// Is told of each node. With `()`, the calls compile to nothing.
pub(super) trait Observer {
    /// `cell` is the move that led here, and means nothing at the root.
    #[inline(always)]
    fn enter(&mut self, _cell: Cell, _side: Side, _alpha: Score, _beta: Score) {}

    #[inline(always)]
    fn leave(&mut self, _value: Score, _pruned: &[(i32, Cell)]) {}
}

impl Observer for () {}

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
            let mut search = Minimax::new(cpu, board, evaluation, algorithm, budget, ());
            search.visit(board, 0, depth, 0, WHOLE_WINDOW).map(|found| (found, search.meter.nodes()))
        });
        let Ok(((score, best), nodes)) = result else { break };
        finished = (Iteration { moves: vec![RootMove::exact(best, score)], lines: vec![vec![best]], depth }, nodes);
    }
    finished
}

/// Those of `moves` whose alpha-beta value is within `margin` of the best.
pub(crate) fn near_best<B: Board>(
    board: &B,
    evaluation: &impl Evaluate<B>,
    moves: &[Cell],
    depth: u32,
    margin: i32,
    budget: &Budget,
) -> Result<Vec<Cell>, OutOfBudget> {
    let mut scored = Vec::new();
    let mut least = -Score::INFINITY + 1;
    with_cpu!(cpu => {
        let mut search = Minimax::new(cpu, board, evaluation, Algorithm::AlphaBeta { ordering: true }, budget, ());
        for &cell in moves {
            let (score, _) = search.visit(&board.play(cell), cell, depth - 1, 1, [least - 1, Score::INFINITY])?;
            // Wins and losses differ by single points, and only the best of them will do.
            least = least.max(if score.is_decisive() { score } else { score - margin });
            scored.push((cell, score));
        }
    });
    Ok(scored.into_iter().filter(|&(_, score)| score >= least).map(|(cell, _)| cell).collect())
}

/// The search of [`textbook_search`], written down.
pub(crate) fn textbook_tree<B: Board + Into<Position>>(
    board: &B,
    evaluation: &impl Evaluate<B>,
    algorithm: Algorithm,
    depth: u32,
    budget: &Budget,
) -> Result<SearchTree, OutOfBudget> {
    let mut search = Minimax::new(Baseline, board, evaluation, algorithm, budget, Recorder::new((*board).into()));
    search.visit(board, 0, depth, 0, WHOLE_WINDOW)?;
    Ok(search.observer.tree)
}

struct Minimax<'a, C, E, O> {
    cpu: C,
    evaluation: &'a E,
    algorithm: Algorithm,
    root: Side,
    meter: Meter<'a>,
    observer: O,
    /// The moves of every node on the current path, each with its shallow score.
    stack: Vec<(i32, Cell)>,
}

impl<'a, C: Cpu, E, O: Observer> Minimax<'a, C, E, O> {
    fn new(
        cpu: C,
        board: &impl Board,
        evaluation: &'a E,
        algorithm: Algorithm,
        budget: &'a Budget,
        observer: O,
    ) -> Self {
        Self { cpu, evaluation, algorithm, root: board.side(), meter: budget.meter(), observer, stack: Vec::new() }
    }

    /// The value for the side at the root of the position that `played` led to, and the first move that attains it.
    fn visit<B: Board>(
        &mut self,
        board: &B,
        played: Cell,
        depth: u32,
        ply: u32,
        [mut alpha, mut beta]: [Score; 2],
    ) -> Result<(Score, Cell), OutOfBudget>
    where
        E: Evaluate<B>,
    {
        self.cpu.run(
            #[inline(always)]
            || {
                debug_assert!(alpha < beta);
                self.meter.tick()?;
                self.observer.enter(played, board.side(), alpha, beta);

                // 1. A leaf.
                if depth == 0 || board.outcome().is_some() {
                    let value = self.leaf(board, ply);
                    self.observer.leave(value, &[]);
                    return Ok((value, 0));
                }

                // 2. Move ordering. One ply from the leaves, it would cost more evaluations than it saves.
                let maximising = board.side() == self.root;
                let first = self.stack.len();
                self.stack.extend(board.moves().cells().map(|cell| (0, cell)));
                if self.algorithm == (Algorithm::AlphaBeta { ordering: true }) && depth > 1 {
                    for index in first..self.stack.len() {
                        let score = self.leaf(&board.play(self.stack[index].1), ply + 1).points();
                        self.stack[index].0 = if maximising { -score } else { score };
                    }
                    self.stack[first..].sort_unstable();
                }

                // 3. Each move in turn, until the window closes. Minimax never narrows it.
                let mut best = if maximising { -Score::INFINITY } else { Score::INFINITY };
                let mut best_move = 0;
                let mut next = first;
                while next < self.stack.len() && alpha < beta {
                    let cell = self.stack[next].1;
                    let (score, _) = self.visit(&board.play(cell), cell, depth - 1, ply + 1, [alpha, beta])?;
                    let is_better = if maximising { score > best } else { score < best };
                    if is_better {
                        best = score;
                        best_move = cell;
                    }
                    match (self.algorithm, maximising) {
                        (Algorithm::Minimax, _) => {}
                        (_, true) => alpha = alpha.max(score),
                        (_, false) => beta = beta.min(score),
                    }
                    next += 1;
                }
                self.observer.leave(best, &self.stack[next..]);
                self.stack.truncate(first);
                Ok((best, best_move))
            },
        )
    }

    #[inline(always)]
    fn leaf<B: Board>(&self, board: &B, ply: u32) -> Score
    where
        E: Evaluate<B>,
    {
        match board.outcome() {
            Some(outcome) => Score::of_outcome(outcome, self.root, ply),
            None => Score::new(self.evaluation.score(board, self.root)),
        }
    }
}
