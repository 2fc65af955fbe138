//! The selective search: principal-variation search in which a move costs more depth the more it surprises the policy.
//!
//! It leaves moves out, so it keeps two kinds of win apart. A node is lost for certain only if all its moves were searched or
//! are shown by the rules to lose. Otherwise the loss is only likely, and has a score of its own.

use super::board::{FiveBoard, NOWHERE, Point};
use super::moves::Tactics;
use super::net::{BIT, Net, Ranked};
use super::vcf::Vcf;
use crate::platform::{Cpu, Meter, OutOfBudget};
use crate::search::{Bound, DECISIVE, Entry, INFINITY, TranspositionTable, WIN};

/// The score of a likely win, less its plies from the root.
const LIKELY_WIN: i32 = 30_000;
/// Every score at least this far from 0 is a win or a loss, likely or certain.
pub(super) const DECIDED: i32 = LIKELY_WIN - 1000;
/// Depth is counted in fractions of a ply.
pub(super) const PLY: i32 = 4;
const MOST_PLIES: u32 = 150;

// Margins are in points of score, depths in fractions of a ply, and surprise in fractions of a bit.
const VCF_EFFORT: i32 = 24;
const FUTILITY_A_PLY: i32 = 60;
const FUTILITY_BASE: i32 = 40;
const RAZOR_A_PLY: i32 = 120;
const RAZOR_BASE: i32 = 100;
const NULL_MOVE_DEPTH: i32 = 12;
const NULL_MOVE_REDUCTION: i32 = 12;
const THREAT_EXTENSION: i32 = 2;
const FREE_SURPRISE: i32 = 64;
const REDUCTION_A_BIT: i32 = 24;
const REDUCTION_GROWTH: i32 = 8;
const PRUNING_SURPRISE: i32 = 256;
const PRUNING_A_PLY: i32 = 40;
const LOSING_SURPRISE: i32 = 256;
const CUT_NODE_REDUCTION: i32 = 2;
const NO_TABLE_MOVE_REDUCTION: i32 = 4;
const SINGULAR_DEPTH: i32 = 28;
const SINGULAR_MARGIN: i32 = 8;
const SINGULAR_EXTENSION: i32 = 4;

/// One thread's search.
pub(super) struct Selective<'a, C> {
    pub cpu: C,
    pub board: FiveBoard,
    pub net: Net<'a>,
    vcf: Vcf,
    table: &'a TranspositionTable,
    pub meter: Meter<'a>,
    /// The moves of every node on the current path.
    stack: Vec<Ranked>,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: u32,
    /// Whether it is expected to fail high.
    pub is_cut: bool,
    /// A move to do without, in a test of whether that move is singular.
    pub excluded: Point,
}

impl Window {
    /// The window of a child, at a depth of its own.
    #[inline(always)]
    pub fn child(self, depth: i32) -> Self {
        let is_cut = !self.is_cut && self.beta == self.alpha + 1;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, is_cut, excluded: NOWHERE }
    }

    /// The null window of a child that is expected not to beat alpha.
    #[inline(always)]
    pub fn scout(self, depth: i32) -> Self {
        Self { is_cut: true, ..Self { beta: self.alpha + 1, ..self }.child(depth) }
    }
}

impl<'a, C: Cpu> Selective<'a, C> {
    pub fn new(cpu: C, board: FiveBoard, net: Net<'a>, table: &'a TranspositionTable, meter: Meter<'a>) -> Self {
        Self { cpu, board, net, vcf: Vcf::quick(VCF_EFFORT as u32), table, meter, stack: Vec::with_capacity(4096) }
    }

    /// One copy of this long code serves every caller, and is compiled for the instruction set.
    pub fn make(&mut self, point: Point) {
        self.cpu.run(
            #[inline(always)]
            || self.board.make(point),
        );
    }

    pub fn undo(&mut self) {
        self.cpu.run(
            #[inline(always)]
            || self.board.undo(),
        );
    }

    #[inline(always)]
    pub fn win_by_fours(&mut self) -> Result<Option<(Point, u32)>, OutOfBudget> {
        self.vcf.win(self.cpu, &mut self.board, &mut self.meter)
    }

    /// The move that the table has for this position, if it is legal.
    pub fn remembered_move(&self) -> Option<Point> {
        self.table.get(self.board.key(), 0).map(|entry| entry.best as Point).filter(|&point| self.board.is_legal(point))
    }

    /// The score of a move for the side that makes it, in the child's window.
    #[inline(always)]
    pub fn try_move(
        &mut self,
        point: Point,
        first: Window,
        mut again: impl FnMut(i32) -> Option<Window>,
    ) -> Result<i32, OutOfBudget> {
        self.table.prefetch(self.board.key_after(point));
        self.make(point);
        let mut score = -self.search(first)?;
        while let Some(window) = again(score) {
            score = -self.search(window)?;
        }
        self.undo();
        Ok(score)
    }

