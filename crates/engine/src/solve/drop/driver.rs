//! Narrows a position's score with null-window searches.

use std::cmp::Reverse;
use std::sync::OnceLock;

use inarow_core::rules::Game;
use inarow_platform::{Budget, Growing, Halt, OutOfBudget, OutOfMemory, Rehash, Settings, Workers, with_cpu};

use super::cache::Cache;
use super::key::Key;
use super::layout::{Layout, Word};
use super::node::Node;
use super::order::{Order, WEIGHTS};
use super::search::{Busy, NullWindow};
use super::table::BoundsTable;

/// Small enough to cost an easy position nothing to set up.
const FIRST_BYTES: u64 = 512 << 10;

pub(super) struct Driver<B> {
    pub(super) layout: Layout<B>,
    pub(super) order: Order,
    pub(super) use_book: bool,
    hash_bytes: u64,
    table: Growing<BoundsTable>,
    /// One for each thread that has run.
    caches: Vec<Cache>,
    workers: Workers,
}

/// A width of bitboard, with the instruction sets that the search is compiled for.
pub(super) trait Searchable: Word {
    fn bound(search: NullWindow<Self>, node: &Node<Self>, target: i32) -> Result<i32, OutOfBudget>;
}

impl Searchable for u64 {
    fn bound(mut search: NullWindow<Self>, node: &Node<Self>, target: i32) -> Result<i32, OutOfBudget> {
        with_cpu!(cpu with lanes => search.bound(cpu, node, target))
    }
}

impl Searchable for u128 {
    fn bound(mut search: NullWindow<Self>, node: &Node<Self>, target: i32) -> Result<i32, OutOfBudget> {
        search.bound(inarow_platform::Baseline, node, target)
    }
}

impl<B: Searchable> Driver<B> {
    pub fn new(game: Game, settings: &Settings) -> Result<Self, OutOfMemory> {
        let layout = Layout::new(game);
        let table = BoundsTable::new(FIRST_BYTES.min(settings.hash_bytes), Key::bits(&layout))?;
        Ok(Self {
            order: Order::new(&layout, WEIGHTS),
            layout,
            use_book: settings.book,
            hash_bytes: settings.hash_bytes,
            table: Growing::new(table, settings.hash_bytes),
            caches: Vec::new(),
            workers: Workers::new(settings.threads),
        })
    }

    /// The discs that do not lose at once, the most promising first.
    pub(super) fn moves_in_order(&self, node: &Node<B>) -> Vec<B> {
        let layout = &self.layout;
        let merit = |disc| self.order.merit(layout, node, &node.after(layout, disc));
        let mut discs: Vec<_> = node.moves.cells().map(B::bit).collect();
        discs.sort_by_cached_key(|&disc| Reverse((self.order.priority(node, disc, merit(disc)), disc)));
        discs
    }

    /// The score, clamped to `lower..=upper`.
    pub(super) fn score(&mut self, node: &Node<B>, lower: i32, upper: i32, budget: &Budget) -> Result<i32, Halt> {
        let (least, most) = (lower, upper);
        let (mut lower, mut upper) = (lower.max(-(node.empty / 2)), upper.min(node.best_case()));
        while lower < upper {
            if let Some(progress) = budget.progress() {
                progress.narrow(lower..=upper);
            }
            // Stepping outward from a draw beats bisection: each search reuses the last one's proof.
            let target = 1.clamp(lower + 1, upper);
            let bound = self.bound(node, target, budget)?;
            if bound >= target { lower = bound } else { upper = bound }
        }
        Ok(lower.clamp(least, most))
    }

    /// A lower bound on the score that is at least `target`, or else an upper bound below it.
    pub(super) fn bound(&mut self, node: &Node<B>, target: i32, budget: &Budget) -> Result<i32, Halt> {
        let Self { layout, order, use_book, hash_bytes, table, caches, workers } = self;
        table.run(budget, |table, budget| {
            // Waking threads takes longer than a position that fits the first table.
            let is_easy = table.bytes() <= FIRST_BYTES && table.bytes() < *hash_bytes;
            let threads = if is_easy { 1 } else { workers.threads() };
            caches.resize_with(threads.max(caches.len()), Cache::new);
            let (busy, answer) = ((threads > 1).then(Busy::new), OnceLock::new());
            let run = |cache: &mut Cache, share: &Budget| {
                let (busy, meter) = (busy.as_ref(), share.meter());
                if let Ok(bound) = B::bound(
                    NullWindow { layout, order, use_book: *use_book, table, cache, busy, meter, glance_end: u64::MAX },
                    node,
                    target,
                ) {
                    answer.get_or_init(|| bound);
                    budget.cancel();
                }
            };
            let (own, others) = caches[..threads].split_at_mut(1);
            workers.run(budget, others.iter_mut(), run, || run(&mut own[0], budget));
            answer.into_inner().ok_or(OutOfBudget)
        })
    }
}
