//! The selective search: principal-variation search in which a move costs more depth the more it surprises the policy.
//!
//! It leaves moves out, so it keeps two kinds of win apart. A node is lost for certain only if all its moves were searched or
//! are shown by the rules to lose. Otherwise the loss is only likely, and has a score of its own.

use inarow_platform::{Cpu, Meter, OutOfBudget};

use super::board::{FiveBoard, NOWHERE, Point};
use super::history::MoveHistory;
use super::moves::Tactics;
use super::net::{BIT, Net, Ranked};
use super::shape::threat;
use super::tuning::Tuning;
use super::vcf::Vcf;
use crate::search::{Bound, DECISIVE, Entry, INFINITY, TranspositionTable, WIN};

/// The score of a likely win, less its plies from the root.
const LIKELY_WIN: i32 = 30_000;
/// Every score at least this far from 0 is a win or a loss, likely or certain.
pub(super) const DECIDED: i32 = LIKELY_WIN - 1000;
/// Depth is counted in fractions of a ply.
pub(super) const PLY: i32 = 16;
const MOST_PLIES: u32 = 150;

const NULL_MOVE_DEPTH: i32 = 3 * PLY;
const SINGULAR_DEPTH: i32 = 6 * PLY;
/// From this depth, a node with no move in the table is searched a ply less deep.
const ITERATIVE_REDUCTION_DEPTH: i32 = 5 * PLY;
/// The table counts depth in steps of this, to fit a byte.
const TABLE_DEPTH_STEP: i32 = 4;

