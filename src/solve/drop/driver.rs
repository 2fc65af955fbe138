//! Narrows a position's score with null-window searches.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::node::{Layout, Node};
use super::order::{Order, WEIGHTS};
use super::search::{Busy, NullWindow};
use super::table::BoundsTable;
use crate::platform::{
    Budget, Growing, Halt, OutOfBudget, OutOfMemory, Rehash, Settings, Workers, sort_short, with_cpu,
};
use crate::rules::{Bits, Cell, Shape};

/// Small enough to stay in a core's own cache, and to cost an easy position nothing to set up.
const FIRST_BYTES: u64 = 512 << 10;

pub(in crate::solve) struct Driver<S: Shape> {
    pub(super) layout: Layout<S>,
    pub(super) order: Order,
    pub(super) settings: Settings,
    table: Growing<BoundsTable<S::Bits>>,
    workers: Workers,
}

impl<S: Shape> Driver<S> {
    /// Whether the board's keys stay exact in one word, in a table that the settings allow.
    pub fn fits_one_word(shape: &S, settings: &Settings) -> bool {
        shape.key_bits() <= 64 && BoundsTable::<u64>::least_bytes(shape.key_bits()) <= settings.hash_bytes
    }

    pub fn new(shape: S, settings: &Settings) -> Result<Self, OutOfMemory> {
        let key_bits = shape.key_bits();
        let least = if S::Bits::CAPACITY > 64 { 0 } else { BoundsTable::<u64>::least_bytes(key_bits) };
        let table = BoundsTable::new(FIRST_BYTES.min(settings.hash_bytes).max(least), key_bits)?;
        let layout = Layout::new(shape);
        Ok(Self {
            order: Order::new(&layout, WEIGHTS),
            layout,
            settings: *settings,
            table: Growing::new(table, settings.hash_bytes),
            workers: Workers::new(settings.threads),
        })
    }

    pub(super) fn moves_in_order(&self, node: &Node<S::Bits>) -> Vec<Cell> {
        let mut moves: Vec<Cell> = node.moves.cells().collect();
        let priority =
            |cell| self.order.priority(&self.layout, node, &node.after(&self.layout.shape, S::Bits::bit(cell)));
        sort_short(&mut moves, |&cell| Reverse((priority(cell), cell)));
        moves
    }

    /// The score, clamped to `lower..=upper`.
    pub(super) fn score(&mut self, node: &Node<S::Bits>, lower: i32, upper: i32, budget: &Budget) -> Result<i32, Halt> {
        let (least, most) = (lower, upper);
        let (mut lower, mut upper) = (lower.max(-(node.empty / 2)), upper.min(node.best_case()));
        while lower < upper {
            // Stepping outward from a draw beats bisection: each search reuses the last one's proof.
            let target = 1.clamp(lower + 1, upper);
            let bound = self.bound(node, target, budget)?;
            if bound >= target { lower = bound } else { upper = bound }
        }
        Ok(lower.clamp(least, most))
    }

    /// A lower bound on the score that is at least `target`, or else an upper bound below it.
    pub(super) fn bound(&mut self, node: &Node<S::Bits>, target: i32, budget: &Budget) -> Result<i32, Halt> {
        let Self { layout, order, settings, table, workers } = self;
        table.run(budget, |table, budget| {
            // Waking threads takes longer than a position that fits the first table.
            let is_easy = table.bytes() <= FIRST_BYTES && table.bytes() < settings.hash_bytes;
            let helpers = 1..if is_easy { 1 } else { workers.threads() };
            let (busy, answer) = ((!helpers.is_empty()).then(Busy::new), OnceLock::new());
            let run = |share: &Budget| {
                let (busy, meter) = (busy.as_ref(), share.meter());
                if let Ok(bound) =
                    with_cpu!(cpu => NullWindow { cpu, layout, order, table, busy, meter }.bound(node, target))
                {
                    answer.get_or_init(|| bound);
                    budget.cancel();
                }
            };
            workers.run(budget, helpers, |_, share| run(share), || run(budget));
            answer.into_inner().ok_or(OutOfBudget)
        })
    }
}
