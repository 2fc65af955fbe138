//! Narrows a position's score with null-window searches.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use inarow_core::rules::Game;
use inarow_platform::{
    Budget, Busy, Growing, Halt, Limits, OutOfBudget, OutOfMemory, Rehash, Settings, Workers, with_cpu,
};

use super::cache::Cache;
use super::forecast::Claim;
use super::guess;
use super::guide::{Branching, Guide};
use super::history::History;
use super::journal::Journal;
use super::key::Key;
use super::layout::{LANES, Layout, Word};
use super::node::{Node, lanes};
use super::order::{Orders, WEIGHTS};
use super::search::{NullWindow, depth};
use super::table::BoundsTable;

/// Small enough to cost an easy position nothing to set up.
const FIRST_BYTES: u64 = 512 << 10;
/// So many nodes go with a small history and no guess at the score: so easy a position would repay neither.
const EASY_NODES: u64 = 2_000;
/// The plies of a guess at the score. The deep one comes once the quick one has had its nodes.
const QUICK_GUESS: u32 = 2;
const DEEP_GUESS: u32 = 6;
const QUICK_GUESS_NODES: u64 = 1_000_000;
/// A solve that takes longer than this first finds who wins.
const SHORT_NODES: u64 = 20_000_000;

pub(super) struct Driver<B> {
    pub(super) layout: Layout<B>,
    pub(super) orders: Orders,
    pub(super) history: History<B>,
    pub(super) use_book: bool,
    hash_bytes: u64,
    /// All that it has searched.
    nodes: u64,
    pub(super) table: Growing<BoundsTable>,
    pub(super) journal: Journal,
    /// One for each thread that has run.
    caches: Vec<Cache>,
    workers: Workers,
}

/// The scores that a position may still have.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    pub lowest: i32,
    pub highest: i32,
}

impl Scores {
    /// Before any search, where the mover has no win at once.
    pub fn of<B: Word>(node: &Node<B>) -> Self {
        Self { lowest: -(node.empty / 2), highest: node.best_case() }
    }

    /// The nearest target that they leave open.
    pub fn nearest_open(self, target: i32) -> i32 {
        target.clamp(self.lowest + 1, self.highest)
    }

    fn are_open_in(self, window: &RangeInclusive<i32>) -> bool {
        self.lowest.max(*window.start()) < self.highest.min(*window.end())
    }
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
        with_cpu!(cpu with lanes => search.bound(cpu, node, target))
    }
}

impl<B: Searchable> Driver<B> {
    pub fn new(game: Game, settings: &Settings) -> Result<Self, OutOfMemory> {
        let layout = Layout::new(game);
        let table = BoundsTable::new(FIRST_BYTES.min(settings.hash_bytes), Key::bits(&layout))?;
        Ok(Self {
            orders: Orders::new(&layout, WEIGHTS),
            history: History::new(&layout),
            layout,
            use_book: settings.book,
            hash_bytes: settings.hash_bytes,
            nodes: 0,
            table: Growing::new(table, settings.hash_bytes),
            journal: Journal::new(),
            caches: Vec::new(),
            workers: Workers::new(settings.threads),
        })
    }

    /// The discs that do not lose at once, the most promising first.
    pub(super) fn moves_in_order(&self, node: &Node<B>, target: i32) -> Vec<B> {
        let mut discs: Vec<_> = node.moves.cells().map(B::bit).collect();
        discs.sort_by_cached_key(|&disc| Reverse((self.priority(node, target, disc), disc)));
        discs
    }

    fn priority(&self, node: &Node<B>, target: i32, disc: B) -> i32 {
        let order = self.orders.of(node, target);
        order.priority(disc, order.merit(&self.layout, node, &node.after(&self.layout, disc)))
    }

    /// The same, as a long search for a target would take them with no history. That is learned far below, and near the
    /// root of a large solve it misleads.
    pub(super) fn moves_for_target(&self, node: &Node<B>, target: i32) -> Vec<B> {
        let mut discs = [B::EMPTY; LANES];
        let mut priorities = [0; LANES];
        for (lane, disc) in node.moves.cells().map(B::bit).enumerate() {
            discs[lane] = disc;
            priorities[lane] = self.priority(node, target, disc);
        }
        let open = (1 << node.moves.count()) - 1;
        let claim = Claim { node: *node, target };
        let depth = depth(node, target);
        let branching = Branching { claim, depth, is_probing: false, last: 0, discs: &discs, priorities, open };
        let history = History::new(&self.layout);
        let unlimited = Limits::default();
        let trial =
            Guide::new(&self.layout, &history, u64::MAX).correct(&branching, &mut Budget::new(&unlimited).meter());
        let priorities = trial.expect("there is no limit").priorities;
        let mut order: Vec<usize> = lanes(open).collect();
        order.sort_by_key(|&lane| Reverse((priorities[lane], lane)));
        order.into_iter().map(|lane| discs[lane]).collect()
    }

    /// The score, clamped to `lower..=upper`.
    pub(super) fn score(&mut self, node: &Node<B>, lower: i32, upper: i32, budget: &Budget) -> Result<i32, Halt> {
        let mut scores = Scores::of(node);
        self.narrow(node, &mut scores, lower..=upper, budget)?;
        Ok(scores.lowest.clamp(lower, upper))
    }

