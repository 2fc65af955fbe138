//! The null-window search: does the side to move score at least a target?

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::{Layout, MAX_COLUMNS, Node};
use super::order::Order;
use super::table::{Bounds, BoundsTable, Slot};
use super::zugzwang;
use crate::platform::{Cpu, Meter, OutOfBudget};
use crate::rules::{Bits, Shape};

/// Later than this, a position and its mirror image too seldom both come up to pay for one key.
const MIRROR_DISCS: i32 = 12;
/// Zugzwang seldom proves a win by more than this score, so it is not tried for higher targets.
const ZUGZWANG_REACH: i32 = 3;
/// With this many empty cells or more, a thread leaves a move that another is searching until last.
const SHARING_EMPTY: i32 = 22;

/// Hashes of the positions that threads are searching now. A wrong entry only changes the order of work.
pub(super) struct Busy([AtomicU64; 1024]);

impl Busy {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 1024])
    }

    fn mark(&self, node: &Node<impl Bits>) -> (&AtomicU64, u64) {
        let hash = node.own.digest(node.other.digest(1));
        (&self.0[(hash >> 54) as usize], hash)
    }
}

/// One thread's search.
pub(super) struct NullWindow<'a, S: Shape, C> {
    pub cpu: C,
    pub layout: &'a Layout<S>,
    pub order: &'a Order,
    pub table: &'a BoundsTable<S::Bits>,
    /// None when there is one thread.
    pub busy: Option<&'a Busy>,
    pub meter: Meter<'a>,
}

/// A node's children by column, in arrays that the compiler fills with vector instructions.
struct Children<B> {
    /// No cell where the column is full or loses at once.
    discs: [B; MAX_COLUMNS],
    threats: [B; MAX_COLUMNS],
    replies: [B; MAX_COLUMNS],
}

impl<B: Bits> Children<B> {
    #[inline(always)]
    fn new(layout: &Layout<impl Shape<Bits = B>>, node: &Node<B>) -> Self {
        let none = [B::EMPTY; MAX_COLUMNS];
        let mut children = Self { discs: none, threats: none, replies: none };
        for column in 0..layout.lanes() {
            let disc = node.moves & layout.columns[column];
            let child = node.after(&layout.shape, disc);
            (children.discs[column], children.threats[column], children.replies[column]) =
                (disc, child.other_threats, child.moves);
        }
        children
    }

    #[inline(always)]
    fn child(&self, node: &Node<B>, column: usize) -> Node<B> {
        node.child(self.discs[column], self.threats[column], self.replies[column])
    }
}

/// A move's rank is its priority with its column in the low bits.
const COLUMN_BITS: u32 = 4;
const TRIED: i32 = i32::MIN;
const DEFERRED: i32 = TRIED + (1 << COLUMN_BITS);

