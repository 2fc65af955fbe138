//! The loop over a node's moves, in the order of the policy.

use inarow_platform::{Cpu, Mark, OutOfBudget};

use super::{Depth, Node, PLY, SelectiveSearch};
use crate::eval::five::{BIT, Ranked, Tuning};
use crate::patterns::{Point, Threat};
use crate::score::Score;

/// History blames at most so many of the moves that came before a cut-off.
const MOST_BLAMED: usize = 8;
/// From this depth, a thread leaves until last a move that another is searching.
const SHARING_DEPTH: Depth = PLY;

/// The best that a node has found so far.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub score: Score,
    pub point: Point,
}

impl Best {
    #[inline(always)]
    pub fn improve(&mut self, score: Score, point: Point) {
        if score > self.score {
            *self = Self { score, point };
        }
    }
}

/// Another thread is searching the move.
pub(super) struct Taken;

impl<'a, C: Cpu> SelectiveSearch<'a, C> {
    /// Searches the moves but for the table's, which gave `best`, and the excluded one. `value` is the static evaluation.
    #[inline(always)]
    pub(super) fn search_moves(
        &mut self,
        mut node: Node,
        value: Score,
        is_improving: bool,
        is_threatened: bool,
        table_move: Option<Point>,
        mut best: Best,
    ) -> Result<Best, OutOfBudget> {
        debug_assert!(node.depth > 0 && best.score < node.beta);
        let is_pv = node.is_pv();
        let skipped = table_move.unwrap_or(node.excluded);

        // Step 12. Move generation and ordering: the policy's logits, corrected by killers and history.
        let first = self.stack.len();
        let points = if is_threatened { self.board.defences() } else { self.board.near_stones() };
        self.net.rank(&self.board, &points, is_threatened, &mut self.stack);
        self.history.adjust(&mut self.stack[first..], &self.board, node.ply, &self.tuning);
        let certainty = Ranked::certainty(&self.stack[first..]);
        // The moves that are put off go on the stack above these.
        let mut fresh = first..self.stack.len();
        let mut next_put_off = fresh.end;

        // Whether every move that might hold gets searched. Only then can a loss be certain.
        let mut is_complete = is_threatened || self.stack.len() - first == self.board.empty_count as usize;
        let mut leader = table_move;
        // The skipped move shares the blame for a later cut-off. With none, that falls on `NOWHERE`.
        let mut tried = [skipped; MOST_BLAMED];
        let mut tried_count = 1;
        loop {
            let best_fresh = Ranked::take_best(&mut self.stack[fresh.clone()]);
            let Some(ranked) = best_fresh.or_else(|| self.stack.get(next_put_off).copied()) else { break };
            next_put_off += usize::from(best_fresh.is_none());
            let point = ranked.point();
            if point == skipped || !self.may_try(point, node.ply) || !self.board.is_legal(point) {
                continue;
            }
            let surprise = certainty - ranked.logit();
            debug_assert!(surprise >= 0);
            let is_late = point != *leader.get_or_insert(point);
            let tuning = &self.tuning;

            // Step 13. Late-move pruning, by surprise. While every move loses it looks further, and against a threat to the end.
            let is_losing = best.score.looks_lost();
            let shortfall = (node.alpha - value).clamp(0, 512);
            let leeway = if is_losing { tuning.losing_surprise } else { -shortfall * tuning.shortfall_surprise / 256 };
            let most_surprise = tuning.pruning_surprise + tuning.pruning_a_ply * node.depth / PLY + leeway;
            if is_late && surprise > most_surprise && !(is_losing && is_threatened) {
                is_complete = false;
                fresh.end = first;
                continue;
            }

            // Threads share out the moves, but for a first that is likely to be the only one needed.
            let may_wait = best_fresh.is_some() && (is_late || !(is_pv || node.is_cut_node));
            let Ok(_mark) = self.mark(point, node.depth, may_wait) else {
                self.stack.push(ranked);
                continue;
            };

            // Step 14. Late-move reductions, by surprise, the kind of node, and how far its value falls short.
            let next_depth = self.depth_after(point, node.depth, is_threatened);
            let reduction = is_late.then(|| {
                let reduction = surprise_reduction(tuning, node.depth, surprise)
                    + i32::from(node.is_cut_node) * tuning.cut_node_reduction
                    + i32::from(!is_improving) * tuning.stalling_reduction
                    - i32::from(is_pv) * tuning.pv_node_extension
                    + shortfall * tuning.shortfall_reduction / 256;
                reduction.clamp(0, next_depth.max(1) - 1)
            });

            // Step 15. Principal-variation search: the first move gets the whole window, and the others are scouted.
            node.alpha = node.alpha.max(best.score);
            let score = match reduction {
                None => self.search_move(point, node.child(next_depth))?,
                Some(reduction) => self.scout_move(point, node, next_depth, reduction)?,
            };
            debug_assert!(-Score::INFINITY < score && score < Score::INFINITY);
            best.improve(score, point);

            // Step 16. Beta cut-off, which history and the killers learn from.
            if score >= node.beta {
                self.history.reward(point, &tried[..tried_count], &self.board, &node, &self.tuning);
                break;
            }
            if tried_count < MOST_BLAMED {
                tried[tried_count] = point;
                tried_count += 1;
            }
        }
        self.stack.truncate(first);

        if best.score == -Score::INFINITY {
            // Every point near the stones is forbidden or excluded.
            best.score = node.alpha.undecided();
        } else if !is_complete {
            best.score = best.score.unproven();
        }
        Ok(best)
    }

