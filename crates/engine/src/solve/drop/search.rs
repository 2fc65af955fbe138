//! The null-window search: does the side to move score at least a target?

use std::hint::select_unpredictable;

use inarow_core::rules::{Bits, Cell};
use inarow_platform::{Busy, Lanes, Meter, OutOfBudget, Vectors};

use super::cache::Cache;
use super::forecast::Claim;
use super::guide::{Branching, Guide};
use super::journal::Journal;
use super::key::{Key, MIRROR_DISCS, key_words, mirrored_key_words, stored};
use super::layout::{LANES, Layout, Word};
use super::node::{ByLane, Children, Node, lanes};
use super::order::{NEAR_DRAW, Orders};
use super::table::{Bounds, BoundsTable};
use super::zugzwang;
use crate::solve::book;

/// With this many empty cells or more, a thread leaves a move that another is searching until last.
const SHARING_EMPTY: i32 = 22;
/// Up to this [`depth`], a node's children are kept in the cache.
const CACHE_DEPTH: i32 = 11;
/// Below this depth, a side that need only delay a loss shows that sooner by search than by zugzwang.
const DELAYING_DEPTH: i32 = 8;
/// From this depth, each move gets a probe of a few nodes before any is searched in full.
const PROBE_DEPTH: i32 = 28;

/// One thread's search.
pub(super) struct NullWindow<'a, B> {
    pub layout: &'a Layout<B>,
    pub orders: &'a Orders,
    pub guide: Guide<'a, B>,
    pub use_book: bool,
    pub table: &'a BoundsTable,
    pub cache: &'a mut Cache,
    pub journal: &'a Journal,
    /// None when there is one thread.
    pub busy: Option<&'a Busy>,
    pub meter: Meter<'a>,
    /// The count of nodes at which a probe gives up, or the largest number outside one.
    pub probe_end: u64,
}

/// A node's key, what was stored for it when its parent looked, and the move that led to it.
#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    known: Bounds,
    is_cached: bool,
    last: Cell,
}

/// A move's rank is its priority with its lane in the low bits.
const LANE_BITS: u32 = LANES.ilog2();
const DEFERRED: i32 = i32::MIN + LANES as i32;

/// About how many plies a search has to go. One that runs to the end of the game is cut short by zugzwang.
#[inline(always)]
pub(super) fn depth<B>(node: &Node<B>, target: i32) -> i32 {
    node.empty - (2 * target - 1).abs() - if NEAR_DRAW.contains(&target) { 4 } else { 0 }
}

/// A probe's nodes grow by half with each ply.
#[inline(always)]
fn probe_nodes(depth: i32) -> u64 {
    8 << ((depth - PROBE_DEPTH + 1) * 3 / 5).min(20)
}

#[inline(always)]
fn highest(ranks: &[i32; LANES], among: u64) -> i32 {
    lanes(among).fold(i32::MIN, |rank, lane| rank.max(ranks[lane]))
}

