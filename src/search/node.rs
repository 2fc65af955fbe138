//! The engine below the root: principal-variation search with reductions for late moves.
//!
//! Moves are reduced but never dropped unless they provably lose, so a winning score is a forced win.

use super::table::{Bound, Entry, Table};
use super::{DECISIVE, Evaluate, INFINITY, MAX_DEPTH, Request, WIN, final_score};
use crate::platform::{Cpu, Meter, OutOfBudget, sort_short};
use crate::rules::{Bits, Cell, Outlook, Side, Threats};

/// From this depth on, evaluating every child costs less than the better order saves.
const SHALLOW_LOOK_DEPTH: u32 = 4;
const HISTORY_LIMIT: i32 = 1 << 14;
const NO_MOVE: Cell = 0x1ff;

/// One thread's state.
pub(super) struct Searcher<'a, B: Threats, E, C> {
    cpu: C,
    evaluation: &'a E,
    table: &'a Table,
    request: &'a Request<'a>,
    pub meter: Meter<'a>,
    root: Side,
    /// Keeps apart the entries of other games and of the other side, for whom scores may differ.
    salt: u64,
    /// How well each cell has served each side.
    history: [[i32; 512]; 2],
    /// The moves of every node on the current path, each with its priority.
    stack: Vec<(i32, Cell)>,
    board: std::marker::PhantomData<B>,
}

impl<'a, B: Threats, E: Evaluate<B>, C: Cpu> Searcher<'a, B, E, C> {
    pub fn new(cpu: C, board: &B, evaluation: &'a E, table: &'a Table, request: &'a Request, meter: Meter<'a>) -> Self {
        let grid = board.grid();
        let mut central = [0; 512];
        for cell in grid.cells.cells() {
            central[cell as usize] = grid.lines_through(cell) as i32;
        }
        let rules = (grid.game.id() << 1) | board.side() as u32;
        Self {
            cpu,
            evaluation,
            table,
            request,
            meter,
            root: board.side(),
            salt: grid.cells.digest(u64::from(rules) << 32),
            history: [central; 2],
            stack: Vec::with_capacity(1024),
            board: std::marker::PhantomData,
        }
    }

    /// Root moves in the order that they look best.
    pub fn by_shallow_look(&self, board: &B, moves: &[Cell]) -> Vec<Cell> {
        let mut order = moves.to_vec();
        sort_short(&mut order, |&cell| (-self.shallow_look(board, cell), -self.history[0][cell as usize]));
        order
    }

