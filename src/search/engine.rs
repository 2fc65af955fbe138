//! The engine: iterative deepening at the root, on any number of threads.

use std::cmp::Reverse;

use super::node::Searcher;
use super::table::Table;
use super::{DECISIVE, Evaluate, INFINITY, MAX_DEPTH, WIN};
use crate::platform::{Budget, Cpu, OutOfBudget, OutOfMemory, sort_short, with_cpu};
use crate::rules::{Bits, Cell, Threats};

/// What is wanted of a search.
pub(crate) struct Request<'a> {
    /// The moves to choose among. There must be one.
    pub moves: &'a [Cell],
    pub depth: u32,
    /// Moves that score within this of the best are also given their exact score.
    pub margin: i32,
    /// Whether to see wins that take a further turn, at any depth. The levels that are meant to be beaten do not.
    pub foresight: bool,
    /// Keys of the positions that the referee will call a draw.
    pub drawn: &'a [u64],
    /// Plies until the referee calls a draw.
    pub plies_left: u32,
}

/// The result of the deepest search so far.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// The moves within the margin and their scores, best first. Never empty.
    pub moves: Vec<(Cell, i32)>,
    pub line: Vec<Cell>,
    /// 0 if there was no time to search at all, in which case the score means nothing.
    pub depth: u32,
}

impl Report {
    pub(super) fn unsearched(cell: Cell) -> Self {
        Self { moves: vec![(cell, 0)], line: vec![cell], depth: 0 }
    }
}

/// A table that lasts from move to move, and the threads to search with.
pub(crate) struct Engine {
    table: Table,
    threads: usize,
}

impl Engine {
    pub fn new(table_bytes: u64, threads: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { table: Table::new(table_bytes)?, threads })
    }

    pub fn table_bytes(&self) -> u64 {
        self.table.bytes()
    }

    /// Deepens until the budget or the depth runs out, or the result is certain.
    ///
    /// Further threads search the same tree, and help only through the table.
    pub fn search<B: Threats>(
        &mut self,
        board: &B,
        evaluation: &impl Evaluate<B>,
        request: &Request,
        budget: &Budget,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        self.table.grow_older();
        let table = &self.table;
        let run = |thread: usize, budget: &Budget, on_depth: &mut dyn FnMut(&Report)| {
            with_cpu!(cpu => {
                let searcher = Searcher::new(cpu, board, evaluation, table, request, budget.meter());
                deepen(searcher, board, request, thread, on_depth)
            })
        };
        budget.with_helpers(
            self.threads,
            |thread, budget| drop(run(thread, budget, &mut |_| {})),
            || run(0, budget, on_depth),
        )
    }
}

fn deepen<B: Threats>(
    mut searcher: Searcher<B, impl Evaluate<B>, impl Cpu>,
    board: &B,
    request: &Request,
    thread: usize,
    on_depth: &mut dyn FnMut(&Report),
) -> Report {
    let mut order = searcher.by_shallow_look(board, request.moves);
    let mut report = Report::unsearched(order[0]);
    let deepest = request.depth.min(if B::CYCLIC { MAX_DEPTH } else { board.empty().count() });
    // Odd threads skip every other depth, so that they run ahead of the rest.
    for depth in (1..=deepest).step_by(1 + thread % 2) {
        let mut scored = Vec::new();
        let finished = score_moves(&mut searcher, board, &order, depth, request.margin, &mut scored).is_ok();
        sort_short(&mut scored, |&(_, score)| Reverse(score));
        // Of an unfinished depth, only a move that beat the previous best is worth having.
        if !finished && (request.margin > 0 || scored.len() < 2) {
            break;
        }
        let best = scored[0].1;
        scored.retain(|&(_, score)| score >= best.saturating_sub(request.margin));
        sort_short(&mut order, |cell| scored.iter().position(|(scored, _)| scored == cell).unwrap_or(usize::MAX));
        let line = searcher.line(board, scored[0].0, depth);
        report = Report { moves: scored, line, depth: if finished { depth } else { report.depth } };
        if !finished {
            break;
        }
        searcher.meter.settle();
        on_depth(&report);
        if report.moves.iter().all(|&(_, score)| score.abs() >= DECISIVE && (WIN - score.abs()) as u32 <= depth) {
            break;
        }
    }
    report
}

/// Adds each move that scores within `margin` of the best before it.
fn score_moves<B: Threats>(
    searcher: &mut Searcher<B, impl Evaluate<B>, impl Cpu>,
    board: &B,
    moves: &[Cell],
    depth: u32,
    margin: i32,
    scored: &mut Vec<(Cell, i32)>,
) -> Result<(), OutOfBudget> {
    let mut alpha = -INFINITY;
    for &cell in moves {
        let child = board.play(cell);
        if alpha > -INFINITY && searcher.child(board, &child, depth - 1, 1, alpha, alpha + 1)? <= alpha {
            continue;
        }
        let score = searcher.child(board, &child, depth - 1, 1, alpha, INFINITY)?;
        if score > alpha {
            scored.push((cell, score));
            alpha = alpha.max(score.saturating_sub(margin).saturating_sub(i32::from(margin > 0)));
        }
    }
    Ok(())
}
