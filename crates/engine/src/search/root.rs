//! One iteration at the root. Behind [`Root`], the rest of the engine is compiled once for all games.

use std::cmp::Reverse;

use inarow_core::rules::{Bits, Cell, Game, Outlook, Threats};
use inarow_platform::{Budget, Cpu, OutOfBudget, with_cpu};

use super::history::History;
use super::node::Negamax;
use super::table::TranspositionTable;
use super::{INFINITY, MAX_DEPTH, SearchOptions, SearchState};

/// What one thread needs for one iteration.
pub(crate) struct IterationContext<'a> {
    pub options: &'a SearchOptions,
    pub table: &'a TranspositionTable,
    pub history: &'a mut History,
    /// The best score of the iteration before, if there was one.
    pub last_score: Option<i32>,
    pub budget: &'a Budget<'a>,
}

/// The root moves that scored within the margin of the best before them, best first, and the line after the best, or after the best few.
pub(crate) struct Scored {
    pub moves: Vec<(Cell, i32)>,
    pub lines: Vec<Vec<Cell>>,
    pub finished: Result<(), OutOfBudget>,
}

/// An unfinished position with its search state, whatever the game.
pub(crate) trait Root: Sync {
    fn game(&self) -> Game;
    fn first_history(&self) -> History;
    /// The depth beyond which there is nothing more to see.
    fn horizon(&self) -> u32;
    /// Puts moves in the order that they look best with no search.
    fn sort(&self, moves: &mut [Cell], history: &History);
    fn score_moves(&self, moves: &[Cell], depth: u32, context: IterationContext) -> Scored;
}

impl<B: Threats, S: SearchState<B>> Root for (B, S) {
    fn game(&self) -> Game {
        self.0.grid().game
    }

    fn first_history(&self) -> History {
        History::new(&self.0.grid())
    }

    fn horizon(&self) -> u32 {
        if B::CYCLIC { MAX_DEPTH } else { self.0.empty().count().min(MAX_DEPTH) }
    }

    fn sort(&self, moves: &mut [Cell], history: &History) {
        let (board, state) = self;
        let urgent = match board.outlook() {
            Outlook::Win { first, .. } => B::Bits::bit(first),
            Outlook::Threatened { defences, .. } => defences,
            Outlook::Quiet => B::Bits::EMPTY,
        };
        let side = board.side();
        moves.sort_by_cached_key(|&cell| {
            Reverse((urgent.has(cell), state.policy(board, cell, side), history.get(side, cell)))
        });
    }

    fn score_moves(&self, moves: &[Cell], depth: u32, context: IterationContext) -> Scored {
        let (board, state) = self;
        let margin = context.options.margin;
        with_cpu!(cpu => {
            let mut negamax = Negamax::new(cpu, board, state.clone(), context);
            let mut scored = Vec::new();
            let finished = search_root(&mut negamax, board, moves, depth, margin, &mut scored);
            scored.sort_by_key(|&(_, score)| Reverse(score));
            let line = scored.first().map(|&(best, _)| negamax.principal_variation(board, best, depth));
            Scored { moves: scored, lines: Vec::from_iter(line), finished }
        })
    }
}

/// Principal-variation search over the root moves, with alpha held `margin` below the best so far.
fn search_root<B: Threats>(
    negamax: &mut Negamax<B, impl SearchState<B>, impl Cpu>,
    board: &B,
    moves: &[Cell],
    depth: u32,
    margin: i32,
    scored: &mut Vec<(Cell, i32)>,
) -> Result<(), OutOfBudget> {
    let mut alpha = -INFINITY;
    for &cell in moves {
        let child = negamax.make(board, cell);
        if alpha == -INFINITY || negamax.child(board, &child, depth - 1, 1, alpha, alpha + 1)? > alpha {
            let score = negamax.child(board, &child, depth - 1, 1, alpha, INFINITY)?;
            if score > alpha {
                scored.push((cell, score));
                alpha = alpha.max(score.saturating_sub(margin).saturating_sub(i32::from(margin > 0)));
            }
        }
        negamax.undo(board, cell);
    }
    Ok(())
}