    /// Scouts a later move at a reduced depth, then at the full one, then with the whole window, for as long as it beats alpha.
    #[inline(always)]
    pub fn try_in_turn(
        &mut self,
        point: Point,
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Result<i32, OutOfBudget> {
        let Some(mut reduction) = reduction else { return self.try_move(point, window.child(depth), |_| None) };
        let mut is_scouting = true;
        self.try_move(point, window.scout(depth - reduction), |score| {
            if score > window.alpha && score < DECISIVE && std::mem::take(&mut reduction) > 0 {
                return Some(Window { is_cut: !window.is_cut, ..window.scout(depth) });
            }
            (std::mem::take(&mut is_scouting) && score > window.alpha && score < window.beta)
                .then(|| window.child(depth))
        })
    }

    pub fn search(&mut self, window: Window) -> Result<i32, OutOfBudget> {
        self.cpu.run(
            #[inline(always)]
            || self.node(window),
        )
    }

    #[inline(always)]
    fn node(&mut self, mut window: Window) -> Result<i32, OutOfBudget> {
        let Window { alpha, beta, depth, ply, excluded, .. } = window;
        debug_assert!(-INFINITY <= alpha && alpha < beta && beta <= INFINITY);
        self.meter.tick()?;

        // 1. Threats. A forced block costs no depth.
        let is_threatened = match self.board.tactics() {
            Tactics::Win { plies, .. } => return Ok(WIN - (ply + plies) as i32),
            Tactics::Lost => return Ok((ply + 2) as i32 - WIN),
            Tactics::Drawn => return Ok(0),
            Tactics::Forced(block) => return self.try_move(block, window.child(depth), |_| None),
            tactics => tactics == Tactics::Threatened,
        };

        // 2. Mate-distance pruning.
        let quickest = WIN - ply as i32 - 1;
        if alpha >= quickest || beta <= -quickest {
            return Ok(if alpha >= quickest { quickest } else { -quickest });
        }

        // 3. Transposition-table cut-off, outside the principal variation.
        let (key, is_pv) = (self.board.key(), beta > alpha + 1);
        let stored = self.table.get(key, ply).filter(|_| excluded == NOWHERE);
        let stored = stored.map(|entry| Entry { score: shift_likely(entry.score, -(ply as i32)), ..entry });
        if let Some(entry) = stored
            && !is_pv
            && (entry.depth as i32 >= depth || entry.is_decisive())
            && entry.bound != if entry.score >= beta { Bound::Upper } else { Bound::Lower }
        {
            return Ok(entry.score);
        }

        // 4. Static evaluation, and reverse futility pruning.
        let value = self.net.value(&self.board);
        let may_prune = !is_pv && excluded == NOWHERE && beta.abs() < DECIDED;
        if (depth <= 0 && value >= beta)
            || (may_prune && !is_threatened && value - FUTILITY_BASE - FUTILITY_A_PLY * depth / PLY >= beta)
        {
            return Ok(value);
        }

        // 5. Quiescence: a search of fours, on the first visit.
        if (stored.is_none() || depth <= 0)
            && excluded == NOWHERE
            && let Some((first, plies)) = self.win_by_fours()?
        {
            let score = WIN - (ply + plies) as i32;
            self.store(key, ply, Entry { score, bound: Bound::Lower, depth: 0, best: first as u32 });
            return Ok(score);
        }

        // 6. The horizon, and razoring.
        if depth <= 0 || ply >= MOST_PLIES || (may_prune && value + RAZOR_BASE + RAZOR_A_PLY * depth / PLY < alpha) {
            return Ok(value);
        }

        // 7. Null-move pruning.
        if may_prune
            && !is_threatened
            && depth >= NULL_MOVE_DEPTH
            && value >= beta
            && self.board.last_move(0) != NOWHERE
        {
            self.board.pass();
            let score = -self.search(window.child(depth - NULL_MOVE_REDUCTION - depth / 4))?;
            self.undo();
            if score >= beta {
                return Ok(if score < DECIDED { score } else { beta });
            }
        }

        // 8. Internal iterative reduction, and the extension of a threat.
        let table_move = stored.map(|entry| entry.best as Point).filter(|&point| self.board.is_legal(point));
        if table_move.is_none() && depth >= 5 * PLY && excluded == NOWHERE {
            window.depth -= NO_TABLE_MOVE_REDUCTION;
        }
        let next_depth = window.depth - PLY + if is_threatened { THREAT_EXTENSION } else { 0 };

        // 9. The table's move, before any others are listed. Singular extension, if none of them comes close to it.
        let mut best = (if is_threatened { (ply + 4) as i32 - WIN } else { -INFINITY }, NOWHERE);
        if let (Some(point), Some(entry)) = (table_move, stored) {
            let mut extension = 0;
            if depth >= SINGULAR_DEPTH
                && entry.bound != Bound::Upper
                && entry.depth as i32 >= depth - 3 * PLY
                && entry.score.abs() < DECIDED
            {
                let bar = entry.score - SINGULAR_MARGIN * depth / PLY;
                match self.search(Window { alpha: bar - 1, beta: bar, depth: depth / 2, excluded: point, ..window })? {
                    score if score < bar => extension = SINGULAR_EXTENSION,
                    _ if bar >= beta => return Ok(bar),
                    _ => {}
                }
            }
            best = best.max((self.try_in_turn(point, window, next_depth + extension, None)?, point));
        }
        if best.0 < beta {
            best = self.search_moves(window, next_depth, is_threatened, table_move.unwrap_or(excluded), best)?;
        }

        // 10. Transposition-table store. A fail-low has no best move of its own.
        let (score, best_move) = best;
        if excluded == NOWHERE {
            let bound =
                [Bound::Upper, Bound::Exact, Bound::Lower][usize::from(score > alpha) + usize::from(score >= beta)];
            let best_move = if bound == Bound::Upper { table_move.unwrap_or(NOWHERE) } else { best_move };
            self.store(key, ply, Entry { score, bound, depth: depth.min(255) as u32, best: best_move as u32 });
        }
        Ok(score)
    }

    /// Searches the moves other than `done`, in the policy's order, and returns the best score with its move.
    #[inline(always)]
    fn search_moves(
        &mut self,
        mut window: Window,
        next_depth: i32,
        is_threatened: bool,
        done: Point,
        mut best: (i32, Point),
    ) -> Result<(i32, Point), OutOfBudget> {
        let first = self.stack.len();
        let points = if is_threatened { self.board.defences() } else { self.board.near_stones() };
        self.net.rank(&self.board, &points, is_threatened, &mut self.stack);
        let certainty = Ranked::certainty(&self.stack[first..]);
        let mut is_complete = is_threatened || self.stack.len() - first == self.board.empty_count as usize;
        let (is_pv, mut has_searched) = (window.beta > window.alpha + 1, done != NOWHERE && done != window.excluded);
        while let Some(ranked) = Ranked::take_best(&mut self.stack[first..]) {
            let (point, surprise) = (ranked.point(), certainty - ranked.logit());
            if point == done || !self.board.is_legal(point) {
                continue;
            }
            // Late-move pruning by the policy. While every move loses, it looks further for a defence.
            let is_losing = best.0 <= -DECIDED;
            let allowed =
                PRUNING_SURPRISE + PRUNING_A_PLY * window.depth / PLY + if is_losing { LOSING_SURPRISE } else { 0 };
            if has_searched && surprise > allowed && !(is_losing && is_threatened) {
                is_complete = false;
                break;
            }
            // Late-move reductions by the policy.
            let reduction = has_searched.then(|| {
                let bonus = if window.is_cut {
                    CUT_NODE_REDUCTION
                } else if is_pv {
                    -PLY / 2
                } else {
                    0
                };
                (reduction(window.depth, surprise) + bonus).clamp(0, next_depth.max(1) - 1)
            });
            window.alpha = window.alpha.max(best.0);
            let score = self.try_in_turn(point, window, next_depth, reduction)?;
            has_searched = true;
            if score > best.0 {
                best = (score, point);
            }
            if score >= window.beta {
                break;
            }
        }
        self.stack.truncate(first);
        Ok(match best.0 {
            // Every point near the stones is forbidden or excluded.
            score if score == -INFINITY => (window.alpha.clamp(1 - DECIDED, DECIDED - 1), NOWHERE),
            score if !is_complete => (unproven(score), best.1),
            _ => best,
        })
    }

    #[inline(always)]
    fn store(&self, key: u64, ply: u32, entry: Entry) {
        self.table.put(key, ply, Entry { score: shift_likely(entry.score, ply as i32), ..entry });
    }

    /// The best line after `first`, as far as the table remembers it and then as far as it is forced.
    pub fn principal_variation(mut self, first: Point, depth: u32) -> Vec<Point> {
        let mut line = vec![first];
        self.make(first);
        loop {
            let remembered =
                self.table.get(self.board.key(), 0).filter(|entry| line.len() <= depth as usize || entry.is_decisive());
            let next = match (self.board.tactics(), remembered) {
                (Tactics::Win { first, plies: 1 }, _) => return [line, vec![first]].concat(),
                (Tactics::Win { first, .. } | Tactics::Forced(first), _) => first,
                (Tactics::Threatened | Tactics::Quiet, Some(entry)) if self.board.is_legal(entry.best as Point) => {
                    entry.best as Point
                }
                _ => return line,
            };
            line.push(next);
            self.make(next);
        }
    }
}

/// How much shallower to try a move first.
#[inline(always)]
pub(super) fn reduction(depth: i32, surprise: i32) -> i32 {
    (surprise - FREE_SURPRISE).max(0) * (REDUCTION_A_BIT + REDUCTION_GROWTH * depth / (4 * PLY)) / (16 * BIT)
}

/// The score of a node that left moves out, any of which might have held.
#[inline(always)]
pub(super) fn unproven(score: i32) -> i32 {
    if score <= -DECISIVE { score + WIN - LIKELY_WIN } else { score }
}

/// Like certain wins, likely ones are stored as counted from their own position.
#[inline(always)]
fn shift_likely(score: i32, plies: i32) -> i32 {
    if (DECIDED..DECISIVE).contains(&score.abs()) { score + score.signum() * plies } else { score }
}
