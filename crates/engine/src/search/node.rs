//! The general search below the root: negamax with principal-variation search.
//!
//! Moves are reduced but never dropped unless they provably lose, so a winning score is a forced win.

use inarow_core::rules::{Bits, Cell, Outlook, Side, Threats};
use inarow_platform::{Cpu, Meter, OutOfBudget};

use super::history::History;
use super::root::IterationContext;
use super::table::{Bound, Entry, TranspositionTable};
use super::{MAX_DEPTH, SearchOptions};
use crate::eval::SearchState;
use crate::score::Score;

/// From this depth on, asking the policy about every move costs less than the better order saves.
const POLICY_DEPTH: u32 = 4;
const NO_MOVE: Cell = 0x1ff;

/// One thread's search.
pub(super) struct Negamax<'a, B, S, C> {
    cpu: C,
    state: S,
    table: &'a TranspositionTable,
    options: &'a SearchOptions,
    history: &'a mut History,
    meter: Meter<'a>,
    root: Side,
    /// Keeps apart the entries of other games and of the other side, for whom scores may differ.
    salt: u64,
    /// The moves of every node on the current path, each with its priority.
    stack: Vec<(i32, Cell)>,
    board: std::marker::PhantomData<B>,
}

impl<'a, B: Threats, S: SearchState<B>, C: Cpu> Negamax<'a, B, S, C> {
    pub fn new(
        cpu: C,
        board: &B,
        state: S,
        IterationContext { options, table, history, budget, .. }: IterationContext<'a>,
    ) -> Self {
        Self {
            cpu,
            state,
            table,
            options,
            history,
            meter: budget.meter(),
            root: board.side(),
            salt: u64::from(board.grid().game.id()).digest((board.side() as u64) << 32),
            stack: Vec::with_capacity(1024),
            board: std::marker::PhantomData,
        }
    }

    /// The best line after `first`, as far as the table remembers it.
    pub fn principal_variation(&self, board: &B, first: Cell, depth: u32) -> Vec<Cell> {
        let mut line = vec![first];
        let mut board = board.play(first);
        while board.outcome().is_none() {
            let next = match (board.outlook(), self.table.get(board.key() ^ self.salt, 0)) {
                (Outlook::Win { first, .. }, _) => first,
                (Outlook::Quiet, None) if let Some((first, _)) = board.win_next_turn() => first,
                (_, Some(entry))
                    if line.len() < depth as usize && board.moves().cells().any(|cell| cell == entry.best) =>
                {
                    entry.best
                }
                _ => break,
            };
            line.push(next);
            board = board.play(next);
        }
        line
    }

    #[inline(always)]
    pub fn make(&mut self, board: &B, cell: Cell) -> B {
        self.state.make(board, cell);
        board.play(cell)
    }

    #[inline(always)]
    pub fn undo(&mut self, board: &B, cell: Cell) {
        self.state.undo(board, cell);
    }

