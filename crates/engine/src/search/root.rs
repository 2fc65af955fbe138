//! One iteration at the root. Behind [`Root`], the rest of the engine is compiled once for all games.

use std::cmp::Reverse;

use inarow_core::rules::{Bits, Cell, Game, Outlook, Threats};
use inarow_platform::{Budget, Busy, Cpu, OutOfBudget, with_cpu};

use super::history::History;
use super::node::Negamax;
use super::table::TranspositionTable;
use super::{MAX_DEPTH, RootMove, SearchOptions};
use crate::eval::SearchState;
use crate::score::Score;

/// What one thread needs for one iteration.
pub(crate) struct IterationContext<'a> {
    pub options: &'a SearchOptions,
    pub table: &'a TranspositionTable,
    /// None when there is one thread.
    pub busy: Option<&'a Busy>,
    pub history: &'a mut History,
    /// The best score of the iteration before, if there was one.
    pub last_score: Option<Score>,
    pub budget: &'a Budget<'a>,
}

/// What one thread found in one iteration.
pub(crate) struct Scored {
    /// The moves that were wanted when their turn came, best first.
    pub moves: Vec<RootMove>,
    /// The principal variation of the best, or of the best few.
    pub lines: Vec<Vec<Cell>>,
    pub finished: Result<(), OutOfBudget>,
}

/// An unfinished position with its search state, whatever the game.
pub(crate) trait Root: Sync {
    fn game(&self) -> Game;
    fn first_history(&self) -> History;
    /// The depth beyond which there is nothing more to see.
    fn horizon(&self) -> u32;
    /// Whether threads at one depth share out a node's moves among themselves.
    fn shares_moves(&self) -> bool {
        false
    }
    /// Puts moves in the order that they look best with no search.
    fn sort(&self, moves: &mut [Cell], history: &History);
    fn score_moves(&self, depth: u32, context: IterationContext) -> Scored;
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

    fn score_moves(&self, depth: u32, context: IterationContext) -> Scored {
        let (board, state) = self;
        let options = context.options;
        with_cpu!(cpu => {
            let mut negamax = Negamax::new(cpu, board, state.clone(), context);
            let mut moves = Vec::new();
            let finished = search_root(&mut negamax, board, options, depth, &mut moves);
            moves.sort_by_key(|scored| Reverse(scored.score));
            let line = moves.first().map(|best| negamax.principal_variation(board, best.cell, depth));
            Scored { moves, lines: Vec::from_iter(line), finished }
        })
    }
}

/// Principal-variation search over the root moves, with alpha held as far below the best as the mode asks.
fn search_root<B: Threats>(
    negamax: &mut Negamax<B, impl SearchState<B>, impl Cpu>,
    board: &B,
    options: &SearchOptions,
    depth: u32,
    scored: &mut Vec<RootMove>,
) -> Result<(), OutOfBudget> {
    let mut alpha = -Score::INFINITY;
    for &cell in &options.moves {
        let child = negamax.make(board, cell);
        let mut search = |beta| negamax.child(board, &child, depth - 1, 1, alpha, beta);
        if alpha == -Score::INFINITY || search(alpha + 1)? > alpha {
            let score = search(Score::INFINITY)?;
            if score > alpha {
                scored.push(RootMove::exact(cell, score));
                alpha = alpha.max(options.mode.alpha_after(score));
            }
        }
        negamax.undo(board, cell);
    }
    Ok(())
}