impl<B: Word> NullWindow<'_, B> {
    /// A lower bound on the score that is at least `target`, or else an upper bound below it.
    pub fn bound(&mut self, cpu: impl Vectors<B>, node: &Node<B>, target: i32) -> Result<i32, OutOfBudget> {
        self.descend(cpu, node, &self.entry(node, false, 0), target)
    }

    #[inline(always)]
    fn descend(
        &mut self,
        cpu: impl Vectors<B>,
        node: &Node<B>,
        entry: &Entry,
        target: i32,
    ) -> Result<i32, OutOfBudget> {
        self.meter.tick()?;
        if !node.moves.several() {
            return cpu.run(
                #[inline(always)]
                move || self.follow_forced_moves(cpu, node, entry, target),
            );
        }
        self.expand(cpu, node, entry, target)
    }

    #[inline(always)]
    fn expand(&mut self, cpu: impl Vectors<B>, node: &Node<B>, entry: &Entry, target: i32) -> Result<i32, OutOfBudget> {
        if let Some(bound) = node.plain_bound(target) {
            return Ok(bound);
        }
        cpu.run(
            #[inline(always)]
            move || self.search_moves(cpu, node, entry, target),
        )
    }

    #[inline(always)]
    fn entry(&self, node: &Node<B>, is_cached: bool, last: Cell) -> Entry {
        let key = Key::of(self.layout, node);
        Entry { key, known: self.in_book(node).unwrap_or_else(|| self.known(key, is_cached)), is_cached, last }
    }

    #[inline(always)]
    fn known(&self, key: Key, is_cached: bool) -> Bounds {
        if is_cached { self.cache.get(key) } else { self.table.get(key) }
    }

    #[inline(always)]
    fn in_book(&self, node: &Node<B>) -> Option<Bounds> {
        let discs = node.occupied().count() as usize;
        if !self.use_book || discs > book::DEEP_PLIES {
            return None;
        }
        // A forced position stands for the one after it, which may lie just beyond the book.
        let is_at_edge = discs == book::DEEP_PLIES && !node.moves.several();
        let score = if is_at_edge {
            -book::score_of(node.own.word(0), node.occupied().word(0))?
        } else {
            let (own, occupied) = stored(node);
            book::score_of(own.word(0), occupied.word(0))?
        };
        Some(Bounds::new(score, score, 0))
    }

    #[inline(always)]
    fn store(&mut self, node: &Node<B>, entry: &Entry, lower: i32, upper: i32, nodes: u64) {
        let bounds = Bounds::new(lower, upper, nodes);
        if nodes >= self.journal.least_nodes {
            self.journal.note(self.layout, node, bounds);
        }
        if entry.is_cached { self.cache.put(entry.key, bounds) } else { self.table.put(entry.key, bounds) }
    }

    #[inline(always)]
    fn follow_forced_moves(
        &mut self,
        cpu: impl Vectors<B>,
        first: &Node<B>,
        entry: &Entry,
        mut target: i32,
    ) -> Result<i32, OutOfBudget> {
        let mut node = *first;
        let mut sign = 1;
        let mut last = entry.last;
        loop {
            if !node.moves.any() {
                return Ok(sign * -(node.empty / 2));
            } else if let Some(bound) = node.plain_bound(target) {
                return Ok(sign * bound);
            } else if node.moves.several() {
                break;
            }
            self.meter.tick()?;
            last = node.moves.first();
            node = node.after(self.layout, node.moves);
            target = 1 - target;
            sign = -sign;
        }
        // For other nodes, the parent has tried this.
        if let Some(ceiling) = zugzwang::ceiling_within_reach(self.layout, &node, target) {
            return Ok(sign * ceiling);
        }
        let entry = if first.empty - node.empty > 1 {
            self.entry(&node, entry.is_cached, last)
        } else {
            Entry { last, ..*entry }
        };
        Ok(sign * self.expand(cpu, &node, &entry, target)?)
    }

    /// A score of at least `target` that zugzwang gives after one of the moves.
    #[inline(always)]
    fn zugzwang_floor(&self, children: &Children<B, impl Lanes<B>>, target: i32) -> Option<i32> {
        let layout = self.layout;
        let mut promising = 0;
        children.each_vector(
            #[inline(always)]
            |first, nodes| {
                promising |=
                    (zugzwang::promising(layout, nodes, 1 - target) & !nodes.moves.rest().empty_lanes()) << first;
            },
        );
        for lane in lanes(promising & children.open) {
            if let Some(ceiling) = zugzwang::ceiling(layout, &children.get(lane), 1 - target) {
                return Some(-ceiling);
            }
        }
        None
    }

    /// Whether, after one of these moves, each of the opponent's leaves a safe reply.
    #[inline(always)]
    fn has_defence(&mut self, cpu: impl Vectors<B>, moves: &Children<B, impl Lanes<B>>) -> Result<bool, OutOfBudget> {
        for lane in lanes(moves.open) {
            self.meter.tick()?;
            let after = moves.get(lane);
            if !Children::new(cpu.no_cells(), &after).make(self.layout) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether one of these moves, and two more, make a line against any defence.
    #[inline(always)]
    fn has_win_in_three(
        &mut self,
        cpu: impl Vectors<B>,
        moves: &Children<B, impl Lanes<B>>,
    ) -> Result<bool, OutOfBudget> {
        for lane in lanes(moves.open) {
            self.meter.tick()?;
            let after = moves.get(lane);
            let mut replies = Children::new(cpu.no_cells(), &after);
            let is_refuted = replies.make(self.layout) || self.has_defence(cpu, &replies)?;
            if !is_refuted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches a position with several moves.
    #[inline(always)]
    fn search_moves(
        &mut self,
        cpu: impl Vectors<B>,
        node: &Node<B>,
        entry: &Entry,
        target: i32,
    ) -> Result<i32, OutOfBudget> {
        let layout = self.layout;
        let order = self.orders.of(node, target);
        let known = entry.known;

        debug_assert!(node.moves.several());
        debug_assert!(node.worst_case() < target && target <= node.best_case(), "the count of cells settles the rest");
        debug_assert!(!(layout.playable(node.occupied()) & node.own_threats).any(), "the mover has no win at once");

        // 1. Table cut-off.
        if let Some(bound) = known.decides(target) {
            return Ok(bound);
        }
        if self.meter.nodes() > self.probe_end {
            return Err(OutOfBudget);
        }

        // 2. A move that leaves no safe reply is the quickest win there is.
        let mut children = Children::new(cpu.no_cells(), node);
        let unanswerable = children.make(layout);
        if unanswerable || target == node.best_case() {
            return Ok(node.best_case() - i32::from(!unanswerable));
        }

        // 3. The last plies of a search for a quick win, which take less than their keys and their order would.
        if 1 - target == (node.empty - 2) >> 1 && target < 0 {
            return Ok(target - i32::from(!self.has_defence(cpu, &children)?));
        }
        if target == node.best_case() - 1 && target > 1 {
            let wins = self.has_win_in_three(cpu, &children)?;
            let [lower, upper] = if wins { [target, known.upper()] } else { [known.lower(), target - 1] };
            self.store(node, entry, lower, upper, 1);
            return Ok(if wins { lower } else { upper });
        }

        // 4. Zugzwang in any child may settle the node.
        let depth = depth(node, target);
        if target <= zugzwang::REACH
            && (target >= *NEAR_DRAW.start() || depth >= DELAYING_DEPTH)
            && let Some(floor) = self.zugzwang_floor(&children, target)
        {
            return Ok(floor);
        }

        // 5. Move ordering, while the children's entries load.
        let is_cached = depth <= CACHE_DEPTH;
        let [mut low, mut high, mut merits] = [ByLane::EMPTY; 3];
        children.each_vector(
            #[inline(always)]
            |first, nodes| {
                let words = key_words(layout, nodes);
                words[0].store(&mut low.0[first..]);
                words[1].store(&mut high.0[first..]);
            },
        );
        let is_early = node.occupied().count() < MIRROR_DISCS;
        if is_early {
            for lane in lanes(children.open) {
                [low.0[lane], high.0[lane]] = mirrored_key_words(layout, &children.get(lane));
            }
        }
        let key = |lane: usize| Key::from_words([low.0[lane], high.0[lane]]);
        for lane in lanes(children.open) {
            if is_cached { self.cache.prefetch(key(lane)) } else { self.table.prefetch(key(lane)) }
        }
        children.each_vector(
            #[inline(always)]
            |first, nodes| order.merit(layout, node, nodes).store(&mut merits.0[first..]),
        );

        // 6. Enhanced transposition cut-offs.
        let mut best = node.worst_case();
        let mut floor = i32::MIN;
        let mut open = 0_u64;
        let mut bounds = [Bounds::UNKNOWN; LANES];
        let mut ranks = [i32::MIN; LANES];
        let mut rank = i32::MIN;
        for lane in lanes(children.open) {
            let in_book = if is_early { self.in_book(&children.get(lane)) } else { None };
            bounds[lane] = in_book.unwrap_or_else(
                #[inline(always)]
                || self.known(key(lane), is_cached),
            );
            // A forced child stands for the position after its only move, which is ours again.
            let stored = bounds[lane];
            let (lower, upper) = select_unpredictable(
                children.replies.0[lane].several(),
                (-stored.upper(), -stored.lower()),
                (stored.lower(), stored.upper()),
            );
            ranks[lane] = order.priority(children.discs.0[lane], merits.0[lane]) << LANE_BITS | lane as i32;
            // A move that cannot reach the target only counts towards the bound. Branches here would be mispredicted.
            let is_open = upper >= target;
            best = select_unpredictable(is_open, best, best.max(upper));
            rank = select_unpredictable(is_open, rank.max(ranks[lane]), rank);
            floor = floor.max(lower);
            open |= u64::from(is_open) << lane;
        }
        if floor >= target {
            self.store(node, entry, floor, known.upper(), 1);
            return Ok(floor);
        }

        // 7. Forecasts and history correct the order.
        let discs = &children.discs.0;
        let is_probing = self.probe_end != u64::MAX;
        let mut trial = None;
        if Guide::<B>::is_wanted(depth, target) && open.several() {
            let claim = Claim { node: *node, target };
            let priorities = ranks.map(|rank| rank >> LANE_BITS);
            let branching = Branching { claim, depth, is_probing, last: entry.last, discs, priorities, open };
            let trial = trial.insert(self.guide.correct(&branching, &mut self.meter)?);
            for lane in lanes(open) {
                ranks[lane] = trial.priorities[lane] << LANE_BITS | lane as i32;
            }
            rank = highest(&ranks, open);
        }

        // 8. The search itself. Far from the end, each move is first probed, since one may have a very short proof.
        let nodes_before = self.meter.nodes();
        let busy = self.busy.filter(|_| node.empty >= SHARING_EMPTY && !is_cached);
        let candidates = open;
        let mut unprobed = if depth >= PROBE_DEPTH && !is_probing && open.several() { open } else { 0 };
        let mut is_first = true;
        while open != 0 {
            let lane = rank as usize % LANES;
            let is_probe = unprobed != 0;
            debug_assert!(open & children.open & 1 << lane != 0, "the best rank is that of an open lane");
            let mut child = Entry { key: key(lane), known: bounds[lane], is_cached, last: discs[lane].first() };

            // Every thread searches the first move, which is all that a winning position needs. They share out the
            // rest, as in ABDADA.
            let mut mark = None;
            if let Some(busy) = busy.filter(|_| !is_first) {
                if let Some(bound) = self.table.get(entry.key).decides(target) {
                    return Ok(bound);
                }
                mark = busy.mark(child.key.scrambled());
                if mark.is_none() && rank != DEFERRED + lane as i32 {
                    ranks[lane] = DEFERRED + lane as i32;
                    rank = highest(&ranks, open);
                    continue;
                }
                child.known = self.table.get(child.key);
            }

            if is_probe {
                self.probe_end = self.meter.nodes() + probe_nodes(depth);
            }
            let nodes_before_move = self.meter.nodes();
            let result = self.descend(cpu, &children.get(lane), &child, 1 - target);
            if let Some(trial) = &mut trial {
                trial.nodes[lane] += (self.meter.nodes() - nodes_before_move) as f32;
            }
            drop(mark);
            let gave_up = is_probe && std::mem::replace(&mut self.probe_end, u64::MAX) < self.meter.nodes();

            match result {
                // 9. Fail high.
                Ok(reply) if -reply >= target => {
                    if let Some(trial) = &trial {
                        self.guide.learn(trial, discs, lane, candidates & !open);
                    }
                    self.store(node, entry, -reply, known.upper(), self.meter.nodes() - nodes_before);
                    return Ok(-reply);
                }
                Ok(reply) => {
                    best = best.max(-reply);
                    open ^= 1 << lane;
                }
                Err(_) if gave_up => {}
                Err(spent) => return Err(spent),
            }
            // The first full search comes after the last probe.
            is_first = is_probe;
            unprobed &= !(1 << lane);
            rank = highest(&ranks, if unprobed != 0 { unprobed } else { open });
        }

        // 10. Fail low.
        debug_assert!(best < target);
        self.store(node, entry, known.lower(), best, self.meter.nodes() - nodes_before);
        Ok(best)
    }
}
