//! What a solve has learned of its own mistakes: the moves that failed, in situations like this one, before another held.
//!
//! A large search meets the same local fight in thousands of positions that differ elsewhere. So a move's blame is a sum
//! of weights, each chosen by a hash of its cell and of one part of the position, as in a hashed perceptron.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use inarow_core::rules::Cell;

use super::layout::{LANES, Layout, Word};
use super::node::Node;

/// What a logit is stored as.
const ONE: f32 = 256.0;
/// A weight nears this many logits, and never passes it.
const LARGEST: f32 = 4.0;
const FEWEST_WEIGHTS: usize = 1 << 12;
const MOST_WEIGHTS: usize = 1 << 20;
/// There is a weight for so many bytes of the table of bounds.
const TABLE_BYTES_A_WEIGHT: u64 = 8;

/// All threads share it, so that they choose alike. A race loses at most one step of learning.
pub(super) struct History<B> {
    weights: Vec<AtomicI16>,
    /// For each cell, the cells of the lines through it.
    stars: [B; 128],
    /// For each column: it and its neighbours, it and three to its left, and it and three to its right.
    windows: [[B; 3]; LANES],
}

/// What the moves of one position have in common.
pub(super) struct Situation<B> {
    own: B,
    other: B,
    /// The mover's discs, with a marker on top of each column.
    stacks: B,
    side: u64,
    /// Hashes of the threats, of the last move, of both, and of the discs in line with the last move.
    hashes: [u64; 4],
}

/// A folded multiplication, in which every bit of the input reaches the low bits.
#[inline(always)]
fn hash<B: Word>(seed: u64, cells: B) -> u64 {
    let high = if B::IS_NARROW { 0 } else { cells.word(1).wrapping_mul(0xbf58_476d_1ce4_e5b9) };
    let product = u128::from(seed ^ cells.word(0) ^ high) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Tells one part of one side's situation from the others.
#[inline(always)]
fn seed(side: u64, part: u64) -> u64 {
    (2 * part + side + 1).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl<B: Word> History<B> {
    pub fn new(layout: &Layout<B>) -> Self {
        let mut stars = [B::EMPTY; 128];
        for line in layout.lines() {
            line.cells().for_each(|cell| stars[cell as usize] = stars[cell as usize] | line);
        }
        let window = |column: usize, [left, right]: [usize; 2]| {
            let columns = &layout.columns[column.saturating_sub(left)..LANES.min(column + right + 1)];
            columns.iter().fold(B::EMPTY, |window, &cells| window | cells)
        };
        let windows = std::array::from_fn(|column| [[1, 1], [3, 0], [0, 3]].map(|reach| window(column, reach)));
        Self { weights: (0..FEWEST_WEIGHTS).map(|_| AtomicI16::new(0)).collect(), stars, windows }
    }

    /// Grows with the table, and keeps every blame as it is.
    pub fn keep_up_with(&mut self, table_bytes: u64) {
        let wanted = MOST_WEIGHTS.min((table_bytes / TABLE_BYTES_A_WEIGHT) as usize);
        if 2 * self.weights.len() <= wanted {
            let repeated = self.weights.iter().cycle().take(1 << wanted.ilog2());
            self.weights = repeated.map(|weight| AtomicI16::new(weight.load(Relaxed))).collect();
        }
    }

    #[inline(always)]
    pub fn situation(&self, layout: &Layout<B>, node: &Node<B>, last: Cell) -> Situation<B> {
        let side = node.empty as u64 % 2;
        let threats = hash(hash(seed(side, 0), node.own_threats), node.other_threats);
        let reply = hash(seed(side, 1), B::bit(last));
        let star = self.stars[last as usize % 128];
        let fight = hash(hash(reply, node.own & star), node.other & star);
        Situation {
            own: node.own,
            other: node.other,
            stacks: node.own | layout.playable(node.occupied()),
            side,
            hashes: [threats, reply, threats ^ reply, fight],
        }
    }

    #[inline(always)]
    fn each_weight(&self, layout: &Layout<B>, situation: &Situation<B>, cell: Cell, mut visit: impl FnMut(&AtomicI16)) {
        debug_assert!(self.weights.len().is_power_of_two());
        // The moves of one position lie side by side, where they share a hash.
        let mut at =
            |hash: u64| visit(&self.weights[(hash as usize).wrapping_add(cell as usize) & (self.weights.len() - 1)]);
        situation.hashes.into_iter().for_each(&mut at);
        for (window, part) in self.windows[layout.column(cell) % LANES].into_iter().zip(2..) {
            at(hash(seed(situation.side, part), situation.stacks & window));
        }
        let star = self.stars[cell as usize % 128];
        at(hash(hash(seed(situation.side, 5), situation.own & star), situation.other & star));
    }

    /// How much likelier a move is to fail than it looks, in logits.
    #[inline(always)]
    pub fn blame(&self, layout: &Layout<B>, situation: &Situation<B>, cell: Cell) -> f32 {
        let mut sum = 0;
        self.each_weight(layout, situation, cell, |weight| sum += i32::from(weight.load(Relaxed)));
        sum as f32 / ONE
    }

    /// Adds about so many logits to each weight of a move.
    #[inline(always)]
    pub fn add_blame(&self, layout: &Layout<B>, situation: &Situation<B>, cell: Cell, logits: f32) {
        debug_assert!(logits.abs() < LARGEST);
        let step = (logits * ONE + 0.5_f32.copysign(logits)) as i32;
        if step != 0 {
            self.each_weight(layout, situation, cell, |weight| {
                let before = i32::from(weight.load(Relaxed));
                weight.store((before + step - before * step.abs() / (LARGEST * ONE) as i32) as i16, Relaxed);
            });
        }
    }
}
