//! Narrows a position's score with null-window searches, on a table that grows with the work.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::node::{Layout, Node};
use super::order::{Order, WEIGHTS};
use super::search::{Busy, Search};
use super::table::Table;
use crate::platform::{Budget, OutOfBudget, OutOfMemory, Settings, sort_short, with_cpu};
use crate::rules::{Bits, Cell, Shape};

/// Small enough to stay in a core's own cache, and to cost an easy position nothing to set up.
const FIRST_BYTES: u64 = 512 << 10;
const GROWTH: u64 = 4;
/// The table grows once there has been a node for every so many of its bytes.
const BYTES_PER_NODE: u64 = 4;

/// Why a search gave no answer.
pub(in crate::solve) enum Halt {
    Budget,
    Memory(OutOfMemory),
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::Budget
    }
}

impl From<OutOfMemory> for Halt {
    fn from(error: OutOfMemory) -> Self {
        Self::Memory(error)
    }
}

pub(in crate::solve) struct Driver<S: Shape> {
    pub layout: Layout<S>,
    pub order: Order,
    table: Table<S::Bits>,
    most_bytes: u64,
    threads: usize,
    /// Nodes searched since the table was last empty.
    nodes: u64,
}

impl<S: Shape> Driver<S> {
    /// Whether keys of this length stay exact in one word, in a table that the settings allow.
    pub fn has_room(key_bits: u32, settings: &Settings) -> bool {
        key_bits <= 64 && Table::<u64>::least_bytes(key_bits) <= settings.hash_bytes
    }

    pub fn new(shape: S, settings: &Settings) -> Result<Self, OutOfMemory> {
        let key_bits = shape.key_bits();
        let least = if S::Bits::CAPACITY > 64 { 0 } else { Table::<u64>::least_bytes(key_bits) };
        let table = Table::new(FIRST_BYTES.min(settings.hash_bytes).max(least), key_bits)?;
        let layout = Layout::new(shape);
        Ok(Self {
            order: Order::new(&layout, WEIGHTS),
            layout,
            table,
            most_bytes: settings.hash_bytes,
            threads: settings.threads,
            nodes: 0,
        })
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.nodes = 0;
    }

    pub fn moves_in_order(&self, node: &Node<S::Bits>) -> Vec<Cell> {
        let mut moves: Vec<Cell> = node.moves.cells().collect();
        let promise =
            |cell| self.order.promise(&self.layout, node, &node.after(&self.layout.shape, S::Bits::bit(cell)));
        sort_short(&mut moves, |&cell| Reverse((promise(cell), cell)));
        moves
    }

    /// The score, clamped to `lower..=upper`.
    pub fn score(&mut self, node: &Node<S::Bits>, lower: i32, upper: i32, budget: &Budget) -> Result<i32, Halt> {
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
    pub fn bound(&mut self, node: &Node<S::Bits>, target: i32, budget: &Budget) -> Result<i32, Halt> {
        loop {
            let bytes = self.table.bytes();
            let room =
                if bytes < self.most_bytes { (bytes / BYTES_PER_NODE).saturating_sub(self.nodes) } else { u64::MAX };
            let slice = budget.slice(room);
            let result = self.bound_in_parallel(node, target, &slice);
            self.nodes += slice.nodes_spent();
            match result {
                Some(bound) => return Ok(bound),
                None if budget.is_spent() => return Err(Halt::Budget),
                None => self.grow()?,
            }
        }
    }

    /// The old and the new table are in memory together, so the last step is from a small one.
    fn grow(&mut self) -> Result<(), OutOfMemory> {
        const LARGEST_STEPPING_STONE: u64 = 8 << 20;
        let next = self.table.bytes() * GROWTH;
        self.table = self.table.grown(if next > LARGEST_STEPPING_STONE {
            self.most_bytes
        } else {
            next.min(self.most_bytes)
        })?;
        Ok(())
    }

    fn bound_in_parallel(&self, node: &Node<S::Bits>, target: i32, budget: &Budget) -> Option<i32> {
        // Starting threads takes longer than a position that fits the first table.
        let threads =
            if self.table.bytes() > FIRST_BYTES || self.table.bytes() >= self.most_bytes { self.threads } else { 1 };
        let busy = (threads > 1).then(Busy::new);
        let answer = OnceLock::new();
        let Self { layout, order, table, .. } = self;
        let run = |share: &Budget| {
            let busy = busy.as_ref();
            if let Ok(bound) =
                with_cpu!(cpu => Search { cpu, layout, order, table, busy, meter: share.meter() }.bound(node, target))
            {
                answer.get_or_init(|| bound);
                budget.cancel();
            }
        };
        budget.with_helpers(threads, |_, share| run(share), || run(budget));
        answer.into_inner()
    }
}
