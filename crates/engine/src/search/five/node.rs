//! One node of the search, step by step.

use inarow_platform::{Busy, Cpu, Meter, OutOfBudget};

use super::history::MoveHistory;
use super::moves::Best;
use super::vcf::{Vcf, Win};
use super::{Depth, PLY};
use crate::eval::five::{Net, Ranked, Tuning};
use crate::patterns::{FiveBoard, Point, PointSet, Tactics};
use crate::score::Score;
use crate::search::{Bound, Entry, TranspositionTable};

/// No move but a forced block is searched further than this from the root.
const MOST_PLIES: u32 = 150;
const ITERATIVE_REDUCTION_DEPTH: Depth = 5 * PLY;
const SINGULAR_DEPTH: Depth = 6 * PLY;
/// The table counts depth in steps of this, to fit a byte.
const TABLE_DEPTH_STEP: Depth = 4;

/// Only the horizon has depth 0.
#[inline(always)]
fn table_depth(depth: Depth) -> u32 {
    (depth.max(0) as u32).div_ceil(TABLE_DEPTH_STEP as u32).min(255)
}

/// One thread's search.
pub(crate) struct SelectiveSearch<'a, C> {
    pub cpu: C,
    pub board: FiveBoard,
    pub net: Net<'a>,
    pub meter: Meter<'a>,
    pub(super) tuning: Tuning,
    pub(super) history: Box<MoveHistory>,
    pub(super) table: &'a TranspositionTable,
    /// None when there is one thread.
    pub(super) busy: Option<&'a Busy>,
    /// The moves of every node on the current path.
    pub(super) stack: Vec<Ranked>,
    /// The value of each node on it that has one.
    values: [Score; MOST_PLIES as usize + 1],
    vcf: Vcf,
    /// The moves that the root leaves out, and the best of the others.
    pub(super) root_tried: PointSet,
    root_best: Point,
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    /// Its distance from the root.
    pub(super) ply: u32,
    /// Whether it is expected to fail high.
    pub(super) is_cut_node: bool,
    /// A move to do without, in a test of whether that move is singular.
    pub(super) excluded: Point,
}

impl Node {
    /// A root with the whole window, to be searched so many plies deep.
    pub fn root(plies: u32) -> Self {
        Self {
            alpha: -Score::INFINITY,
            beta: Score::INFINITY,
            depth: plies as Depth * PLY,
            ply: 0,
            is_cut_node: false,
            excluded: Point::NOWHERE,
        }
    }

    /// Whether it may lie on the principal variation. Every other node has a null window.
    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.beta > self.alpha + 1
    }

    /// A child with this node's whole window.
    #[inline(always)]
    pub(super) fn child(self, depth: Depth) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            is_cut_node: !self.is_cut_node && self.beta == self.alpha + 1,
            excluded: Point::NOWHERE,
        }
    }

    /// A child with a null window, which is expected not to beat alpha.
    #[inline(always)]
    pub(super) fn scout(self, depth: Depth) -> Self {
        let null_window = Self { beta: self.alpha + 1, ..self };
        Self { is_cut_node: true, ..null_window.child(depth) }
    }
}