impl<S: Shape, C: Cpu> NullWindow<'_, S, C> {
    /// A lower bound on the score that is at least `target`, or else an upper bound below it.
    pub fn bound(&mut self, node: &Node<S::Bits>, target: i32) -> Result<i32, OutOfBudget> {
        self.descend(node, self.slot(node), target)
    }

    #[inline(always)]
    fn descend(&mut self, node: &Node<S::Bits>, slot: Slot, target: i32) -> Result<i32, OutOfBudget> {
        self.cpu.run(
            #[inline(always)]
            || self.follow_forced_moves(*node, slot, target),
        )
    }

    /// A forced position is never stored, so its slot is that of the position after its only move.
    #[inline(always)]
    fn slot(&self, node: &Node<S::Bits>) -> Slot {
        let (own, forced) = if node.moves.several() { (node.own, S::Bits::EMPTY) } else { (node.other, node.moves) };
        let key = self.layout.key(own, node.occupied() | forced);
        let is_early =
            self.layout.shape.grid().game.cells() as i32 - node.empty + i32::from(forced.any()) <= MIRROR_DISCS;
        self.table.locate(if is_early { key.min(self.layout.mirrored(key)) } else { key })
    }

    #[inline(always)]
    fn follow_forced_moves(
        &mut self,
        mut node: Node<S::Bits>,
        mut slot: Slot,
        mut target: i32,
    ) -> Result<i32, OutOfBudget> {
        let (mut sign, first_empty) = (1, node.empty);
        loop {
            self.meter.tick()?;
            if node.empty <= 2 && (node.moves.any() || node.empty == 0) {
                return Ok(0);
            } else if !node.moves.any() {
                return Ok(sign * -(node.empty / 2));
            } else if target > node.best_case() {
                return Ok(sign * node.best_case());
            } else if target <= node.worst_case() {
                return Ok(sign * node.worst_case());
            } else if node.moves.several() {
                if first_empty - node.empty > 1 {
                    slot = self.slot(&node);
                }
                // The parent has already tried this on its own children.
                if node.empty < first_empty
                    && target > -ZUGZWANG_REACH
                    && let Some(ceiling) = zugzwang::ceiling(self.layout, &node)
                    && ceiling < target
                {
                    return Ok(sign * ceiling);
                }
                return Ok(sign * self.search_moves(&node, slot, target)?);
            }
            (node, target, sign) = (node.after(&self.layout.shape, node.moves), 1 - target, -sign);
        }
    }

    /// Searches a position with several moves.
    #[inline(always)]
    fn search_moves(&mut self, node: &Node<S::Bits>, slot: Slot, target: i32) -> Result<i32, OutOfBudget> {
        // 1. Table cut-off.
        let known = self.table.get(slot);
        if let Some(bound) = known.decides(target) {
            return Ok(bound);
        }

        // 2. A move that leaves no safe reply is the quickest win there is.
        let children = Children::new(self.layout, node);
        let (mut open, mut unanswerable) = (0_u64, false);
        for column in 0..self.layout.lanes() {
            open |= u64::from(children.discs[column].any()) << column;
            unanswerable |= children.discs[column].any() & !children.replies[column].any();
        }
        if unanswerable || target == node.best_case() {
            return Ok(node.best_case() - i32::from(!unanswerable));
        }

        // 3. Move ordering, while the children's entries load. Zugzwang in any child may settle the node.
        let mut slots = [Slot::default(); MAX_COLUMNS];
        for column in open.cells().map(|column| column as usize) {
            slots[column] = self.slot(&children.child(node, column));
        }
        let mut ranks = [TRIED; MAX_COLUMNS];
        let mut best = node.worst_case();
        for column in open.cells().map(|column| column as usize) {
            let child = children.child(node, column);
            let rank = (self.order.priority(self.layout, node, &child) << COLUMN_BITS) | column as i32;
            if target <= ZUGZWANG_REACH
                && child.moves.several()
                && let Some(ceiling) = zugzwang::ceiling(self.layout, &child)
                && -ceiling >= target
            {
                return Ok(-ceiling);
            }
            ranks[column] = rank;
        }

        // 4. Enhanced transposition cut-offs.
        for column in open.cells().map(|column| column as usize) {
            let stored = self.table.get(slots[column]);
            let (lower, upper) = if children.replies[column].several() {
                (-stored.upper(), -stored.lower())
            } else {
                (stored.lower(), stored.upper())
            };
            if lower >= target {
                self.table.put(slot, Bounds::new(lower, known.upper(), 1));
                return Ok(lower);
            }
            (best, ranks[column]) = if upper < target { (best.max(upper), TRIED) } else { (best, ranks[column]) };
        }

        // 5. The search itself. Threads defer the moves that others are on, as in ABDADA.
        let before = self.meter.nodes();
        let busy = self.busy.filter(|_| node.empty >= SHARING_EMPTY);
        loop {
            let mut rank = TRIED;
            for &other in &ranks[..self.layout.lanes()] {
                rank = rank.max(other);
            }
            if rank == TRIED {
                break;
            }
            let column = (rank & ((1 << COLUMN_BITS) - 1)) as usize;
            let child = children.child(node, column);
            ranks[column] = TRIED;
            // Every thread searches the first move, which is all that a winning position needs.
            let claim = busy.filter(|_| self.meter.nodes() > before).map(|busy| busy.mark(&child));
            if let Some((mark, hash)) = claim {
                if let Some(bound) = self.table.get(slot).decides(target) {
                    return Ok(bound);
                } else if mark.swap(hash, Relaxed) == hash && rank != DEFERRED + column as i32 {
                    ranks[column] = DEFERRED + column as i32;
                    continue;
                }
            }
            let score = -self.descend(&child, slots[column], 1 - target)?;
            if let Some((mark, _)) = claim {
                mark.store(0, Relaxed);
            }
            if score >= target {
                self.table.put(slot, Bounds::new(score, known.upper(), self.meter.nodes() - before));
                return Ok(score);
            }
            best = best.max(score);
        }
        self.table.put(slot, Bounds::new(known.lower(), best, self.meter.nodes() - before));
        Ok(best)
    }
}