    /// Searches a child for its parent. The window and sign flip only if the side to move has changed.
    #[inline(always)]
    pub fn child(
        &mut self,
        parent: &B,
        child: &B,
        depth: u32,
        ply: u32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, OutOfBudget> {
        let is_same_side = child.side() == parent.side();
        let (alpha, beta) = if is_same_side { (alpha, beta) } else { (-beta, -alpha) };
        let score = self.cpu.run(
            #[inline(always)]
            || self.node(child, depth, ply, alpha, beta),
        )?;
        Ok(if is_same_side { score } else { -score })
    }

    #[inline(always)]
    fn node(&mut self, board: &B, depth: u32, ply: u32, mut alpha: Score, beta: Score) -> Result<Score, OutOfBudget> {
        debug_assert!(-Score::INFINITY <= alpha && alpha < beta && beta <= Score::INFINITY);
        debug_assert!(0 < ply && ply <= MAX_DEPTH);
        self.meter.tick()?;

        // 1. Terminal positions, and draws by the referee.
        if let Some(outcome) = board.outcome() {
            return Ok(Score::of_outcome(outcome, board.side(), ply));
        }
        let key = board.key();
        if B::CYCLIC && (ply >= self.options.plies_left || self.options.drawn.contains(&key)) {
            return Ok(Score::DRAW);
        }
        let key = key ^ self.salt;
        // On a board of one word, searching the last ply again is quicker than waiting for memory.
        let uses_table = depth > u32::from(B::Bits::CAPACITY == 64);
        if uses_table {
            self.table.prefetch(key);
        }

        // 2. Threats: a certain win ends the node, and against a threat only the defences are searched.
        let (moves, mut best) = match board.outlook() {
            Outlook::Win { plies, .. } => return Ok(Score::win_in(ply + plies)),
            Outlook::Threatened { defences, plies } if !defences.any() => return Ok(Score::loss_in(ply + plies)),
            Outlook::Threatened { defences, plies } => (defences, Score::loss_in(ply + plies)),
            Outlook::Quiet if !self.options.sees_next_turn => (board.moves(), -Score::INFINITY),
            Outlook::Quiet => match board.win_next_turn() {
                // Only a search as deep as this win could find a faster one.
                Some((_, plies)) if plies > depth || Score::win_in(ply + plies) >= beta => {
                    return Ok(Score::win_in(ply + plies));
                }
                _ => (board.moves(), -Score::INFINITY),
            },
        };

        // 3. Static evaluation at the horizon.
        if depth == 0 || ply >= MAX_DEPTH {
            let value = Score::new(self.state.value(board, self.root));
            debug_assert!(!value.is_decisive());
            return Ok(if board.side() == self.root { value } else { -value });
        }

        // 4. Mate-distance pruning: no win from here can be quicker than one that is already known.
        let quickest = Score::win_in(ply + 1);
        if alpha >= quickest {
            return Ok(quickest);
        }
        if beta <= -quickest {
            return Ok(-quickest);
        }

        // 5. Transposition-table cut-off, outside the principal variation.
        let stored = if uses_table { self.table.get(key, ply) } else { None };
        if let Some(entry) = stored
            && beta == alpha + 1
            && (entry.depth >= depth || entry.is_decisive())
            && entry.settles(beta)
        {
            return Ok(entry.score);
        }

        // 6. Move ordering: the table's move, then the policy and the history.
        let first = self.stack.len();
        self.push_moves(board, moves, depth, stored.map_or(NO_MOVE, |entry| entry.best));

        // 7. One-reply extension: a forced move costs no depth.
        let next_depth = depth - u32::from(moves.several() || B::CYCLIC);
        let mut best_move = NO_MOVE;
        let mut bound = Bound::Upper;
        for index in first..self.stack.len() {
            let cell = self.pick_next(index);
            debug_assert!(board.moves().has(cell));
            let child = self.make(board, cell);
            let tried = (index - first) as u32;
            let mut score = Score::INFINITY;

            // 8. Late-move reductions. While every move so far loses, one would only mistake the next for a defence.
            let reduction = if best.is_loss() { 0 } else { late_move_reduction(depth, tried) };
            if reduction > 0 {
                score = self.child(board, &child, next_depth - reduction, ply + 1, alpha, alpha + 1)?;
            }

            // 9. Null-window search at full depth, and a re-search with the whole window if it lands inside.
            if score > alpha && tried > 0 {
                score = self.child(board, &child, next_depth, ply + 1, alpha, alpha + 1)?;
            }
            if tried == 0 || (score > alpha && score < beta) {
                score = self.child(board, &child, next_depth, ply + 1, alpha, beta)?;
            }
            self.undo(board, cell);
            debug_assert!(-Score::INFINITY < score && score < Score::INFINITY);

            // 10. Beta cut-off.
            if score > best {
                best = score;
                best_move = cell;
            }
            if score >= beta {
                bound = Bound::Lower;
                self.update_history(board.side(), first, index, depth);
                break;
            }
            if score > alpha {
                alpha = score;
                bound = Bound::Exact;
            }
        }
        self.stack.truncate(first);

        // 11. Transposition-table store. A fail-low has no best move of its own.
        debug_assert!(-Score::INFINITY < best && (bound != Bound::Lower || best >= beta));
        if let (Bound::Upper, Some(entry)) = (bound, stored) {
            best_move = entry.best;
        }
        if uses_table {
            self.table.put(key, ply, Entry { score: best, bound, depth, best: best_move });
        }
        Ok(best)
    }

    #[inline(always)]
    fn push_moves(&mut self, board: &B, moves: B::Bits, depth: u32, table_move: Cell) {
        for cell in moves.cells() {
            let history = self.history.get(board.side(), cell);
            let priority = match depth {
                _ if cell == table_move => i32::MAX,
                POLICY_DEPTH.. => self.state.policy(board, cell, self.root) + history / 64,
                _ => history,
            };
            self.stack.push((priority, cell));
        }
    }

    /// Brings the best of the remaining moves to `index`. Most nodes end long before a full sort would pay.
    #[inline(always)]
    fn pick_next(&mut self, index: usize) -> Cell {
        let rest = &mut self.stack[index..];
        let mut best = 0;
        let mut highest = rest[0].0;
        for (other, &(priority, _)) in rest.iter().enumerate().skip(1) {
            (best, highest) = std::hint::select_unpredictable(priority > highest, (other, priority), (best, highest));
        }
        rest.swap(0, best);
        rest[0].1
    }

    /// Credits the move at `cutoff`, and blames those tried before it.
    #[inline(always)]
    fn update_history(&mut self, side: Side, first: usize, cutoff: usize, depth: u32) {
        let bonus = (depth * depth).min(400) as i32 * 4;
        for index in first..=cutoff {
            self.history.update(side, self.stack[index].1, if index == cutoff { bonus } else { -bonus });
        }
    }
}

/// How many plies shallower to try a move first, when `tried` others have come before it.
#[inline(always)]
fn late_move_reduction(depth: u32, tried: u32) -> u32 {
    if depth < 3 || tried < 3 { 0 } else { (depth.ilog2() * tried.ilog2()).div_ceil(3).min(depth - 2) }
}