impl<'a, C: Cpu> SelectiveSearch<'a, C> {
    pub fn new(
        cpu: C,
        board: FiveBoard,
        net: Net<'a>,
        tuning: Tuning,
        history: Box<MoveHistory>,
        table: &'a TranspositionTable,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            cpu,
            board,
            net,
            meter,
            tuning,
            history,
            values: [Score::DRAW; MOST_PLIES as usize + 1],
            table,
            busy: None,
            stack: Vec::with_capacity(4096),
            vcf: Vcf::quick(tuning.vcf_effort as u32),
            root_tried: PointSet::EMPTY,
            root_best: Point::NOWHERE,
        }
    }

    /// The score of the board's position, fail-soft. If the budget runs out, the moves of the path stay on the board.
    pub fn search(&mut self, node: Node) -> Result<Score, OutOfBudget> {
        self.cpu.run(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node: Node) -> Result<Score, OutOfBudget> {
        let Node { alpha, beta, depth, ply, excluded, .. } = node;
        debug_assert!(-Score::INFINITY <= alpha && alpha < beta && beta <= Score::INFINITY);
        let is_singular_test = excluded != Point::NOWHERE;
        debug_assert!(!(is_singular_test && node.is_pv()));
        self.meter.tick()?;

        // Step 1. Tactics: what the rules make certain. A forced block costs no depth.
        let is_threatened = match self.board.tactics() {
            Tactics::Win { plies, .. } => return Ok(Score::win_in(ply + plies)),
            Tactics::Lost => return Ok(Score::loss_in(ply + 2)),
            Tactics::Drawn => return Ok(Score::DRAW),
            Tactics::Forced(block) => return self.search_move(block, node.child(depth)),
            Tactics::Threatened => true,
            Tactics::Quiet => false,
        };

        // Step 2. Mate-distance pruning: no win from here can be quicker than one that is already known.
        let quickest = Score::win_in(ply + 1);
        if alpha >= quickest {
            return Ok(quickest);
        }
        if beta <= -quickest {
            return Ok(-quickest);
        }

        // Step 3. Transposition-table cut-off, outside the principal variation.
        let key = self.board.key();
        let stored = if is_singular_test { None } else { self.probe(key, ply) };
        if let Some(entry) = stored
            && !node.is_pv()
            && (entry.depth >= table_depth(depth) || entry.is_decisive())
            && entry.settles(beta)
        {
            return Ok(entry.score);
        }

        // Step 4. Static evaluation. A stored score is better informed than the network, and costs less.
        let value = match stored {
            Some(entry) if !entry.score.looks_decided() => entry.score,
            _ => self.net.value(&self.board) + self.history.correction(&self.board),
        };
        debug_assert!(!value.looks_decided());
        let is_improving = ply >= 3 && value > self.values[(ply - 2).min(MOST_PLIES) as usize];
        self.values[ply.min(MOST_PLIES) as usize] = value;
        let unsearched = Best { score: value, point: Point::NOWHERE };

        // Step 5. Stand pat at the horizon, and before it reverse futility pruning: the value is too good to fall to beta.
        let may_prune = !node.is_pv() && !is_singular_test && !beta.looks_decided();
        let futility_margin =
            self.tuning.futility_a_ply * depth / PLY - i32::from(is_improving) * self.tuning.improving_margin;
        let stands_pat = depth <= 0 && value >= beta;
        if stands_pat || (may_prune && !is_threatened && value - futility_margin.max(0) >= beta) {
            if stored.is_none() && !is_singular_test {
                self.store(key, ply, 0, Bound::Lower, unsearched);
            }
            return Ok(value);
        }

        // Step 6. Quiescence: a search for a win by fours, the first time that a position gets this far.
        let is_new = !is_singular_test && stored.is_none_or(|entry| entry.depth == 0 && entry.bound == Bound::Lower);
        if is_new
            && let Some(win) = self.win_by_fours()?
            && self.may_try(win.first, ply)
        {
            let score = Score::win_in(ply + win.plies);
            self.store(key, ply, 0, Bound::Lower, Best { score, point: win.first });
            return Ok(score);
        }

        // Step 7. The horizon, and before it razoring: the value is too bad to rise to alpha.
        let razor_margin = self.tuning.razor_base + self.tuning.razor_a_ply * depth / PLY;
        if depth <= 0 || ply >= MOST_PLIES || (may_prune && value + razor_margin < alpha) {
            if is_new {
                self.store(key, ply, 0, Bound::Exact, unsearched);
            }
            return Ok(value);
        }

        // Step 8. Null-move pruning: even a pass holds beta. A win after a pass proves nothing, so it counts only as beta.
        let follows_pass = self.board.last_move(0) == Point::NOWHERE;
        if may_prune && !is_threatened && depth >= self.tuning.null_move_depth && value >= beta && !follows_pass {
            self.board.pass();
            let score = -self.search(node.child(depth - self.tuning.null_move_reduction - depth / 4))?;
            self.undo();
            if score >= beta {
                return Ok(if score.looks_won() { beta } else { score });
            }
        }

        // Step 9. Internal iterative reduction: with no move in the table, the node is unlikely to matter.
        // Its entry still gets the full depth, so that it answers the same question next time.
        let table_move = stored.and_then(|entry| self.legal_move_of(entry)).filter(|&point| self.may_try(point, ply));
        let mut reduced = node;
        if table_move.is_none() && depth >= ITERATIVE_REDUCTION_DEPTH && !is_singular_test {
            reduced.depth -= PLY;
        }

        // The moves that ignore a threat are never searched, and lose within four plies.
        let floor = if is_threatened { Score::loss_in(ply + 4) } else { -Score::INFINITY };
        let mut best = Best { score: floor, point: Point::NOWHERE };
        if let (Some(point), Some(entry)) = (table_move, stored) {
            // Step 10. Singular extension: if no other move comes close to the table's, that one is searched deeper.
            // If instead another beats beta as well, the node is cut off (multi-cut).
            let mut extension = 0;
            if depth >= SINGULAR_DEPTH
                && entry.bound != Bound::Upper
                && entry.depth as Depth * TABLE_DEPTH_STEP >= depth - 3 * PLY
                && !entry.score.looks_decided()
            {
                let bar = entry.score - self.tuning.singular_margin * depth / PLY;
                let others = Node { alpha: bar - 1, beta: bar, depth: depth / 2, excluded: point, ..node };
                if self.search(others)? < bar {
                    extension = self.tuning.singular_extension;
                } else if bar >= beta {
                    return Ok(bar);
                }
            }

            // Step 11. The table's move, which often cuts off before the policy is asked about any other.
            let next_depth = self.depth_after(point, depth, is_threatened) + extension;
            best.improve(self.search_move(point, node.child(next_depth))?, point);
        }

        // Steps 12 to 16. The other moves.
        if best.score < beta {
            best = self.search_moves(reduced, value, is_improving, is_threatened, table_move, best)?;
        } else if best.point != Point::NOWHERE {
            self.history.reward(best.point, &[], &self.board, &node, &self.tuning);
        }
        debug_assert_eq!(self.board.key(), key);

        // Step 17. Transposition-table store, and correction history. A fail-low has no best move of its own.
        if !is_singular_test {
            let mut bound = if best.score >= beta { Bound::Lower } else { Bound::Exact };
            if best.score <= alpha {
                bound = Bound::Upper;
                best.point = table_move.unwrap_or(Point::NOWHERE);
            }
            self.store(key, ply, depth, bound, best);
            // A bound tells of the value's error only if it lies on the far side of it.
            if bound == Bound::Exact || (bound == Bound::Lower) == (best.score > value) {
                self.history.correct(&self.board, &node, best.score.undecided() - value, &self.tuning);
            }
        }
        Ok(best.score)
    }

    /// One copy of this long code serves every caller, and is compiled for the instruction set.
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.board.is_legal(point));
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
    pub fn win_by_fours(&mut self) -> Result<Option<Win>, OutOfBudget> {
        self.vcf.win(self.cpu, &mut self.board, &mut self.meter)
    }

    #[inline(always)]
    fn probe(&self, key: u64, ply: u32) -> Option<Entry> {
        let entry = self.table.get(key, ply)?;
        Some(Entry { score: entry.score.shift_likely(-(ply as i32)), ..entry })
    }

    #[inline(always)]
    fn store(&mut self, key: u64, ply: u32, depth: Depth, bound: Bound, best: Best) {
        debug_assert!(depth >= 0);
        if ply == 0 {
            self.root_best = best.point;
        }
        let entry = Entry {
            score: best.score.shift_likely(ply as i32),
            bound,
            depth: table_depth(depth),
            best: best.point.index() as u32,
        };
        self.table.put(key, ply, entry);
    }

    /// An entry may have no move, or be another position's under the same key.
    #[inline(always)]
    fn legal_move_of(&self, entry: Entry) -> Option<Point> {
        let point = Point::from_index(entry.best as usize);
        self.board.is_legal(point).then_some(point)
    }

    #[inline(always)]
    pub(super) fn may_try(&self, point: Point, ply: u32) -> bool {
        ply > 0 || !self.root_tried.contains(point)
    }

    /// The score without some of the moves, so many plies deep. With it comes the best move, if there was a choice.
    pub fn best_except(&mut self, tried: &[Point], plies: u32) -> Result<(Score, Option<Point>), OutOfBudget> {
        tried.iter().for_each(|&point| self.root_tried.insert(point));
        self.root_best = Point::NOWHERE;
        let score = self.search(Node::root(plies));
        self.root_tried = PointSet::EMPTY;
        Ok((score?, Some(self.root_best).filter(|&best| best != Point::NOWHERE)))
    }

    /// The first move that searches of up to so many plies take for a win.
    pub fn suggest_win(&mut self, plies: u32) -> Result<Option<Point>, OutOfBudget> {
        for depth in 1..=plies {
            if self.search(Node::root(depth))?.looks_won()
                && let Some(point) = self.table.get(self.board.key(), 0).and_then(|entry| self.legal_move_of(entry))
            {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// Plays the best line from `first`, as far as the table remembers it and then as far as it is forced.
    pub(super) fn principal_variation(&mut self, first: Point, depth: u32) -> Vec<Point> {
        let mut line = vec![first];
        self.make(first);
        loop {
            let is_trusted = |entry: &Entry| line.len() <= depth as usize || entry.is_decisive();
            let stored = self.table.get(self.board.key(), 0).filter(is_trusted);
            let next = match self.board.tactics() {
                Tactics::Win { first, plies: 1 } => return [line, vec![first]].concat(),
                Tactics::Win { first, .. } | Tactics::Forced(first) => Some(first),
                Tactics::Threatened | Tactics::Quiet => stored.and_then(|entry| self.legal_move_of(entry)),
                Tactics::Lost | Tactics::Drawn => None,
            };
            let Some(next) = next else { return line };
            line.push(next);
            self.make(next);
        }
    }
}
