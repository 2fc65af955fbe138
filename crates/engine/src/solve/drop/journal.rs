//! The table's dearest entries, in a form that does not depend on the solver, so that they can be kept and shared.

use std::sync::{Mutex, PoisonError};

use inarow_core::rules::Cell;

use super::key::Key;
use super::layout::{Layout, Word};
use super::node::Node;
use super::table::{Bounds, BoundsTable};
use crate::solve::Fact;

pub(super) struct Journal {
    /// An entry is noted if it took this many nodes.
    pub least_nodes: u64,
    facts: Mutex<Vec<Fact>>,
}

impl Journal {
    /// One that notes nothing.
    pub fn new() -> Self {
        Self { least_nodes: u64::MAX, facts: Mutex::default() }
    }

    #[cold]
    pub fn note<B: Word>(&self, layout: &Layout<B>, node: &Node<B>, bounds: Bounds) {
        let rows = layout.game.rows();
        let mut discs = 0;
        for (column, &cells) in layout.columns[..layout.game.columns()].iter().enumerate() {
            let floor = column * (rows + 1);
            let own = (node.own & cells).cells().map(|cell| 1 << (floor + rows - 1 - layout.row(cell)));
            discs |= own.sum::<u128>() | 1 << (floor + (node.occupied() & cells).count() as usize);
        }
        let fact = Fact { discs, lower: bounds.lower() as i8, upper: bounds.upper() as i8, work: bounds.work() };
        self.facts.lock().unwrap_or_else(PoisonError::into_inner).push(fact);
    }

    pub fn take(&mut self) -> Vec<Fact> {
        std::mem::take(self.facts.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Adds a fact to what the table knows of its position.
pub(super) fn enter<B: Word>(layout: &Layout<B>, table: &BoundsTable, fact: Fact) {
    let rows = layout.game.rows();
    let mut own = B::EMPTY;
    let mut other = B::EMPTY;
    for column in 0..layout.game.columns() {
        let stack = (fact.discs >> (column * (rows + 1))) as u32 % (2 << rows);
        for height in 0..stack.max(1).ilog2() {
            let discs = if stack >> height & 1 == 1 { &mut own } else { &mut other };
            *discs = *discs | B::bit(column as Cell * layout.stride + height);
        }
    }
    let key = Key::of(layout, &Node::of_discs(layout, [own, other]));
    let known = table.get(key);
    let lower = known.lower().max(fact.lower.into());
    let upper = known.upper().min(fact.upper.into());
    table.put(key, Bounds::new(lower, upper, 1 << fact.work.max(known.work())));
}