    /// Narrows the scores until one is left within the window, or none. If the budget ends first, they are still true.
    pub(super) fn narrow(
        &mut self,
        node: &Node<B>,
        scores: &mut Scores,
        window: RangeInclusive<i32>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        Halt::unanswered(self.step_from(1, node, scores, &window, &budget.slice(EASY_NODES)))?;
        // A solve that may be cut short should at least say who wins.
        if !budget.is_bounded() {
            Halt::unanswered(self.step_from_guesses(node, scores, &window, &budget.slice(SHORT_NODES)))?;
        }
        let outcomes = (*window.start()).max(-1)..=(*window.end()).min(1);
        self.step_from(1, node, scores, &outcomes, budget)?;
        self.step_from_guesses(node, scores, &window, budget)
    }

    fn step_from_guesses(
        &mut self,
        node: &Node<B>,
        scores: &mut Scores,
        window: &RangeInclusive<i32>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let mut step_from_guess = |plies: u32, budget: &Budget| {
            if !scores.are_open_in(window) {
                return Ok(());
            }
            let target = guess::first_target(self, node, *scores, plies, budget.meter())?;
            self.step_from(target.clamp(window.start() + 1, *window.end()), node, scores, window, budget)
        };
        Halt::unanswered(step_from_guess(QUICK_GUESS, &budget.slice(QUICK_GUESS_NODES)))?;
        step_from_guess(DEEP_GUESS, budget)
    }

    /// Stepping from one target to the next beats bisection: each search reuses the last one's proof.
    fn step_from(
        &mut self,
        target: i32,
        node: &Node<B>,
        scores: &mut Scores,
        window: &RangeInclusive<i32>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        while scores.are_open_in(window) {
            if let Some(progress) = budget.progress() {
                progress.narrow(scores.lowest..=scores.highest);
            }
            self.reaches(node, scores.nearest_open(target), scores, budget)?;
        }
        Ok(())
    }

    /// Whether the score is at least `target`. It searches only if the scores leave that open, and narrows them.
    pub(super) fn reaches(
        &mut self,
        node: &Node<B>,
        target: i32,
        scores: &mut Scores,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        if scores.lowest < target && target <= scores.highest {
            let bound = self.bound(node, target, budget)?;
            debug_assert!((scores.lowest..=scores.highest).contains(&bound));
            if bound >= target { scores.lowest = bound } else { scores.highest = bound }
        }
        Ok(scores.lowest >= target)
    }

    /// As [`bound`](Self::bound), if the table as it stands and a few nodes of its own give one.
    pub(super) fn probe(&mut self, node: &Node<B>, target: i32, nodes: u64) -> Option<i32> {
        let limits = Limits::default().nodes(nodes);
        let budget = Budget::new(&limits);
        let search = NullWindow {
            layout: &self.layout,
            orders: &self.orders,
            guide: Guide::new(&self.layout, &self.history, 0),
            use_book: self.use_book,
            table: self.table.table(),
            cache: self.caches.first_mut()?,
            journal: &self.journal,
            busy: None,
            meter: budget.meter(),
            probe_end: u64::MAX,
        };
        B::bound(search, node, target).ok()
    }

    /// A lower bound on the score that is at least `target`, or else an upper bound below it.
    pub(super) fn bound(&mut self, node: &Node<B>, target: i32, budget: &Budget) -> Result<i32, Halt> {
        if self.nodes < EASY_NODES {
            let bound = self.search(node, target, &budget.slice(EASY_NODES - self.nodes));
            if self.nodes < EASY_NODES || !matches!(bound, Err(Halt::Budget)) {
                return bound;
            }
        }
        self.search(node, target, budget)
    }

    fn search(&mut self, node: &Node<B>, target: i32, budget: &Budget) -> Result<i32, Halt> {
        let Self { layout, orders, history, use_book, hash_bytes, nodes, table, journal, caches, workers } = self;
        table.run(budget, |table, budget| {
            let earlier_nodes = *nodes;
            if earlier_nodes >= EASY_NODES {
                history.keep_up_with(table.bytes());
            }
            // Waking threads takes longer than a position that fits the first table.
            let is_easy = table.bytes() <= FIRST_BYTES && table.bytes() < *hash_bytes;
            let threads = if is_easy { 1 } else { workers.threads() };
            caches.resize_with(threads.max(caches.len()), Cache::new);
            let busy = (threads > 1).then(Busy::default);
            let answer = OnceLock::new();
            let run = |cache: &mut Cache, share: &Budget| {
                let busy = busy.as_ref();
                let meter = share.meter();
                if let Ok(bound) = B::bound(
                    NullWindow {
                        layout,
                        orders,
                        guide: Guide::new(layout, history, earlier_nodes),
                        use_book: *use_book,
                        table,
                        cache,
                        journal,
                        busy,
                        meter,
                        probe_end: u64::MAX,
                    },
                    node,
                    target,
                ) {
                    answer.get_or_init(|| bound);
                    budget.cancel();
                }
            };
            let (own, others) = caches[..threads].split_at_mut(1);
            workers.run(budget, others.iter_mut(), run, || run(&mut own[0], budget));
            *nodes += budget.nodes_spent();
            answer.into_inner().ok_or(OutOfBudget)
        })
    }
}