    /// Tells other threads that this one has a move, if the move is one that may be shared out.
    #[inline(always)]
    pub(super) fn mark(&self, point: Point, depth: Depth, may_wait: bool) -> Result<Option<Mark<'a>>, Taken> {
        let busy = self.busy.filter(|_| may_wait && depth >= SHARING_DEPTH);
        busy.map(|busy| busy.mark(self.board.key_after(point)).ok_or(Taken)).transpose()
    }

    /// The depth that is left after a move. A four has a cost of its own, and an answer to a threat is extended.
    #[inline(always)]
    pub(super) fn depth_after(&self, point: Point, depth: Depth, is_threatened: bool) -> Depth {
        if self.board.makes(point, Threat::Four) {
            return depth - self.tuning.four_cost;
        }
        depth - PLY + i32::from(is_threatened) * self.tuning.threat_extension
    }

    /// The score of a move, for the side that makes it.
    #[inline(always)]
    pub(super) fn search_move(&mut self, point: Point, child: Node) -> Result<Score, OutOfBudget> {
        self.table.prefetch(self.board.key_after(point));
        self.make(point);
        let score = -self.search(child)?;
        self.undo();
        Ok(score)
    }

    /// The score of a move that is expected not to beat alpha, by ever dearer searches for as long as it does.
    #[inline(always)]
    pub(super) fn scout_move(
        &mut self,
        point: Point,
        node: Node,
        depth: Depth,
        reduction: Depth,
    ) -> Result<Score, OutOfBudget> {
        debug_assert!(reduction >= 0);
        self.table.prefetch(self.board.key_after(point));
        self.make(point);
        // A null window at the reduced depth.
        let mut score = -self.search(node.scout(depth - reduction))?;
        // A null window at the full depth. A certain win needs no second look.
        if score > node.alpha && reduction > 0 && !score.is_win() {
            score = -self.search(Node { is_cut_node: !node.is_cut_node, ..node.scout(depth) })?;
        }
        // The whole window.
        if score > node.alpha && score < node.beta {
            score = -self.search(node.child(depth))?;
        }
        self.undo();
        Ok(score)
    }
}

/// How much shallower a move's surprise makes its first search.
#[inline(always)]
pub(super) fn surprise_reduction(tuning: &Tuning, depth: Depth, surprise: i32) -> Depth {
    let rate = tuning.reduction_a_bit + tuning.reduction_growth * depth / (4 * PLY);
    (surprise - tuning.free_surprise).max(0) * rate / (4 * BIT)
}
