//! Table keys, which two positions share only if they must have the same score.
//!
//! Where there is room, a key holds only what can still matter, so positions that differ in the rest are searched once.

use inarow_platform::Lanes;

use super::layout::{COUNT_BITS, Layout, Word};
use super::node::Node;

/// Later than this, a position and its mirror image too seldom both come up to pay for one key. No book goes further.
pub(super) const MIRROR_DISCS: u32 = 12;

pub(super) const STIRRER: u64 = 0xbf58_476d_1ce4_e5b9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub low: u64,
    pub high: u64,
}

impl Key {
    pub fn bits(layout: &Layout<impl Word>) -> u32 {
        if layout.has_room_for_count() { 128 } else { (layout.game.cells() + layout.game.columns()) as u32 }
    }

    #[inline(always)]
    pub fn of<B: Word>(layout: &Layout<B>, node: &Node<B>) -> Self {
        let is_early = node.occupied().count() <= MIRROR_DISCS;
        Self::from_words(if is_early { mirrored_key_words(layout, node) } else { key_words(layout, node) })
    }

    /// The low word stirred with the rest. With `high`, it identifies the key as well as `low` does, since multiplying by
    /// an odd number is one-to-one.
    #[inline(always)]
    pub fn scrambled(self) -> u64 {
        (self.low ^ self.high.wrapping_mul(STIRRER)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    pub fn from_words<B: Word>([first, second]: [B; 2]) -> Self {
        Self { low: first.word(0), high: if B::IS_NARROW { second.word(0) } else { first.word(1) } }
    }
}

/// The words of each lane's key, where there are more than [`MIRROR_DISCS`].
#[inline(always)]
pub(super) fn key_words<B: Word, L: Lanes<B>>(layout: &Layout<B>, nodes: &Node<L>) -> [L; 2] {
    if layout.has_room_for_count() { what_matters(layout, nodes) } else { all_discs(layout, nodes) }
}

/// The words of any node's key, which early in the game its mirror image shares.
#[inline(never)]
pub(super) fn mirrored_key_words<B: Word>(layout: &Layout<B>, node: &Node<B>) -> [B; 2] {
    let words = key_words(layout, node);
    if stored(node).1.count() > MIRROR_DISCS {
        return words;
    }
    words.min(key_words(layout, &node.mirrored(layout)))
}

/// The mover's discs and all the discs. A forced position is never stored, so it stands for the one after its only move,
/// here and in every key.
#[inline(always)]
pub(super) fn stored<B, L: Lanes<B>>(node: &Node<L>) -> (L, L) {
    let choice = node.moves.rest();
    (node.own ^ node.occupied().unless(choice), node.occupied() | node.moves.unless(choice))
}

/// A word for each side: its threats, its discs in the lines that it may still make, and a marker on each column where
/// either side wants a cell. A move in any other column only passes the turn, so its cells need only be counted.
#[inline(always)]
fn what_matters<B: Word, L: Lanes<B>>(layout: &Layout<B>, nodes: &Node<L>) -> [L; 2] {
    let choice = nodes.moves.rest();
    let own = nodes.own | nodes.moves.unless(choice);
    let other = nodes.other;
    let occupied = own | other;
    let playable = layout.playable(occupied);

    // A threat that can be played would look like a marker, so it is left to its line.
    let own_threats = layout.threats(own, occupied | playable);
    let other_threats = nodes.other_threats & !(occupied | playable);
    // Any other line through a side's threat comes too late: that cell wins by itself.
    let own_lines = own_threats | layout.line_cells(!(other | own_threats));
    let other_lines = other_threats | layout.line_cells(!(own | other_threats));
    let wanted = (own_lines | other_lines) & !occupied;
    let markers = playable & (wanted | layout.below(wanted));
    let mut words = [(own_lines & own) | own_threats | markers, (other_lines & other) | other_threats | markers];

    // A side keeps its word from ply to ply, so the count of empty cells says whose turn it is.
    if nodes.empty % 2 == 1 {
        words.reverse();
    }
    for (word, shift) in words.iter_mut().zip([0, COUNT_BITS]) {
        let count = |empty: i32| own.splat(B::from(((empty >> shift) as u64) << (64 - COUNT_BITS)));
        let change_if_forced = (count(nodes.empty) ^ count(nodes.empty - 1)).unless(choice);
        *word = *word | (count(nodes.empty) ^ change_if_forced);
    }
    words
}

/// The mover's discs with a marker on top of each column, and the full columns if those have no spare bit for one.
#[inline(always)]
fn all_discs<B: Word, L: Lanes<B>>(layout: &Layout<B>, nodes: &Node<L>) -> [L; 2] {
    let (own, occupied) = stored(nodes);
    if layout.stride as usize > layout.game.rows() {
        return [own | (((occupied << 1) | own.splat(layout.floor)) & !occupied), own.splat(B::EMPTY)];
    }
    // No stride shares a factor with 23, so folding keeps the columns apart.
    let full = occupied.within(layout.top);
    [own | layout.playable(occupied), (full | full >> 23 | full >> 46).within(!(!B::EMPTY << 23))]
}