    /// The best line after `first`, as far as the table remembers it.
    pub fn line(&self, board: &B, first: Cell, depth: u32) -> Vec<Cell> {
        let (mut line, mut board) = (vec![first], board.play(first));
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

    /// Searches a child for its parent. The window and sign flip only if the side to move has changed.
    #[inline(always)]
    pub fn child(
        &mut self,
        parent: &B,
        child: &B,
        depth: u32,
        ply: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfBudget> {
        let (sign, alpha, beta) = if child.side() == parent.side() { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        let score = self.cpu.run(
            #[inline(always)]
            || self.node(child, depth, ply, alpha, beta),
        );
        Ok(sign * score?)
    }

    #[inline(always)]
    fn node(&mut self, board: &B, depth: u32, ply: u32, mut alpha: i32, beta: i32) -> Result<i32, OutOfBudget> {
        self.meter.tick()?;
        if let Some(outcome) = board.outcome() {
            return Ok(final_score(outcome, board.side(), ply));
        }
        let key = board.key();
        if B::CYCLIC && (ply >= self.request.plies_left || self.request.drawn.contains(&key)) {
            return Ok(0);
        }
        let key = key ^ self.salt;
        // On a board of one word, searching the last ply again is quicker than waiting for memory.
        let uses_table = depth > u32::from(B::Bits::CAPACITY == 64);
        if uses_table {
            self.table.prefetch(key);
        }
        let (moves, mut best) = match board.outlook() {
            Outlook::Win { plies, .. } => return Ok(WIN - (ply + plies) as i32),
            Outlook::Threatened { defences, plies } if !defences.any() => return Ok((ply + plies) as i32 - WIN),
            Outlook::Threatened { defences, plies } => (defences, (ply + plies) as i32 - WIN),
            Outlook::Quiet if !self.request.foresight => (board.moves(), -INFINITY),
            Outlook::Quiet => match board.win_next_turn() {
                // Only a search as deep as this win could find a faster one.
                Some((_, plies)) if plies > depth || WIN - (ply + plies) as i32 >= beta => {
                    return Ok(WIN - (ply + plies) as i32);
                }
                _ => (board.moves(), -INFINITY),
            },
        };
        if depth == 0 || ply >= MAX_DEPTH {
            return Ok(self.estimate(board, board.side()));
        }
        // No win from here can be quicker than one that is already known.
        let quickest = WIN - ply as i32 - 1;
        if alpha >= quickest {
            return Ok(quickest);
        } else if beta <= -quickest {
            return Ok(-quickest);
        }

        let stored = if uses_table { self.table.get(key, ply) } else { None };
        if let Some(entry) = stored
            && beta == alpha + 1
            && (entry.depth >= depth || entry.is_decisive())
            && entry.bound != if entry.score >= beta { Bound::Upper } else { Bound::Lower }
        {
            return Ok(entry.score);
        }

        let first = self.stack.len();
        self.push_moves(board, moves, depth, stored.map_or(NO_MOVE, |entry| entry.best));
        // A forced move costs no depth.
        let next_depth = depth - u32::from(moves.several() || B::CYCLIC);
        let (mut best_move, mut bound) = (NO_MOVE, Bound::Upper);
        for index in first..self.stack.len() {
            let cell = self.pick_next(index);
            let child = board.play(cell);
            let tried = (index - first) as u32;
            let mut score = INFINITY;
            // While every move so far loses, a reduced search would only mistake the next for a defence.
            let reduction = if best > -DECISIVE { reduction(depth, tried) } else { 0 };
            if reduction > 0 {
                score = self.child(board, &child, next_depth - reduction, ply + 1, alpha, alpha + 1)?;
            }
            if score > alpha && tried > 0 {
                score = self.child(board, &child, next_depth, ply + 1, alpha, alpha + 1)?;
            }
            if tried == 0 || (score > alpha && score < beta) {
                score = self.child(board, &child, next_depth, ply + 1, alpha, beta)?;
            }
            if score > best {
                (best, best_move) = (score, cell);
            }
            if score >= beta {
                bound = Bound::Lower;
                self.reward(board.side(), first, index, depth);
                break;
            } else if score > alpha {
                (alpha, bound) = (score, Bound::Exact);
            }
        }
        self.stack.truncate(first);
        let best_move = stored.filter(|_| bound == Bound::Upper).map_or(best_move, |entry| entry.best);
        if uses_table {
            self.table.put(key, ply, Entry { score: best, bound, depth, best: best_move });
        }
        Ok(best)
    }

    #[inline(always)]
    fn estimate(&self, board: &B, side: Side) -> i32 {
        let score = self.evaluation.score(board, self.root);
        if side == self.root { score } else { -score }
    }

    #[inline(always)]
    fn shallow_look(&self, board: &B, cell: Cell) -> i32 {
        let child = board.play(cell);
        match child.outcome() {
            Some(outcome) => final_score(outcome, board.side(), 1),
            None => self.estimate(&child, board.side()),
        }
    }

    #[inline(always)]
    fn push_moves(&mut self, board: &B, moves: B::Bits, depth: u32, favourite: Cell) {
        for cell in moves.cells() {
            let history = self.history[board.side() as usize][cell as usize];
            let priority = match depth {
                _ if cell == favourite => i32::MAX,
                SHALLOW_LOOK_DEPTH.. => self.shallow_look(board, cell) + history / 64,
                _ => history,
            };
            self.stack.push((priority, cell));
        }
    }

    /// Brings the best of the remaining moves to `index`. Most nodes end long before a full sort would pay.
    #[inline(always)]
    fn pick_next(&mut self, index: usize) -> Cell {
        let rest = &mut self.stack[index..];
        let (mut best, mut highest) = (0, rest[0].0);
        for (other, &(priority, _)) in rest.iter().enumerate().skip(1) {
            (best, highest) = std::hint::select_unpredictable(priority > highest, (other, priority), (best, highest));
        }
        rest.swap(0, best);
        rest[0].1
    }

    /// Credits the move at `cutoff`, and blames those tried before it.
    #[inline(always)]
    fn reward(&mut self, side: Side, first: usize, cutoff: usize, depth: u32) {
        let size = (depth * depth).min(400) as i32 * 4;
        for index in first..=cutoff {
            let history = &mut self.history[side as usize][self.stack[index].1 as usize];
            *history += (if index == cutoff { size } else { -size }) - *history * size / HISTORY_LIMIT;
        }
    }
}

impl Entry {
    /// A forced win or loss holds at any depth.
    #[inline(always)]
    fn is_decisive(&self) -> bool {
        (self.score >= DECISIVE && self.bound != Bound::Upper)
            || (self.score <= -DECISIVE && self.bound != Bound::Lower)
    }
}

/// How many plies shallower to try a move first, when `tried` others have come before it.
#[inline(always)]
fn reduction(depth: u32, tried: u32) -> u32 {
    if depth < 3 || tried < 3 { 0 } else { (depth.ilog2() * tried.ilog2()).div_ceil(3).min(depth - 2) }
}