/// One thread's search.
pub(super) struct Selective<'a, C> {
    pub cpu: C,
    pub board: FiveBoard,
    pub net: Net<'a>,
    pub tuning: Tuning,
    history: MoveHistory,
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
        let (tuning, history) = (net.tuning, MoveHistory::new());
        let vcf = Vcf::quick(tuning.vcf_effort as u32);
        Self { cpu, board, net, tuning, history, vcf, table, meter, stack: Vec::with_capacity(4096) }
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
            && (entry.depth as i32 >= depth / TABLE_DEPTH_STEP || entry.is_decisive())
            && entry.bound != if entry.score >= beta { Bound::Upper } else { Bound::Lower }
        {
            return Ok(entry.score);
        }

        // 4. Static evaluation, which a stored bound may correct, and reverse futility pruning.
        let mut value = self.net.value(&self.board);
        if let Some(entry) = stored.filter(|entry| entry.score.abs() < DECIDED)
            && entry.bound != if entry.score > value { Bound::Upper } else { Bound::Lower }
        {
            value = entry.score;
        }
        let Tuning { futility_base, futility_a_ply, razor_base, razor_a_ply, .. } = self.tuning;
        let may_prune = !is_pv && excluded == NOWHERE && beta.abs() < DECIDED;
        if (depth <= 0 && value >= beta)
            || (may_prune && !is_threatened && value - futility_base - futility_a_ply * depth / PLY >= beta)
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
        if depth <= 0 || ply >= MOST_PLIES || (may_prune && value + razor_base + razor_a_ply * depth / PLY < alpha) {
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
            let score = -self.search(window.child(depth - self.tuning.null_move_reduction - depth / 4))?;
            self.undo();
            if score >= beta {
                return Ok(if score < DECIDED { score } else { beta });
            }
        }

        // 8. Internal iterative reduction.
        let table_move = stored.map(|entry| entry.best as Point).filter(|&point| self.board.is_legal(point));
        if table_move.is_none() && depth >= ITERATIVE_REDUCTION_DEPTH && excluded == NOWHERE {
            window.depth -= PLY;
        }

        // 9. The table's move, before any others are listed. Singular extension, if none of them comes close to it.
        let mut best = (if is_threatened { (ply + 4) as i32 - WIN } else { -INFINITY }, NOWHERE);
        if let (Some(point), Some(entry)) = (table_move, stored) {
            let mut extension = 0;
            if depth >= SINGULAR_DEPTH
                && entry.bound != Bound::Upper
                && entry.depth as i32 * TABLE_DEPTH_STEP >= depth - 3 * PLY
                && entry.score.abs() < DECIDED
            {
                let bar = entry.score - self.tuning.singular_margin * depth / PLY;
                match self.search(Window { alpha: bar - 1, beta: bar, depth: depth / 2, excluded: point, ..window })? {
                    score if score < bar => extension = self.tuning.singular_extension,
                    _ if bar >= beta => return Ok(bar),
                    _ => {}
                }
            }
            let next_depth = self.depth_after(point, window.depth, is_threatened) + extension;
            best = best.max((self.try_in_turn(point, window, next_depth, None)?, point));
        }
        if best.0 < beta {
            best = self.search_moves(window, value, is_threatened, table_move.unwrap_or(excluded), best)?;
        } else if best.1 != NOWHERE {
            self.history.reward(best.1, &[], self.board.side(), ply, depth, &self.tuning);
        }

        // 10. Transposition-table store. A fail-low has no best move of its own.
        let (score, best_move) = best;
        if excluded == NOWHERE {
            let bound =
                [Bound::Upper, Bound::Exact, Bound::Lower][usize::from(score > alpha) + usize::from(score >= beta)];
            let best_move = if bound == Bound::Upper { table_move.unwrap_or(NOWHERE) } else { best_move };
            let depth = (depth / TABLE_DEPTH_STEP).min(255) as u32;
            self.store(key, ply, Entry { score, bound, depth, best: best_move as u32 });
        }
        Ok(score)
    }

    /// The depth that is left after a move. An answer to a threat is extended.
    #[inline(always)]
    fn depth_after(&self, point: Point, depth: i32, is_threatened: bool) -> i32 {
        if self.board.threats(point, self.board.side()) & threat::FOUR != 0 {
            return depth - self.tuning.four_cost;
        }
        depth - PLY + i32::from(is_threatened) * self.tuning.threat_extension
    }

    /// Searches the moves other than `done`, in the policy's order, and returns the best score with its move.
    #[inline(always)]
    fn search_moves(
        &mut self,
        mut window: Window,
        value: i32,
        is_threatened: bool,
        done: Point,
        mut best: (i32, Point),
    ) -> Result<(i32, Point), OutOfBudget> {
        let first = self.stack.len();
        let points = if is_threatened { self.board.defences() } else { self.board.near_stones() };
        self.net.rank(&self.board, &points, is_threatened, &mut self.stack);
        self.history.adjust(&mut self.stack[first..], self.board.side(), window.ply, &self.tuning);
        let certainty = Ranked::certainty(&self.stack[first..]);
        let mut is_complete = is_threatened || self.stack.len() - first == self.board.empty_count as usize;
        let (is_pv, mut has_searched) = (window.beta > window.alpha + 1, done != NOWHERE && done != window.excluded);
        let (mut tried, mut tries) = ([done as u16; 8], 1);
        while let Some(ranked) = Ranked::take_best(&mut self.stack[first..]) {
            let (point, surprise) = (ranked.point(), certainty - ranked.logit());
            if point == done || !self.board.is_legal(point) {
                continue;
            }
            // Late-move pruning by the policy. While every move loses, it looks further for a defence.
            let is_losing = best.0 <= -DECIDED;
            let (tuning, next_depth) = (&self.tuning, self.depth_after(point, window.depth, is_threatened));
            let allowed = tuning.pruning_surprise
                + tuning.pruning_a_ply * window.depth / PLY
                + i32::from(is_losing) * tuning.losing_surprise;
            if has_searched && surprise > allowed && !(is_losing && is_threatened) {
                is_complete = false;
                break;
            }
            // Late-move reductions by the policy.
            let reduction = has_searched.then(|| {
                let reduction = reduction(tuning, window.depth, surprise)
                    + i32::from(window.is_cut) * tuning.cut_node_reduction
                    - i32::from(is_pv) * tuning.pv_node_extension
                    + (window.alpha - value).clamp(0, 512) * tuning.shortfall_reduction / 256;
                reduction.clamp(0, next_depth.max(1) - 1)
            });
            window.alpha = window.alpha.max(best.0);
            let score = self.try_in_turn(point, window, next_depth, reduction)?;
            has_searched = true;
            if score > best.0 {
                best = (score, point);
            }
            if score >= window.beta {
                self.history.reward(point, &tried[..tries], self.board.side(), window.ply, window.depth, &self.tuning);
                break;
            } else if tries < tried.len() {
                (tried[tries], tries) = (point as u16, tries + 1);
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
    pub fn principal_variation(&mut self, first: Point, depth: u32) -> Vec<Point> {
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
pub(super) fn reduction(tuning: &Tuning, depth: i32, surprise: i32) -> i32 {
    let a_bit = tuning.reduction_a_bit + tuning.reduction_growth * depth / (4 * PLY);
    (surprise - tuning.free_surprise).max(0) * a_bit / (4 * BIT)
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
